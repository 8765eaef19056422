"""The inner loop of `Batch` and of the vector environment: many games in one compiled call."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from bakenight.core.chance import COMPILED, Rng
from bakenight.core.codes import NOBODY
from bakenight.core.position import Position
from bakenight.parts.features import Features

NO_MOVE = -1

# As `floats_in` of parts/features.py, for an array of int64.
if TYPE_CHECKING:
    numbers_in: Callable[[Any], Any]
if not COMPILED:
    globals()["numbers_in"] = lambda array: array.ravel().tolist()


class Slot:
    """One of the games, as a bare position whose events go straight to its memory."""

    def __init__(self, layout: Any, max_moves: int) -> None:
        self.position: Position = layout.game.engine.position(0)
        self.memory: Features = layout.features()
        self.luck = Rng()
        self.max_moves = max_moves

    def deal(self, undealt: Position, seed: str) -> None:
        """As `game.new(seed)` does."""
        self.position.copy_from(undealt)
        self.position.listen(self.memory)
        self.luck.seed(seed)
        self.position.advance()
        self.position.settle(self.luck)

    def make(self, move: int) -> None:
        self.position.move_count += 1
        self.position.apply(move)
        self.position.settle(self.luck)

    def goes_on(self) -> bool:
        return self.position.to_move != NOBODY and self.position.move_count < self.max_moves

    def play(self, move: int) -> bool:
        """Takes an action that is known to be legal. Returns whether the game goes on."""
        self.make(move)
        return self.goes_on()

    def viewer(self) -> int:
        """The seat to observe for, once `memory` is up to date."""
        return self.position.to_move


class Slots:
    """Each call fills `rows`, which has one for each game, and leaves new `masks` and `seats`."""

    def __init__(self, slots: Sequence[Slot], layout: Any) -> None:
        self.slots, self.layout = list(slots), layout
        self.writer: Features = layout.features()
        self.actions: int = layout.actions
        self.codes = len(layout.game.engine.by_code)
        # By seat: the action of each move's code, and the reverse.
        action_of = np.full((layout.game.players, self.codes), NO_MOVE, np.int64)
        code_of = np.full((layout.game.players, self.actions), NO_MOVE, np.int64)
        for seat, numbers in enumerate(layout.numbers):
            for code, action in numbers.items():
                action_of[seat, code], code_of[seat, action] = action, code
        # Compiled, these two are bare pointers, so their memory needs an owner.
        self.owner = action_of, code_of
        self.action_of = numbers_in(action_of)  # noqa: F821
        self.code_of = numbers_in(code_of)  # noqa: F821

    def __reduce__(self) -> tuple[object, ...]:
        return Slots, (self.slots, self.layout)

    def observe(self, rows: Any) -> None:
        self.begin(rows)
        for index in range(len(self.slots)):
            self.write(self.slots[index], index)

    def step(self, actions: Any, rows: Any, attend: Callable[[int], None]) -> None:
        """Makes each action, and observes its game while the CPU's cache still holds it.

        `attend` is first given the index of each game that does not simply go on.
        """
        self.begin(rows)
        chosen = numbers_in(actions)  # noqa: F821
        for index in range(len(self.slots)):
            slot: Slot = self.slots[index]
            move = NO_MOVE
            if 0 <= chosen[index] < self.actions and slot.position.to_move != NOBODY:
                self.writer.warm(slot.position, slot.memory)
                move = self.code_of[slot.position.to_move * self.actions + chosen[index]]
            if not slot.play(move):
                attend(index)
            self.write(slot, index)

    def refused(self, actions: Any) -> list[int]:
        """The games whose action `masks` does not allow."""
        found = []
        chosen = numbers_in(actions)  # noqa: F821
        for index in range(len(self.slots)):
            action = chosen[index]
            if not (0 <= action < self.actions and self.masks[index * self.actions + action]):
                found.append(index)
        return found

    def begin(self, rows: Any) -> None:
        self.masks = bytearray(self.actions * len(self.slots))
        self.seats = bytearray(len(self.slots))
        self.writer.begin(rows)

    def write(self, slot: Slot, index: int) -> None:
        position = slot.position
        seat = slot.viewer()
        self.seats[index] = seat
        self.writer.write_row(position, seat, slot.memory)
        masks, first = self.masks, index * self.actions
        for place in range(position.list_moves() if seat == position.to_move else 0):
            masks[first + self.action_of[seat * self.codes + position.moves[place]]] = 1
