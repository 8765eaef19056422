"""Writes what one seat knows as a row of numbers, quickly enough for training.

It reads a position, which is either the real one or one rebuilt from a view; a test shows that
the two give the same row. The row holds 32-bit floats, ready for NumPy to take as they are.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from bakenight.core import limits
from bakenight.core.chance import COMPILED, zeros
from bakenight.core.codes import NO_DRAW, NOBODY, RawEvent
from bakenight.core.position import Memory, Position

# A share is rounded down to parts of WHOLE.
WHOLE = 4_096
PARTS, PART = float(WHOLE), 1.0 / WHOLE

# Python has no way to spell a pointer, so the compiled `floats_in` is written out in the .pxd.
if TYPE_CHECKING:
    floats_in: Callable[[Any], Any]
if not COMPILED:
    globals()["floats_in"] = lambda rows: memoryview(rows).cast("B").cast("f")


class Features(Memory):
    """Remembers the game that it last saw, so each table needs its own."""

    def __init__(self, size: int) -> None:
        Memory.__init__(self)
        if not COMPILED:
            self.seats = zeros(limits.MAX_SEATS)
        self.size = size
        self.past = self.memory
        self.place = 0
        self.players = 0

    # What a game supplies.

    def position_of(self, view: Any) -> Position:
        """A position with all that the view shows, and nothing else that `write` reads."""
        raise NotImplementedError

    def write(self, position: Any, seat: int) -> None:
        """Puts each part after `to_move` in turn. A spectator's seat is NOBODY.

        What is remembered of the game is in `past`.
        """
        raise NotImplementedError

    def warm(self, position: Any, memory: Memory) -> int:
        """May read a little of all that a move and its row will touch. The result means nothing.

        A batch of large positions outgrows the CPU's cache, and reads made together wait once.
        """
        return 0

    # What every game shares.

    def observe(self, position: Position, seat: int, events: Sequence[RawEvent]) -> bytearray:
        self.catch_up(events)
        row = bytearray(4 * self.size)
        self.begin(row)
        self.write_row(position, seat, self)
        return row

    def begin(self, rows: Any) -> None:
        """Rows go into this buffer from now on. The caller keeps it alive, and large enough."""
        self.row = floats_in(rows)  # noqa: F821
        self.place = 0

    def write_row(self, position: Position, seat: int, memory: Memory) -> None:
        """Writes the next row. One writer for many games' memories stays in the CPU's cache."""
        row, first, size = self.row, self.place, self.size
        for place in range(size):
            row[first + place] = 0
        self.past = memory.memory
        self.players = position.players
        for place in range(self.players):
            other = max(seat, 0) + place
            self.seats[place] = other - self.players * (other >= self.players)
        self.one_seat(position.to_move if position.drawing == NO_DRAW else NOBODY)
        self.write(position, seat)

    def mask(self, position: Position, seat: int, actions: dict[int, int], size: int) -> bytearray:
        """`actions` gives the action for each move of that seat."""
        mask = bytearray(size)
        if seat == position.to_move and position.drawing == NO_DRAW:
            for index in range(position.list_moves()):
                mask[actions[position.moves[index]]] = 1
        return mask

    def count(self, number: int) -> None:
        self.row[self.place] = min(number, limits.MAX_COUNT)
        self.place += 1

    def flag(self, is_set: int) -> None:
        self.row[self.place] = is_set != 0
        self.place += 1

    def share(self, part: int, whole: int) -> None:
        parts = int(min(part, whole) * PARTS / max(whole, 1))
        self.row[self.place] = parts * PART
        self.place += 1

    def one_of(self, chosen: int, size: int) -> None:
        """`size` flags, of which none is set if `chosen` is negative."""
        if 0 <= chosen < size:
            self.row[self.place + chosen] = 1
        self.place += size

    def one_seat(self, seat: int) -> None:
        for place in range(self.players):
            self.row[self.place + place] = self.seats[place] == seat
        self.place += self.players
