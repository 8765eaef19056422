"""Writes what one seat knows as a row of numbers, quickly enough for training.

It reads a position, which is either the real one or one rebuilt from a view; a test shows that
the two give the same row. The row holds 32-bit floats, ready for NumPy to take as they are.
"""

from array import array
from collections.abc import Sequence
from typing import Any

from bakenight.core import limits
from bakenight.core.chance import COMPILED, zeros
from bakenight.core.codes import NO_DRAW, NOBODY, RawEvent
from bakenight.core.limits import MAX_COUNT, MAX_SEATS
from bakenight.core.position import Memory, Position

# A share is rounded down to parts of WHOLE.
WHOLE = 4_096
# Plain Python has no pointer to a float, so each number is copied, as four bytes, from this table
# of every share and then every count.
SHARES = [parts / float(WHOLE) for parts in range(WHOLE + 1)]
FLOATS = array("f", [*SHARES, *range(1, MAX_COUNT + 1)]).tobytes()
LAST_FLOAT = WHOLE + MAX_COUNT


def entry_for(count: int) -> int:
    return (WHOLE + min(count, limits.MAX_COUNT)) * (count > 0)


def copy_float(floats: bytes, entry: int, row: bytearray, place: int) -> None:
    # With all four read before any is written, a C compiler moves them as one.
    a, b, c, d = (
        floats[4 * entry],
        floats[4 * entry + 1],
        floats[4 * entry + 2],
        floats[4 * entry + 3],
    )
    row[4 * place], row[4 * place + 1], row[4 * place + 2], row[4 * place + 3] = a, b, c, d


class Features(Memory):
    """Remembers the game that it last saw, so each table needs its own."""

    def __init__(self, size: int) -> None:
        Memory.__init__(self)
        if not COMPILED:
            self.seats = zeros(MAX_SEATS)
        self.size = size
        self.owner = bytearray()
        self.row = self.owner
        self.floats = FLOATS
        self.place = 0
        self.players = 0

    # What a game supplies.

    def position_of(self, view: Any) -> Position:
        """A position with all that the view shows, and nothing else that `write` reads."""
        raise NotImplementedError

    def write(self, position: Any, seat: int) -> None:
        """Puts each part after `to_move` in turn. A spectator's seat is NOBODY."""
        raise NotImplementedError

    # What every game shares.

    def observe(self, position: Position, seat: int, events: Sequence[RawEvent]) -> bytearray:
        self.catch_up(events)
        row = bytearray(4 * self.size)
        self.write_row(position, seat, row, 0)
        return row

    def write_row(self, position: Position, seat: int, rows: bytearray, index: int) -> None:
        """Writes one of some rows that are all zeros, from the memory as it stands."""
        # Compiled, `row` is a bare pointer, so its memory needs an owner.
        self.owner = rows
        self.row = self.owner
        self.place = index * self.size
        self.players = position.players
        self.seats[0] = max(seat, 0)
        for place in range(1, self.players):
            self.seats[place] = position.next_seat(self.seats[place - 1])
        self.one_seat(position.to_move if position.drawing == NO_DRAW else NOBODY)
        self.write(position, seat)
        assert self.place == (index + 1) * self.size

    def mask(self, position: Position, seat: int, actions: dict[int, int], size: int) -> bytearray:
        """`actions` gives the action for each move of that seat."""
        mask = bytearray(size)
        if seat == position.to_move and position.drawing == NO_DRAW:
            for index in range(position.list_moves()):
                mask[actions[position.moves[index]]] = 1
        return mask

    def put(self, entry: int) -> None:
        copy_float(self.floats, min(max(entry, 0), LAST_FLOAT), self.row, self.place)
        self.place += 1

    def count(self, number: int) -> None:
        self.put(entry_for(number))

    def counts(self, counts: list[int], start: int, size: int) -> None:
        floats, row, first = self.floats, self.row, self.place
        for place in range(size):
            copy_float(floats, entry_for(counts[start + place]), row, first + place)
        self.place = first + size

    def by_kind(self, counts: list[int], start: int, kinds: list[int], places: int) -> None:
        """A count for each place. `kinds` says which, or is negative for one that is absent."""
        floats, row, first = self.floats, self.row, self.place
        for place in range(places):
            if kinds[place] >= 0:
                copy_float(floats, entry_for(counts[start + kinds[place]]), row, first + place)
        self.place = first + places

    def one_kind(self, chosen: int, kinds: list[int], places: int) -> None:
        """A flag for each place, set where `kinds` has the one chosen."""
        found = -1
        for place in range(places if chosen >= 0 else 0):
            found = place if kinds[place] == chosen else found
        self.one_of(found, places)

    def flag(self, is_set: int) -> None:
        self.put(WHOLE if is_set else 0)

    def share(self, part: int, whole: int) -> None:
        self.put(part * WHOLE // whole if whole else 0)

    def one_of(self, chosen: int, size: int) -> None:
        """`size` flags, of which none is set if `chosen` is negative."""
        end = self.place + size
        if chosen >= 0:
            self.place += chosen
            self.put(WHOLE)
        self.place = end

    def one_seat(self, seat: int) -> None:
        for place in range(self.players):
            self.put(WHOLE if self.seats[place] == seat else 0)
