"""Frenemy Pastry Party as the rest of the package sees it."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, cast

from bakenight.core.codes import RawEvent
from bakenight.core.edition import Edition
from bakenight.core.fields import Fields
from bakenight.core.game import Game
from bakenight.core.messages import Message
from bakenight.core.view import View
from bakenight.games.frenemy import advice, explain
from bakenight.games.frenemy.arrange import Layout
from bakenight.games.frenemy.codes import (
    CAKE_DECK,
    DEALT,
    GOT_ANIMAL,
    INGREDIENT_DECK,
    INGREDIENTS,
)
from bakenight.games.frenemy.edition import MIN_PLAYERS, FrenemyEdition, by_ingredient
from bakenight.games.frenemy.knowledge import FrenemySampler, lay_out, view_of
from bakenight.games.frenemy.notation import all_moves, standard_notation
from bakenight.games.frenemy.rules import FrenemyPosition, RecipeBook
from bakenight.games.frenemy.strategy import FrenemyStrategy
from bakenight.games.frenemy.styles import STYLES
from bakenight.games.frenemy.view import FrenemyView

if TYPE_CHECKING:
    from bakenight.core.drawing import Drawing
    from bakenight.core.encoding import Encoding
    from bakenight.core.metrics import Metrics
    from bakenight.core.spreadsheet import Spreadsheet

SHORT_GAME_CAKES = 6


class Frenemy(Game):
    id = "frenemy"
    rules_version = 1
    min_players = MIN_PLAYERS
    max_players = 6
    # Which cakes a short game keeps depends on the edition: see `_preset_changes`.
    _presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {"short": {}}
    _house_rules = ("rules.stall_rounds", "rules.cake_type_counts")
    _styles = ("always-helps", "never-helps", "never-asks")
    ingredient_names = INGREDIENTS
    _simulations = 4_000
    _edition_type = FrenemyEdition
    _secret_events = frozenset({DEALT, GOT_ANIMAL})
    edition: FrenemyEdition

    def __init__(self, players: int, edition: FrenemyEdition) -> None:
        self._cake_ids = tuple(cake.id for cake in edition.cakes)
        self._cake_numbers = {name: cake for cake, name in enumerate(self._cake_ids)}
        self._cake_info = {cake.id: cake.to_dict() for cake in edition.cakes}
        self._book = RecipeBook(edition)
        largest_need = max(max(cake.needs) for cake in edition.cakes)
        super().__init__(players, edition, all_moves(self._cake_ids, players, largest_need))

    def options(self, view: View) -> list[dict[str, Any]]:
        return explain.options(self, cast(FrenemyView, view))

    def rules_text(self) -> list[Message]:
        return explain.rules_text(self.edition)

    def differences(self) -> list[Message]:
        standard = cast(FrenemyEdition, self._shipped_edition("standard"))
        return explain.differences(self.edition, standard)

    @classmethod
    def _metrics(cls) -> "Metrics":
        from bakenight.games.frenemy.metrics import METRICS

        return METRICS

    @classmethod
    def _spreadsheet(cls) -> "Spreadsheet":
        from bakenight.games.frenemy.spreadsheet import SPREADSHEET

        return SPREADSHEET

    @classmethod
    def _preset_changes(cls, edition: Edition, name: str) -> Mapping[str, Any]:
        """A short game keeps a cake of each type before it keeps a second of any."""
        cakes = cast(FrenemyEdition, edition).cakes
        ranked = sorted(cakes, key=lambda c: [k for k in cakes if k.type == c.type].index(c))
        return {"cakes": {cake.id: cake.to_dict() for cake in ranked[:SHORT_GAME_CAKES]}}

    def _position(self, first: int) -> FrenemyPosition:
        return FrenemyPosition(self._book, self.players, first)

    def _arrange(self, position: FrenemyPosition, setup: Fields) -> dict[int, list[int]]:
        layout = Layout.read(self, setup)
        if setup.problems:
            return {}
        lay_out(self, position, layout)
        return {
            INGREDIENT_DECK: [INGREDIENTS.index(name) for name in layout.draws],
            CAKE_DECK: [self._cake_numbers[name] for name in layout.next_cakes],
        }

    def _view(
        self,
        position: FrenemyPosition,
        seat: int | None,
        to_move: int | None,
        legal: tuple[int, ...],
        history: tuple[RawEvent, ...],
    ) -> FrenemyView:
        return view_of(self, position, seat, to_move, legal, history)

    def _result(self, position: FrenemyPosition, seat: int) -> dict[str, Any]:
        view = self._view(position, seat, None, (), ())
        rules = self.edition.rules
        met = position.meets_objective(seat)
        return {
            "score": position.scores()[seat],
            "animal": view.animal,
            "cakes": list(view.baked[seat]),
            "cake_points": len(view.baked[seat]) * rules.cake_points,
            "pile": by_ingredient(view.piles[seat]),
            "help_points": sum(view.piles[seat]) * rules.help_points,
            "objective_met": met,
            "objective_points": rules.objective_points * met,
        }

    def _standard_notation(self, text: str) -> str:
        return standard_notation(text)

    def _unknown(self, notation: str, shown: str) -> Message:
        return explain.unknown(self, notation, shown)

    def _reason(self, position: FrenemyPosition, move: int, refusal: int) -> Message:
        return explain.reason(self, position, move, refusal)

    def _move_text(self, view: FrenemyView, move: int) -> Message:
        return advice.move_text(view, move)

    def _advice(self, view: FrenemyView, move: int, instead_of: int | None) -> Message | None:
        return advice.advice(view, move)

    def _strategy(self, style: str) -> FrenemyStrategy:
        return FrenemyStrategy(self._book, STYLES[style])

    def _sampler(self, view: FrenemyView, reading: bool) -> FrenemySampler:
        return FrenemySampler(view, reading)

    def _encoding(self) -> "Encoding":
        from bakenight.games.frenemy.encoding import FrenemyEncoding

        return FrenemyEncoding(self)

    def _drawing(self, names: Sequence[str] | None = None, lang: str = "en") -> "Drawing":
        from bakenight.games.frenemy.drawing import FrenemyDrawing

        return FrenemyDrawing(self, names, lang)
