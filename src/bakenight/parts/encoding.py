"""A view as a row of numbers, and moves as numbered actions, for learning programs.

Seats are counted from the viewer, so one policy can sit anywhere. docs/rl.md lists the layouts.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from math import prod
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bakenight.core.codes import NOBODY
from bakenight.core.game import Game
from bakenight.core.limits import MAX_COUNT
from bakenight.core.state import State
from bakenight.core.view import View
from bakenight.parts.features import Features

# The highest value of a count, and of a flag or a share of some whole.
COUNT, SHARE = MAX_COUNT, 1
_FLOAT, _BYTE = np.dtype(np.float32), np.dtype(np.int8)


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
        self.draws = draws
        self.high = np.empty(self.size, np.float32)
        for part in self.parts.values():
            self.high[part.span] = part.high
        seats = list(range(game.players))
        self._moves = [tuple(self._actions(seats[seat:] + seats[:seat])) for seat in seats]
        self.numbers = [
            {
                game.engine.codes[move]: action
                for action, move in enumerate(moves)
                if move in game.engine.codes
            }
            for moves in self._moves
        ]
        self.actions = len(self._moves[0])

    def move(self, action: int, seat: int) -> str:
        """The notation of an action taken by that seat."""
        if not 0 <= action < self.actions:
            raise ValueError(f"Actions run from 0 to {self.actions - 1}, so there is no {action}.")
        return self._moves[seat][action]

    def action(self, move: str, seat: int) -> int:
        """The reverse of `move`."""
        return self.numbers[seat][self.game.engine.codes[self.game.parse(move)]]

    def mask(self, view: View) -> NDArray[np.int8]:
        """1 for each legal action: all 0 unless the view's seat is to move."""
        view = self.game.admit(view)
        mask, numbers = np.zeros(self.actions, _BYTE), self.numbers[view.seat or 0]
        for code in view.legal_codes:
            mask[numbers[code]] = 1
        return mask

    def observation(self, view: View) -> NDArray[np.float32]:
        """The view as `size` numbers. A spectator counts seats from seat 0."""
        view, features = self.game.admit(view), self.features()
        seat = NOBODY if view.seat is None else view.seat
        row = features.observe(features.position_of(view), seat, view.history)
        return np.frombuffer(row, _FLOAT)

    def look(
        self, features: Features, state: State, seat: int
    ) -> tuple[NDArray[np.float32], NDArray[np.int8]]:
        """`observation` and `mask` of `state.view(seat)`, without the cost of building it."""
        position = state.position
        row = features.observe(position, seat, position.log or ())
        mask = features.mask(position, seat, self.numbers[seat], self.actions)
        return np.frombuffer(row, _FLOAT), np.frombuffer(mask, _BYTE)

    @abstractmethod
    def features(self) -> Features: ...

    @abstractmethod
    def _actions(self, seats: list[int]) -> list[str]:
        """Every action's notation for the first of `seats`, which are in playing order."""
