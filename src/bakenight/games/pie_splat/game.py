"""Pie Splat as the rest of the package sees it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, cast

from bakenight.core.codes import RawEvent
from bakenight.core.edition import Edition
from bakenight.core.fields import Fields
from bakenight.core.game import Game
from bakenight.core.messages import Message
from bakenight.core.view import View
from bakenight.games.pie_splat import advice, explain
from bakenight.games.pie_splat.arrange import arrange
from bakenight.games.pie_splat.codes import DREW, TRICKS
from bakenight.games.pie_splat.edition import MIN_PLAYERS, PieEdition
from bakenight.games.pie_splat.knowledge import PieSampler, view_of
from bakenight.games.pie_splat.notation import all_moves, card_effect, standard_notation
from bakenight.games.pie_splat.rules import PiePosition
from bakenight.games.pie_splat.strategy import Outlook, PieStrategy
from bakenight.games.pie_splat.styles import STYLES
from bakenight.games.pie_splat.view import PieView

if TYPE_CHECKING:
    from bakenight.core.drawing import Drawing
    from bakenight.core.encoding import Encoding
    from bakenight.core.metrics import Metrics
    from bakenight.core.spreadsheet import Spreadsheet

SHORT_GAME_PIES = 3


class PieSplat(Game):
    id = "pie-splat"
    rules_version = 1
    min_players = MIN_PLAYERS
    max_players = 6
    _presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "short": {},
        "no_snatch": {"cards.snatch": 0},
    }
    _house_rules = ("rules.stale_after",)
    _words = 24
    _styles = ("rushes", "never-sets-up")
    _simulations = 10_000
    _edition_type = PieEdition
    _secret_events = frozenset({DREW})
    edition: PieEdition

    def __init__(self, players: int, edition: PieEdition) -> None:
        self.card_names = edition._card_names()
        self._card_numbers = {name: card for card, name in enumerate(self.card_names)}
        self._pie_numbers = {points: pie for pie, points in enumerate(sorted(set(edition.pies)))}
        self._book = edition._cookbook()
        # Each mixing move as (card, operation, value).
        self._mixes: dict[int, tuple[str, str, int]] = {}
        for card, name in enumerate(self.card_names):
            action, values = card_effect(name)
            for move, value in enumerate(values, card * 4):
                self._mixes[move] = name, TRICKS[action], value
        self._mix_codes = {(name, value): move for move, (name, _, value) in self._mixes.items()}
        super().__init__(
            players, edition, all_moves(self.card_names, list(self._pie_numbers), players)
        )

    def _takes_word(self, move: str) -> bool:
        mix = self._mixes.get(self._codes[self.parse(move)])
        return mix is not None and mix[1] in ("add", "subtract")  # P6

    def _sum_for(self, view: View, move: str) -> dict[str, Any] | None:
        code = self._codes[self.parse(move)]
        before = cast(PieView, view).bowl
        if code not in self._mixes or (result := self._book.mix(before, code)) < 0:
            return None
        _, op, value = self._mixes[code]
        return {"op": op, "before": before, "value": value, "result": result}

    def options(self, view: View) -> list[dict[str, Any]]:
        return explain.options(self, cast(PieView, view))

    def rules_text(self) -> list[Message]:
        return explain.rules_text(self.edition)

    def differences(self) -> list[Message]:
        return explain.differences(
            self.edition, cast(PieEdition, self._shipped_edition("standard"))
        )

    @classmethod
    def _metrics(cls) -> "Metrics":
        from bakenight.games.pie_splat.metrics import METRICS

        return METRICS

    @classmethod
    def _spreadsheet(cls) -> "Spreadsheet":
        from bakenight.games.pie_splat.spreadsheet import SPREADSHEET

        return SPREADSHEET

    @classmethod
    def _preset_changes(cls, edition: Edition, name: str) -> Mapping[str, Any]:
        if name != "short":
            return super()._preset_changes(edition, name)
        pies = cast(PieEdition, edition).pies
        return {"pies": pies[:: max((len(pies) - 1) // SHORT_GAME_PIES, 1)][:SHORT_GAME_PIES]}

    def _cards_that_make(self, total: int, target: int) -> list[int]:
        return sorted({move >> 2 for move in self._mixes if self._book.mix(total, move) == target})

    @cached_property
    def _outlook(self) -> Outlook:
        return Outlook(self._book)

    def _position(self, first: int) -> PiePosition:
        return PiePosition(self._book, self.players, first)

    def _arrange(self, position: PiePosition, setup: Fields) -> dict[int, list[int]]:
        return arrange(self, position, setup)

    def _view(
        self,
        position: PiePosition,
        seat: int | None,
        to_move: int | None,
        legal: tuple[int, ...],
        history: tuple[RawEvent, ...],
    ) -> PieView:
        return view_of(self, position, seat, to_move, legal, history)

    def _result(self, position: PiePosition, seat: int) -> dict[str, Any]:
        pies = self._view(position, None, None, (), ()).stashes[seat]
        score = position.scores()[seat]
        return {"score": score, "pies": list(pies), "bonus": score - sum(pies)}

    def _standard_notation(self, text: str) -> str:
        return standard_notation(text)

    def _unknown(self, notation: str, shown: str) -> Message:
        return explain.unknown(self, notation, shown)

    def _reason(self, position: PiePosition, move: int, refusal: int) -> Message:
        return explain.reason(self, position, move, refusal)

    def _move_text(self, view: PieView, move: int) -> Message:
        return advice.move_text(view, move)

    def _advice(self, view: PieView, move: int, instead_of: int | None) -> Message | None:
        return advice.advice(view, move, instead_of)

    def _strategy(self, style: str) -> PieStrategy:
        return PieStrategy(self._outlook, STYLES[style])

    def _sampler(self, view: PieView, reading: bool) -> PieSampler:
        return PieSampler(view, reading)

    def _encoding(self) -> "Encoding":
        from bakenight.games.pie_splat.encoding import PieEncoding

        return PieEncoding(self)

    def _drawing(self, names: Sequence[str] | None = None, lang: str = "en") -> "Drawing":
        from bakenight.games.pie_splat.drawing import PieDrawing

        return PieDrawing(self, names, lang)
