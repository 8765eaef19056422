"""The base of every game's rules: a whole position as small integers, with no words.

Moves, draws and events are numbered by the game. Nothing here allocates unless `log` is kept.
"""

from collections.abc import Sequence
from typing import Any

from bakenight.core import limits
from bakenight.core.chance import COMPILED, Rng, zeros
from bakenight.core.codes import HIDDEN, NO_DRAW, NOBODY, OVER, TURN, WIN, RawEvent


class Memory:
    """A few counts of what the public events have shown. A subclass says which."""

    def __init__(self) -> None:
        if not COMPILED:
            self.memory = zeros(limits.MAX_REMEMBERED)
        self.events_read = 0
        self.last_event: object = None

    def note(self, kind: int, seat: int, a: int, b: int, c: int) -> None:
        raise NotImplementedError

    def tally(self, place: int, amount: int) -> None:
        """Adds to `memory`. A caller may have edited the events that it comes from."""
        if 0 <= place < limits.MAX_REMEMBERED:
            self.memory[place] = max(min(self.memory[place] + amount, limits.MAX_COUNT), 0)

    def forget(self) -> None:
        self.events_read = 0
        for place in range(limits.MAX_REMEMBERED):
            self.memory[place] = 0

    def catch_up(self, events: Sequence[RawEvent]) -> None:
        """The same event object in the same place means the same past, which is already noted."""
        length = len(events)
        if not (0 < self.events_read <= length and events[self.events_read - 1] is self.last_event):
            self.forget()
        for index in range(self.events_read, length):
            event = events[index]
            self.note(event[1], event[2], event[3], event[4], event[5])
            self.last_event = event
        self.events_read = length


class Position:
    def __init__(self, players: int, first: int) -> None:
        self.players = players
        self.to_move = first
        self.turn_seat = first
        self.move_count = 0
        self.turns = 0
        # The deck that must be drawn from before play goes on.
        self.drawing = NO_DRAW
        # What everyone saw. A secret enters only `secrets`, beside its place in the log.
        self.log: list[RawEvent] | None = None
        self.secrets: list[tuple[int, RawEvent]] = []
        self.listener: Memory | None = None
        if not COMPILED:
            self.moves = zeros(limits.MAX_LEGAL_MOVES)

    # What a game supplies.

    def advance(self) -> None:
        """Does what the rules do by themselves, up to the next draw or decision."""
        raise NotImplementedError

    def list_moves(self) -> int:
        """Writes each legal move once into `moves`, and returns how many there are."""
        raise NotImplementedError

    def refusal(self, move: int) -> int:
        """Why the move is illegal, or ALLOWED."""
        raise NotImplementedError

    def apply(self, move: int) -> None:
        """Makes a move that is known to be legal."""
        raise NotImplementedError

    def draw_counts(self) -> list[int]:
        """How many of each kind are left in the deck being drawn from."""
        raise NotImplementedError

    def pick(self, rng: Rng) -> int:
        """A kind at random from `draw_counts`, without building the list."""
        raise NotImplementedError

    def draw(self, kind: int) -> None:
        """Settles the pending draw. Every card of every deck comes through here."""
        raise NotImplementedError

    def score(self, seat: int) -> int:
        raise NotImplementedError

    def copy_from(self, other: Any) -> None:
        """Becomes a copy of a position of the same game, apart from its log."""
        raise NotImplementedError

    # What every game shares.

    def copy_turn_from(self, other: "Position") -> None:
        self.to_move = other.to_move
        self.turn_seat = other.turn_seat
        self.move_count = other.move_count
        self.turns = other.turns
        self.drawing = other.drawing

    def settle(self, rng: Rng) -> None:
        while self.drawing != NO_DRAW:
            self.draw(self.pick(rng))

    def legal(self) -> list[int]:
        return [self.moves[index] for index in range(self.list_moves())]

    def check(self, move: int) -> int:
        """`refusal`, for code that is not compiled."""
        return self.refusal(move)

    def scores(self) -> list[int]:
        return [self.score(seat) for seat in range(self.players)]

    def leads(self, seat: int) -> bool:
        """Whether the seat wins, alone or not, if the game ends as it stands."""
        own = self.score(seat)
        best = own
        for other in range(self.players):
            best = max(best, self.score(other))
        return own == best

    def share(self, seat: int) -> int:
        """The seat's part of WIN, if the game ends as it stands."""
        if not self.leads(seat):
            return 0
        winners = 0
        for other in range(self.players):
            winners += self.leads(other)
        return WIN // winners

    def leaders(self) -> list[int]:
        return [seat for seat in range(self.players) if self.leads(seat)]

    def next_seat(self, seat: int) -> int:
        return seat + 1 if seat + 1 < self.players else 0

    def begin_turn(self, seat: int) -> None:
        self.to_move = seat
        self.turn_seat = seat
        self.turns += 1
        self.tell(TURN, seat, 0, 0, 0)

    def end_game(self) -> None:
        self.to_move = NOBODY
        self.tell(OVER, NOBODY, 0, 0, 0)

    def listen(self, memory: Memory) -> None:
        """From now on a blank memory is told each event, in place of the log."""
        memory.forget()
        self.log = []
        self.listener = memory

    def tell(self, kind: int, seat: int, a: int, b: int, c: int) -> None:
        if self.log is not None:
            self.note(kind, seat, a, b, c)

    def whisper(self, kind: int, seat: int, secret: int) -> None:
        """Everyone sees that it happened; only `seat` sees what."""
        if self.log is not None:
            self.note_secret(kind, seat, secret)

    # Apart from `tell` and `whisper`, so that those cost next to nothing when there is no log.

    def note(self, kind: int, seat: int, a: int, b: int, c: int) -> None:
        assert self.log is not None
        if self.listener is None:
            self.log.append((self.move_count, kind, seat, a, b, c))
        else:
            self.listener.note(kind, seat, a, b, c)

    def note_secret(self, kind: int, seat: int, secret: int) -> None:
        assert self.log is not None
        if self.listener is None:
            self.secrets.append((len(self.log), (self.move_count, kind, seat, secret, 0, 0)))
        self.note(kind, seat, HIDDEN, 0, 0)

    def history(self, seat: int | None) -> tuple[RawEvent, ...]:
        """The events as one seat saw them, or as a spectator did."""
        events = list(self.log or ())
        for place, event in self.secrets:
            if event[2] == seat:
                events[place] = event
        return tuple(events)

    def remember(self, seat: int | None, history: tuple[RawEvent, ...], secret_kinds: Any) -> None:
        """The reverse of `history`: starts the log from what one seat saw."""
        self.log = list(history)
        for place, event in enumerate(history):
            if event[1] in secret_kinds and event[2] == seat:
                self.secrets.append((place, event))
                self.log[place] = (event[0], event[1], event[2], HIDDEN, 0, 0)
