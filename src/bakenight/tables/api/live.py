"""Listening to a table: its document is sent on every change."""

from __future__ import annotations

import asyncio
from typing import Any

import msgspec

from bakenight.tables.api.exchange import Call, Channel, Wire, parse
from bakenight.tables.document import SeatChoice
from bakenight.tables.errors import Refusal
from bakenight.tables.hall import Hall
from bakenight.tables.rates import RateLimit
from bakenight.tables.room import Room

HELLO_SECONDS = 3
_REACTIONS_QUEUED = 8
# From all pages together. A ping a second from thousands would cost more than their moves.
_PINGS_PER_SECOND = 200
_MESSAGE_BURST = 200
_MESSAGES_PER_SECOND = 10


class _Said(msgspec.Struct):
    token: str | None = None
    seat: SeatChoice = None
    ping: Any = msgspec.UNSET


def message_limit(hall: Hall) -> RateLimit:
    """For what one listener may send."""
    return RateLimit(_MESSAGE_BURST, _MESSAGES_PER_SECOND, hall.clock.now)


def pong(hall: Hall, ping: Any) -> str:
    wait = hall.lines // _PINGS_PER_SECOND
    return msgspec.json.encode({"pong": ping} | ({"wait": wait} if wait > 1 else {})).decode()


async def live(call: Call, wire: Wire) -> None:
    await _Line(call, wire).serve()


class _Line:
    """One listener. It keeps a flag rather than a queue, so a slow reader costs nothing."""

    def __init__(self, call: Call, wire: Wire) -> None:
        self._call = call
        self._wire = wire
        self._hall = call.hall
        self._now = call.hall.clock.now
        self._messages = message_limit(call.hall)
        self._room: Room | None = None
        self.key: str | None = None
        self.seat: SeatChoice = None
        #: Done while there is something to send.
        self._due: asyncio.Future[None] = asyncio.Future()
        self._reactions: list[dict[str, Any]] = []
        self._sending_since: float | None = None
        self._tasks: list[asyncio.Task[None]] = []

    def wake(self, reaction: dict[str, Any] | None = None) -> None:
        if reaction and len(self._reactions) < _REACTIONS_QUEUED:
            self._reactions.append(reaction)
        if not self._due.done():
            self._due.set_result(None)

    def drop_if_stalled(self, now: float) -> None:
        since = self._sending_since
        if since is not None and now - since > self._hall.limits.stalled_seconds:
            self._tasks[0].cancel()

    async def serve(self) -> None:
        try:
            try:
                async with asyncio.timeout(HELLO_SECONDS):
                    first = await self._hear()
            except TimeoutError:
                first = _Said()
            if first is None:
                return
            room = await self._greet(first)
            self._tasks = [
                asyncio.create_task(self._speak(room)),
                asyncio.create_task(self._listen()),
            ]
            done, _ = await asyncio.wait(self._tasks, return_when=asyncio.FIRST_COMPLETED)
            faults = [task.exception() for task in done if not task.cancelled()]
            if faults and faults[0]:
                raise faults[0]
        finally:
            for task in self._tasks:
                task.cancel()
            if self._room is not None:
                self._room.listeners.discard(self)
                self._become(self._room, None)

    async def _hear(self) -> _Said | None:
        text = await self._wire.receive()
        if text is None:
            return None
        if not self._messages.take(None):
            raise Refusal(429, "too_fast")
        text = text.strip()
        if text.startswith("{"):
            return parse(text.encode(), _Said)
        return _Said(token=text.strip('"'))

    async def _listen(self) -> None:
        while (said := await self._hear()) is not None:
            if said.ping is msgspec.UNSET:
                await self._greet(said)
            else:
                await self._wire.send(pong(self._hall, said.ping))

    async def _greet(self, said: _Said) -> Room:
        address, code = self._call.request.address, self._call.params["code"]
        room, actor = await self._hall.enter(address, code, said.token or None)
        if self._room is None:
            # Spectators must not be able to crowd the players out.
            allowed = self._hall.limits.connections_per_table * (2 if actor else 1)
            if len(room.listeners) >= allowed:
                raise Refusal(503, "too_many_connections")
            self._room = room
            room.listeners.add(self)
        self.seat = said.seat
        self._become(room, actor.key if actor else None)
        self.wake()
        return room

    def _become(self, room: Room, key: str | None) -> None:
        room.used = self._now()
        if self.key is not None:
            room.presence.disconnected(self.key, room.used)
        if key is not None:
            room.presence.connected(key)
        self.key = key
        room.take_attendance()

    async def _speak(self, room: Room) -> None:
        while True:
            await self._due
            reaction = self._reactions.pop(0) if self._reactions else None
            if not self._reactions:
                self._due = asyncio.Future()
            if room.closed:
                raise Refusal(404, "no_table")
            if self.key is not None and self.key not in room.table.header.people:
                raise Refusal(401, "bad_token")
            self._sending_since = self._now()
            await self._wire.send(room.document(self.key, self.seat, reaction).decode())
            self._sending_since = None


routes = [Channel("/api/tables/{code}/live", live)]
