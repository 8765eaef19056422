"""What a table is. `Header` and `Played` are stored as JSON, so their fields only ever grow."""

from __future__ import annotations

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from bakenight.core.game import Game
from bakenight.core.record import Record
from bakenight.core.state import State
from bakenight.tables.errors import Refusal

Maths = Literal["show", "hide", "type"]
Pace = Literal["slow", "normal", "fast", "instant"]
Status = Literal["waiting", "playing", "over"]

NOTICES_KEPT = 5


class Seat(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    #: The key of the participant who holds it.
    holder: str | None = None
    #: Set when a bot plays it.
    level: str | None = None
    maths: Maths | None = None
    wins: int = 0

    @property
    def kind(self) -> Literal["person", "bot", "open"]:
        return "person" if self.holder else "bot" if self.level else "open"


class Settings(Struct, frozen=True):
    game: str
    first: int = 0
    edition: str | dict[str, Any] = "standard"
    presets: tuple[str, ...] = ()
    options: dict[str, bool | int] = {}
    bots: str = "medium"
    pace: Pace = "normal"
    hints: bool = True
    maths: Maths = "show"
    maths_locked: bool = False
    suggested_words_only: bool = False


class Notice(Struct, frozen=True):
    n: int
    key: str
    params: dict[str, Any]


class Deal(Struct, frozen=True, omit_defaults=True):
    """The game on the table, less its moves."""

    opening: Record
    practice: bool = False
    finished_early: bool = False


class Header(Struct, frozen=True):
    """All of a table but its moves, which are stored one by one so that each costs the same."""

    settings: Settings
    seats: tuple[Seat, ...]
    #: Participants' keys (the hashes of their tokens), in the order they came.
    people: tuple[str, ...] = ()
    host: str | None = None
    notices: tuple[Notice, ...] = ()
    deal: Deal | None = None
    round: int = 0
    timeline: int = 0
    #: The table's version when `timeline` last changed.
    timeline_began: int = 0


class Sum(Struct, frozen=True, gc=False):
    """A total that a player worked out for themselves."""

    op: str
    before: int
    value: int
    result: int
    misses: int


class Played(Struct, frozen=True, omit_defaults=True, gc=False):
    move: str
    seat: int
    #: The version that this move brought the table to.
    version: int
    say: str | None = None
    sum: Sum | None = None


class Actor(Struct, frozen=True):
    """Who is asking."""

    key: str
    #: They act as host while the host is away.
    standing_in: bool = False


class Table(Struct, frozen=True):
    code: str
    version: int
    header: Header
    game: Game
    state: State | None = None
    moves: tuple[Played, ...] = ()

    @property
    def status(self) -> Status:
        if self.state is None or self.header.deal is None:
            return "waiting"
        return "over" if self.state.is_over or self.header.deal.finished_early else "playing"

    @property
    def to_move(self) -> int | None:
        return self.state.to_move if self.state is not None and self.status == "playing" else None

    @property
    def position(self) -> int:
        """The version at which the cards last changed. A move made on an older one is stale."""
        return max(self.header.timeline_began, self.moves[-1].version if self.moves else 0)

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.header.seats]

    def seats_of(self, key: str) -> list[int]:
        return [number for number, seat in enumerate(self.header.seats) if seat.holder == key]

    def seat(self, number: int) -> Seat:
        if not 0 <= number < len(self.header.seats):
            raise Refusal(404, "not_found")
        return self.header.seats[number]

    def playing(self) -> State:
        if self.state is None or self.status != "playing":
            raise Refusal(409, "not_playing")
        return self.state

    def is_host(self, actor: Actor) -> bool:
        return actor.standing_in or actor.key == self.header.host

    def require_host(self, actor: Actor) -> None:
        if not self.is_host(actor):
            raise Refusal(403, "not_host")

    def require_lobby(self) -> None:
        if self.status != "waiting":
            raise Refusal(409, "already_started")

    def with_header(self, **changes: Any) -> Table:
        return replace(self, header=replace(self.header, **changes), version=self.version + 1)

    def with_seat(self, number: int, seat: Seat) -> Table:
        seats = self.header.seats
        return self.with_header(seats=(*seats[:number], seat, *seats[number + 1 :]))

    def with_notice(self, kind: str, **params: Any) -> Table:
        earlier = self.header.notices
        notice = Notice(earlier[-1].n + 1 if earlier else 1, f"server.notice.{kind}", params)
        return self.with_header(notices=(*earlier, notice)[-NOTICES_KEPT:])
