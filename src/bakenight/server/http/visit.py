"""A request to one table: the room, who is asking, and what they sent."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from bakenight.server.errors import Refusal
from bakenight.server.hall import Hall
from bakenight.server.http import exchange
from bakenight.server.room import Room
from bakenight.server.tables.document import SeatChoice
from bakenight.server.tables.model import Actor, Table

T = TypeVar("T")


class _Looking(msgspec.Struct):
    seat: SeatChoice = None


@dataclass
class Visit:
    request: Request
    hall: Hall
    room: Room
    visitor: Actor | None
    raw: bytes

    @classmethod
    async def of(cls, request: Request) -> Visit:
        hall = exchange.hall_of(request)
        # The body first: a room can be put away while a slow one arrives.
        raw = await exchange.read_bytes(request) if request.method == "POST" else b""
        address, token = exchange.address_of(request), exchange.token_of(request)
        room, visitor = await hall.enter(address, request.path_params["code"], token)
        return cls(request, hall, room, visitor, raw)

    @property
    def actor(self) -> Actor:
        if self.visitor is None:
            raise Refusal(401, "no_token")
        return self.visitor

    def body(self, shape: type[T]) -> T:
        return exchange.parse(self.raw, shape)

    def wanted(self, seat: int | None = None) -> SeatChoice:
        """The seat named in the body, or else in the query."""
        if seat is None and self.request.scope["query_string"]:
            return exchange.read_query(self.request, _Looking).seat
        return seat

    def wanted_seat(self, seat: int | None) -> int | None:
        """The same for an action, where the public view names no seat."""
        wanted = self.wanted(seat)
        return wanted if isinstance(wanted, int) else None

    def document(self) -> bytes:
        key = self.visitor.key if self.visitor else None
        if key not in self.room.table.header.people:
            key = None
        return self.room.document(key, self.wanted())

    async def change(self, step: Callable[[Table], Table], seat: int | None = None) -> Response:
        """Makes a change on behalf of a participant, and answers with their document."""
        key = self.actor.key
        wanted = self.wanted(seat)

        def checked(table: Table) -> Table:
            if key not in table.header.people:
                raise Refusal(401, "bad_token")
            return step(table)

        with self.explaining():
            table = await self.room.change(checked)
        if wanted != "public" and wanted not in table.seats_of(key):
            wanted = None
        still_here = key in table.header.people
        return exchange.answer(self.room.document(key if still_here else None, wanted))

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Gives a refusal the players' names, and a stale one the fresh document."""
        try:
            yield
        except Refusal as refusal:
            refusal.names = self.room.table.names
            if refusal.code == "stale_version":
                refusal.extra["table"] = msgspec.Raw(self.document())
            raise
