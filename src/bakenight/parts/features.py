"""Writes what one seat knows as a row of numbers, quickly enough for training.

It reads a position, which is either the real one or one rebuilt from a view; a test shows that
the two give the same row. The row holds 32-bit floats, ready for NumPy to take as they are.
"""

from array import array
from collections.abc import Sequence
from typing import Any

from bakenight.core.chance import COMPILED, zeros
from bakenight.core.codes import NO_DRAW, NOBODY, RawEvent
from bakenight.core.limits import MAX_REMEMBERED, MAX_SEATS
from bakenight.core.position import Position

# No edition has more cards than this, so the bounds stay the same when card counts change.
MAX_COUNT = 1_000
# A share is rounded down to parts of WHOLE.
WHOLE = 4_096
# Plain Python has no pointer to a float, so each number is copied, as four bytes, from this table
# of every share and then every count.
SHARES = [parts / float(WHOLE) for parts in range(WHOLE + 1)]
FLOATS = array("f", [*SHARES, *range(1, MAX_COUNT + 1)]).tobytes()
LAST_FLOAT = WHOLE + MAX_COUNT


class Features:
    """Remembers the game that it last saw, so each table needs its own."""

    def __init__(self, size: int) -> None:
        if not COMPILED:
            self.memory = zeros(MAX_REMEMBERED)
            self.seats = zeros(MAX_SEATS)
        self.size = size
        self.row = bytearray()
        self.place = 0
        self.players = 0
        self.events_read = 0
        self.last_event: object = None

    # What a game supplies.

    def position_of(self, view: Any) -> Position:
        """A position with all that the view shows, and nothing else that `write` reads."""
        raise NotImplementedError

    def note(self, kind: int, seat: int, a: int, b: int, c: int) -> None:
        """Adds to `memory` what an event showed to everyone."""
        raise NotImplementedError

    def write(self, position: Any, seat: int) -> None:
        """Puts each part after `to_move` in turn. A spectator's seat is NOBODY."""
        raise NotImplementedError

    # What every game shares.

    def observe(self, position: Position, seat: int, events: Sequence[RawEvent]) -> bytearray:
        self.catch_up(events)
        self.row = bytearray(4 * self.size)
        self.place = 0
        self.players = position.players
        self.seats[0] = max(seat, 0)
        for place in range(1, self.players):
            self.seats[place] = position.next_seat(self.seats[place - 1])
        self.one_seat(position.to_move if position.drawing == NO_DRAW else NOBODY)
        self.write(position, seat)
        assert self.place == self.size
        return self.row

    def mask(self, position: Position, seat: int, actions: dict[int, int], size: int) -> bytearray:
        """`actions` gives the action for each move of that seat."""
        mask = bytearray(size)
        if seat == position.to_move and position.drawing == NO_DRAW:
            for index in range(position.list_moves()):
                mask[actions[position.moves[index]]] = 1
        return mask

    def catch_up(self, events: Sequence[RawEvent]) -> None:
        """The same event object in the same place means the same past, which is already noted."""
        length = len(events)
        start = self.events_read
        if not (0 < start <= length and events[start - 1] is self.last_event):
            start = 0
            for place in range(MAX_REMEMBERED):
                self.memory[place] = 0
        for index in range(start, length):
            event = events[index]
            self.note(event[1], event[2], event[3], event[4], event[5])
            self.last_event = event
        self.events_read = length

    def put(self, entry: int) -> None:
        if entry > 0 and self.place < self.size:
            source = 4 * min(entry, LAST_FLOAT)
            for byte in range(4):
                self.row[4 * self.place + byte] = FLOATS[source + byte]
        self.place += 1

    def tally(self, place: int, amount: int) -> None:
        """Adds to `memory`. A caller may have edited the events that it comes from."""
        if 0 <= place < MAX_REMEMBERED:
            self.memory[place] = max(min(self.memory[place] + amount, LAST_FLOAT - WHOLE), 0)

    def count(self, number: int) -> None:
        self.put(WHOLE + number if number else 0)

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
            self.flag(self.seats[place] == seat)
