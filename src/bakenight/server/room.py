"""A table in memory: its changes one at a time, and those who are listening."""

from __future__ import annotations

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from typing import Any, Protocol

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
        self._shared: dict[str, Any] | None = None
        self._documents: dict[tuple[str | None, int | None], bytes] = {}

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
        self._shared = None
        self._documents.clear()
        for listener in self.listeners:
            listener.wake()

    def document(
        self, key: str | None, wanted: SeatChoice = None, reaction: dict[str, Any] | None = None
    ) -> bytes:
        """The table document as JSON. Each reader's is built once per change."""
        seat = document.seat_shown(self.table, key, wanted)
        if reaction is None and (ready := self._documents.get((key, seat))):
            return ready
        if self._shared is None:
            self._shared = document.shared(self.table, self._attendance)
        own = document.private(self.table, self._attendance, key, seat)
        encoded = msgspec.json.encode({**self._shared, **own, "reaction": reaction})
        if reaction is None:
            self._documents[key, seat] = encoded
        return encoded
