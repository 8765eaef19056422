"""A table in memory: its changes one at a time, and those who are listening."""

from __future__ import annotations

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

import msgspec

from bakenight.server.archive import Archive
from bakenight.server.config import Limits
from bakenight.server.errors import Refusal
from bakenight.server.presence import Presence
from bakenight.server.store import Change
from bakenight.server.tables import document
from bakenight.server.tables.document import SeatChoice
from bakenight.server.tables.model import Actor, Table


class Listener(Protocol):
    def wake(self, reaction: dict[str, Any] | None = None) -> None: ...

    def drop_if_stalled(self, now: float) -> None: ...


class _Draft(NamedTuple):
    """Work that the readers of one change can share."""

    shared: dict[str, Any]
    documents: dict[tuple[str | None, int | None], bytes]


class Room:
    def __init__(
        self, table: Table, archive: Archive, limits: Limits, on_change: Callable[[Room], None]
    ) -> None:
        self.table = table
        self.used = time.monotonic()
        self.listeners: set[Listener] = set()
        self.presence = Presence(self.used, limits.host_away_seconds)
        #: Wrong totals typed in this position, by move.
        self.misses: Counter[str] = Counter()
        #: The hint for this position, once someone has asked.
        self.hint: asyncio.Future[dict[str, Any]] | None = None
        self._archive = archive
        self._on_change = on_change
        self._turnstile = asyncio.Lock()
        self._attendance = self.presence.attendance(table, self.used)
        self._draft: _Draft | None = None
        self._events = document.EventCache()

    async def change(self, step: Callable[[Table], Table]) -> Table:
        """Applies `step` to the newest table. Nobody sees the result until it is on disk."""
        async with self._turnstile:
            old = self.table
            new = step(old)
            if new is old:
                return old
            await self._archive.save(Change.between(old, new))
            self.table = new
            self.used = time.monotonic()
            if new.header.timeline != old.header.timeline:
                self._events = document.EventCache()
            if new.position != old.position:
                self.misses.clear()
                self.hint = None
            self._attendance = self.presence.attendance(new, self.used)
            self._publish()
            self._on_change(self)
            return new

    @property
    def busy(self) -> bool:
        return bool(self.listeners) or self._turnstile.locked()

    def actor(self, key: str) -> Actor:
        """The participant with this key, who has just been heard from."""
        header = self.table.header
        if key not in header.people:
            raise Refusal(401, "bad_token")
        self.presence.seen(key, time.monotonic())
        self.take_attendance()
        return Actor(key, standing_in=key == self._attendance.host != header.host)

    def take_attendance(self) -> None:
        attendance = self.presence.attendance(self.table, time.monotonic())
        if attendance != self._attendance:
            self._attendance = attendance
            self._publish()

    def react(self, seat: int, reaction: str) -> None:
        for listener in self.listeners:
            listener.wake({"seat": seat, "reaction": reaction})

    def _publish(self) -> None:
        self._draft = _Draft(document.shared(self.table, self._attendance), {})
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
        table, attendance = self.table, self._attendance
        seat = document.seat_shown(table, key, wanted)
        draft = self._draft
        if draft is None or reaction is not None:
            draft = _Draft({**document.shared(table, attendance), "reaction": reaction}, {})
        if (key, seat) not in draft.documents:
            own = document.private(table, attendance, key, seat, self._events)
            draft.documents[key, seat] = msgspec.json.encode(draft.shared | own)
        return draft.documents[key, seat]
