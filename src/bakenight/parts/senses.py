"""What a trained policy is told: a few numbers about the table, and a few about each move.

They are worked out from a position, but only from what the seat to move knows of it. They name
no card, so one policy serves every edition and table size. ONE stands for 1.
"""

from typing import Any

from bakenight.core import limits
from bakenight.core.chance import COMPILED, Rng, zeros
from bakenight.core.position import Memory

ONE = limits.SENSE_OF_ONE
LOUDEST = 127
NO_MOVE = -1
# How a bot of the training league treats the others, beside playing as it was made to.
FAIR, GRUDGING, GRATEFUL, GANGING, FICKLE, STINGY, TEMPERS = range(7)


class Senses(Memory):
    """Its memory is of how each seat has behaved."""

    def __init__(self) -> None:
        Memory.__init__(self)
        if not COMPILED:
            self.table, self.move = zeros(limits.MAX_TABLE_SENSES), zeros(limits.MAX_MOVE_SENSES)

    # What a game supplies.

    def sense_table(self, position: Any) -> None:
        """Writes into `table`, which is all zeros. It is called before `sense_move`."""
        raise NotImplementedError

    def sense_move(self, position: Any, move: int) -> None:
        """Writes into `move`, which is all zeros. The last two places are left alone."""
        raise NotImplementedError

    def clinches(self, position: Any, move: int) -> bool:
        """Whether the move is sure to win the game, by what the seat knows."""
        raise NotImplementedError

    def tempered(self, position: Any, temper: int, outsider: int, rng: Rng) -> int:
        """The move that a temper forces, or NO_MOVE. Those that gang up do so on `outsider`."""
        raise NotImplementedError

    def rudeness(self, position: Any, move: int) -> int:
        """What training charges for a move that makes a table dull, out of WIN."""
        raise NotImplementedError

    # What every game shares.

    def ratio(self, part: int, whole: int) -> int:
        size = min(min(abs(part), 1_000_000) * limits.SENSE_OF_ONE // max(whole, 1), LOUDEST)
        return size if part > 0 else -size

    def numbers(self, position: Any, move: int) -> list[int]:
        """All that is sensed of one move, for code that is not compiled."""
        self.look(position)
        self.look_at(position, move)
        table = [self.table[place] for place in range(limits.MAX_TABLE_SENSES)]
        return table + [self.move[place] for place in range(limits.MAX_MOVE_SENSES)]

    def look(self, position: Any) -> None:
        for place in range(limits.MAX_TABLE_SENSES):
            self.table[place] = 0
        self.sense_table(position)

    def look_at(self, position: Any, move: int) -> None:
        for place in range(limits.MAX_MOVE_SENSES):
            self.move[place] = 0
        self.sense_move(position, move)
