"""Listening to a class: its document is sent on every change."""

from __future__ import annotations

import asyncio
from typing import Any

import msgspec

from bakenight.tables.api.classes.visit import ROOT, Visit
from bakenight.tables.api.exchange import Call, Channel, Wire, parse
from bakenight.tables.api.live import HELLO_SECONDS, message_limit, pong
from bakenight.tables.classes import documents, school
from bakenight.tables.classes.classroom import Classroom
from bakenight.tables.errors import Refusal

#: A board hears of every answer in the room, so it is sent no more often than this.
_BOARD_SECONDS = 0.3
#: A pupil may have the class open this many times over, as when sockets die unnoticed.
_LINES_EACH = 8


class _Said(msgspec.Struct):
    token: str | None = None
    ping: Any = msgspec.UNSET


class _Line:
    def __init__(self, call: Call, wire: Wire, *, projector: bool) -> None:
        self._call, self._wire, self._projector = call, wire, projector
        self._messages = message_limit(call.hall)
        self._due = asyncio.Event()

    async def serve(self) -> None:
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                hello = await self._hear()
        except TimeoutError:
            hello = _Said()
        if hello is None:
            return
        if not (token := hello.token):
            raise Refusal(401, "no_token")
        visit = await (Visit.of_teacher if self._projector else Visit.of)(self._call, token)
        classroom, pupil = visit.classroom, visit.pupil
        if list(classroom.listeners.values()).count(pupil) >= _LINES_EACH * (1 if pupil else 4):
            raise Refusal(503, "too_many_connections")
        classroom.listeners[self._due] = pupil
        self._due.set()
        tasks = [asyncio.create_task(job(classroom, token)) for job in (self._speak, self._listen)]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            faults = [task.exception() for task in done]
            if faults[0]:
                raise faults[0]
        finally:
            for task in tasks:
                task.cancel()
            del classroom.listeners[self._due]
            if pupil in classroom.desks and pupil not in classroom.listeners.values():
                classroom.desks[pupil].hang_up()

    async def _hear(self) -> _Said | None:
        if (text := await self._wire.receive()) is None:
            return None
        if not self._messages.take(None):
            raise Refusal(429, "too_fast")
        return parse(text.encode(), _Said)

    async def _listen(self, classroom: Classroom, token: str) -> None:
        while (said := await self._hear()) is not None:
            school.reader(classroom, token)
            if said.ping is not msgspec.UNSET:
                await self._wire.send(pong(classroom.hall, said.ping))

    async def _speak(self, classroom: Classroom, token: str) -> None:
        while True:
            await self._due.wait()
            self._due.clear()
            pupil = school.reader(classroom, token)
            if pupil is not None:
                document = documents.for_pupil(classroom, pupil)
            elif self._projector:
                document = documents.for_projector(classroom)
            else:
                document = documents.for_teacher(classroom)
            await self._wire.send(msgspec.json.encode(document).decode())
            if pupil is None:
                await classroom.hall.clock.sleep(_BOARD_SECONDS)


routes = [
    Channel(f"{ROOT}/live", lambda call, wire: _Line(call, wire, projector=False).serve()),
    Channel(f"{ROOT}/projector/live", lambda call, wire: _Line(call, wire, projector=True).serve()),
]
