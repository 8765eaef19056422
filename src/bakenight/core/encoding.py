"""A view as a row of numbers, and moves as numbered actions, for learning programs.

Seats are counted from the viewer, so one policy can sit anywhere. docs/rl.md lists the layouts.
"""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Mapping, Sequence
from math import prod
from typing import Any, ClassVar, NamedTuple

from bakenight.core.codes import RawEvent
from bakenight.core.game import Game
from bakenight.core.view import View

# No edition has more cards than this, so the bounds stay the same when card counts change.
COUNT = 1_000
# A flag, or a share of some whole.
SHARE = 1


class Part(NamedTuple):
    """A named stretch of the observation. Its values run from 0 to `high`."""

    name: str
    shape: tuple[int, ...]
    high: int
    span: slice


class Encoding(ABC):
    """The layout for one game, table size and edition. Each game's folder holds a subclass."""

    # Rises with any change to what a number or an action means.
    version: ClassVar[int]

    def __init__(
        self,
        game: Game,
        parts: Mapping[str, tuple[tuple[int, ...], int]],
        draws: Mapping[int, Sequence[str]],
    ) -> None:
        self.game = game
        self.parts: dict[str, Part] = {}
        self.size = 0
        for name, (shape, high) in parts.items():
            span = slice(self.size, self.size + prod(shape))
            self.parts[name] = Part(name, shape, high, span)
            self.size = span.stop
        # For each deck, the names of a draw's outcomes.
        self._draws = draws
        self._starts = {name: part.span.start for name, part in self.parts.items()}
        self._blank = array("f", [0]) * self.size
        seats = list(range(game.players))
        # For each viewer: the seats from its own onwards, and the place of each in that order.
        self._orders = [seats[seat:] + seats[:seat] for seat in seats]
        self._places = [[order.index(seat) for seat in seats] for order in self._orders]
        self._moves = [tuple(self._actions(order)) for order in self._orders]
        self._numbers = [
            {game._codes[move]: action for action, move in enumerate(moves) if move in game._codes}
            for moves in self._moves
        ]
        self.actions = len(self._moves[0])
        self._remembered: tuple[int, RawEvent | None, list[int]] = 0, None, []

    def move(self, action: int, seat: int) -> str:
        """The notation of an action taken by that seat."""
        if not 0 <= action < self.actions:
            raise ValueError(f"Actions run from 0 to {self.actions - 1}, so there is no {action}.")
        return self._moves[seat][action]

    def action(self, move: str, seat: int) -> int:
        """The reverse of `move`."""
        return self._numbers[seat][self.game._codes[self.game.parse(move)]]

    def legal_actions(self, view: View) -> list[int]:
        numbers = self._numbers[view.seat or 0]
        return [numbers[code] for code in view._legal]

    def mask(self, view: View) -> bytearray:
        """1 for each legal action: all 0 unless the view's seat is to move."""
        mask = bytearray(self.actions)
        numbers = self._numbers[view.seat or 0]
        for code in view._legal:
            mask[numbers[code]] = 1
        return mask

    @abstractmethod
    def observation(self, view: Any) -> "array[float]":
        """The view as `size` 32-bit floats. A spectator counts seats from seat 0."""

    @abstractmethod
    def _actions(self, seats: list[int]) -> list[str]:
        """Every action's notation for the first of `seats`, which are in playing order."""

    @abstractmethod
    def _note(self, memory: list[int], events: Sequence[RawEvent]) -> None:
        """Adds what these events showed to everyone to `memory`."""

    def _memory(self, view: View, size: int) -> list[int]:
        """`_note` over a view's whole history, starting from `size` zeros. Do not change it.

        Views of one game share their event objects, so the same object in the same place means
        the same past, and only the newer events need reading.
        """
        history = view._history
        length, last, memory = self._remembered
        if 0 < length <= len(history) and history[length - 1] is last:
            memory = memory[:]
        else:
            length, memory = 0, [0] * size
        self._note(memory, history[length:])
        if history:
            self._remembered = len(history), history[-1], memory
        return memory
