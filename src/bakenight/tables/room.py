"""A table in memory: its changes one at a time, and those who are listening."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

import msgspec

from bakenight.tables import document, play
from bakenight.tables.document import SeatChoice
from bakenight.tables.errors import Refusal
from bakenight.tables.limits import Limits
from bakenight.tables.model import Actor, Table
from bakenight.tables.presence import Presence
from bakenight.tables.seams import Clock, OvertakenError


class Listener(Protocol):
    def wake(self, reaction: dict[str, Any] | None = None) -> None: ...

    def drop_if_stalled(self, now: float) -> None: ...


class Building(Protocol):
    """What a room needs of its hall."""

    clock: Clock
    limits: Limits

    @property
    def watchers(self) -> Sequence[Callable[[Room], None]]: ...

    async def save_change(self, old: Table | None, new: Table) -> None: ...

    async def load(self, code: str) -> Table: ...


class _Draft(NamedTuple):
    """Work that the readers of one change can share."""

    shared: dict[str, Any]
    documents: dict[tuple[str | None, int | None], bytes]


class Room:
    def __init__(self, table: Table, hall: Building) -> None:
        self.table = table
        self.used = hall.clock.now()
        self.listeners: set[Listener] = set()
        self.presence = Presence(self.used, hall.limits.host_away_seconds)
        self.attendance = self.presence.attendance(table, self.used)
        #: The hint for this position, once someone has asked.
        self.hint: asyncio.Future[dict[str, Any]] | None = None
        #: Held while the table is changing.
        self.turnstile = asyncio.Lock()
        #: Its table has been deleted.
        self.closed = False
        #: When the cards last changed, unless that was before the room opened or a pause.
        self._moved: float | None = None
        self._hall = hall
        self._draft: _Draft | None = None
        self._events = document.EventCache()

    async def change(self, step: Callable[[Table], Table]) -> Table:
        """Applies `step` to the newest table. Nobody sees the result until it is stored."""
        async with self.turnstile:
            while not self.closed:
                old = self.table
                new = step(old)
                if new is old:
                    return old
                if self._moved is not None:
                    new = play.timed(old, new, self._hall.clock.now() - self._moved)
                try:
                    await self._hall.save_change(old, new)
                except OvertakenError:
                    self._become(await self._hall.load(old.code))
                else:
                    self._become(new)
                    return new
        raise Refusal(404, "no_table")

    async def reload(self) -> None:
        async with self.turnstile:
            self._become(await self._hall.load(self.table.code))

    def _become(self, new: Table) -> None:
        old, self.table = self.table, new
        self.used = self._hall.clock.now()
        if new.header.timeline != old.header.timeline:
            self._events = document.EventCache()
        if new.position != old.position:
            self.hint, self._moved = None, self.used
        if new.header.paused:
            self._moved = None
        # A try at a sum is nobody else's business, and leaves the version as it was.
        if new.version != old.version:
            self.attendance = self.presence.attendance(new, self.used)
            self._publish()
        for watcher in self._hall.watchers:
            watcher(self)

    def close(self) -> None:
        self.closed = True
        for listener in self.listeners:
            listener.wake()

    @property
    def busy(self) -> bool:
        return bool(self.listeners) or self.turnstile.locked()

    def actor(self, key: str) -> Actor:
        """The participant with this key, who has just been heard from."""
        header = self.table.header
        if key not in header.people:
            raise Refusal(401, "bad_token")
        self.presence.seen(key, self._hall.clock.now())
        self.take_attendance()
        return Actor(key, key == self.attendance.host != header.host, self.attendance.away)

    def take_attendance(self) -> None:
        attendance = self.presence.attendance(self.table, self._hall.clock.now())
        if attendance != self.attendance:
            self.attendance = attendance
            self._publish()

    def react(self, seat: int, reaction: str) -> None:
        for listener in self.listeners:
            listener.wake({"seat": seat, "reaction": reaction})

    def _publish(self) -> None:
        self._draft = _Draft(document.shared(self.table, self.attendance), {})
        for listener in self.listeners:
            listener.wake()
        # This runs after the listeners just woken. Kept longer, documents would fill the memory.
        asyncio.get_running_loop().call_soon(self._discard, self._draft)

    def _discard(self, draft: _Draft) -> None:
        if self._draft is draft:
            self._draft = None

    def document(
        self, key: str | None, wanted: SeatChoice = None, reaction: dict[str, Any] | None = None
    ) -> bytes:
        """The table document as JSON."""
        table, attendance = self.table, self.attendance
        seat = document.seat_shown(table, key, wanted)
        draft = self._draft
        if draft is None or reaction is not None:
            draft = _Draft({**document.shared(table, attendance), "reaction": reaction}, {})
        if (key, seat) not in draft.documents:
            own = document.private(table, attendance, key, seat, self._events)
            draft.documents[key, seat] = msgspec.json.encode(draft.shared | own)
        return draft.documents[key, seat]
