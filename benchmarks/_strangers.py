"""Ways to play that are in no training league: `medium` with its weights far from any style's."""

from typing import Any, ClassVar

from msgspec.structs import replace

from bakenight.bots.levels import rng_for
from bakenight.core.strategy import Strategy
from bakenight.games.frenemy.bot import styles as frenemy
from bakenight.games.frenemy.kitchen import Kitchen as FrenemyKitchen
from bakenight.games.pie_splat.bot import styles as pie
from bakenight.games.pie_splat.bot.strategy import Outlook, PieStrategy
from bakenight.games.pie_splat.kitchen import Kitchen as PieKitchen


class _Stranger:
    weights: ClassVar[dict[str, int]]

    def __init__(self, seed: int) -> None:
        self._rng = rng_for(seed)
        self._strategy: Strategy | None = None

    def choose(self, view: Any) -> str:
        if self._strategy is None:
            self._strategy = self._made_for(view.game)
            self._strategy.rng = self._rng
        return str(view.game.engine.by_code[self._strategy.move_from(view)])

    def _made_for(self, game: Any) -> Strategy:
        if game.id == "frenemy":
            book = game.part(FrenemyKitchen).book
            return frenemy.FrenemyStrategy(book, replace(frenemy.MEDIUM, **self.weights))
        return PieStrategy(Outlook(game.part(PieKitchen).book), replace(pie.MEDIUM, **self.weights))


class Loner(_Stranger):
    """Neither asks nor helps."""

    weights: ClassVar = {"reach": 0, "generosity": -10_000_000}


class Jealous(_Stranger):
    """Asks for little, and helps only those who are behind it."""

    weights: ClassVar = {"reach": 2, "generosity": 0, "wariness": 600, "taste": 60}


class Eager(_Stranger):
    """Asks for anything, and gives readily."""

    weights: ClassVar = {"reach": 7, "generosity": 150, "wariness": 40}


class Hoarder(_Stranger):
    """Careful, and slow to spend a good card."""

    weights: ClassVar = {"caution": 1500, "thrift": 600, "restlessness": 10, "drive": 20}


class Baiter(_Stranger):
    """Leaves totals that its own hand can bake from."""

    weights: ClassVar = {"caution": 900, "hope": 300}


class Spender(_Stranger):
    """Careful of its neighbour, but never of its cards."""

    weights: ClassVar = {"caution": 1200, "thrift": 0, "drive": 120}


STRANGERS = {"frenemy": (Loner, Jealous, Eager), "pie-splat": (Hoarder, Baiter, Spender)}
