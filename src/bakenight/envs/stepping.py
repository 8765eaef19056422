"""The inner loop of `Batch`: many positions, each with its own luck and memory."""

from typing import Any

from bakenight.core.chance import Rng
from bakenight.core.codes import ALLOWED, NOBODY
from bakenight.core.position import Position
from bakenight.parts.features import Features


class Slot:
    """One of the games."""

    def __init__(self, game: Any, features: Features) -> None:
        self.position: Position = game.engine.position(0)
        self.features = features
        self.luck = Rng()
        self.moves_left = 0

    def deal(self, undealt: Position, seed: str, max_moves: int) -> None:
        """As `game.new(seed)` does."""
        self.position.copy_from(undealt)
        self.position.listen(self.features)
        self.moves_left = max_moves
        self.luck.seed(seed)
        self.position.advance()
        self.position.settle(self.luck)


class Slots:
    def __init__(self, slots: list[Slot], layout: Any) -> None:
        self.slots = slots
        self.size: int = layout.size
        self.actions: int = layout.actions
        # By seat: the action of each move's code, and the reverse. -1 is none.
        every_code = range(len(layout.game.engine.by_code))
        self.action_of = [
            [numbers.get(code, -1) for code in every_code] for numbers in layout.numbers
        ]
        self.code_of = [[-1] * self.actions for _ in layout.numbers]
        for seat, numbers in enumerate(layout.numbers):
            for code, action in numbers.items():
                self.code_of[seat][action] = code

    def observe(self) -> tuple[bytearray, bytearray, bytearray]:
        """Rows of observations, rows of masks, and the seats that they are for."""
        count = len(self.slots)
        rows, masks = bytearray(4 * self.size * count), bytearray(self.actions * count)
        seats = bytearray(count)
        for index in range(count):
            slot: Slot = self.slots[index]
            seat = slot.position.to_move
            seats[index] = seat
            slot.features.write_row(slot.position, seat, rows, index)
            actions: list[int] = self.action_of[seat]
            for place in range(slot.position.list_moves()):
                action: int = actions[slot.position.moves[place]]
                masks[index * self.actions + action] = 1
        return rows, masks, seats

    def refused(self, actions: list[int]) -> list[int]:
        """The games whose action is not legal."""
        found = []
        for index in range(len(self.slots)):
            slot: Slot = self.slots[index]
            move = self.move_of(slot, actions[index])
            if move < 0 or slot.position.refusal(move) != ALLOWED:
                found.append(index)
        return found

    def step(self, actions: list[int]) -> list[int]:
        """Makes each action, which must be legal. Returns the games that it ended."""
        ended = []
        for index in range(len(self.slots)):
            slot: Slot = self.slots[index]
            slot.position.apply(self.move_of(slot, actions[index]))
            slot.position.settle(slot.luck)
            slot.moves_left -= 1
            if slot.position.to_move == NOBODY or slot.moves_left == 0:
                ended.append(index)
        return ended

    def move_of(self, slot: Slot, action: int) -> int:
        if not 0 <= action < self.actions:
            return -1
        codes: list[int] = self.code_of[slot.position.to_move]
        return codes[action]
