"""Every table on this server: finding, making, putting away and deleting them."""

from __future__ import annotations

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bakenight.server.archive import Archive
from bakenight.server.config import Config
from bakenight.server.errors import Refusal
from bakenight.server.lab import Lab
from bakenight.server.learning.reviews import Reviews
from bakenight.server.rates import RateLimit
from bakenight.server.room import Room
from bakenight.server.store import Change, Store
from bakenight.server.tables import keys, play
from bakenight.server.tables.model import Actor, Table
from bakenight.server.thinking import Thinkers

log = logging.getLogger("bakenight")

_SWEEP_SECONDS = 1
_DELETE_SECONDS = 3_600
_DAY_SECONDS = 86_400
_REQUEST_BURST_SECONDS = 20
_GUESS_REFILL_SECONDS = 240


class Hall:
    def __init__(self, config: Config, store: Store) -> None:
        self.config = config
        self.limits = limits = config.limits
        self.archive = Archive(store)
        self.thinkers = Thinkers(config)
        self.reviews = Reviews(self.thinkers.study)
        self.lab = Lab(limits)
        self.rooms: dict[str, Room] = {}
        self.sockets = 0
        rate = limits.requests_per_second
        self.requests = RateLimit(rate * _REQUEST_BURST_SECONDS, rate)
        self.reactions = RateLimit(burst=8, per_second=1)
        self._new_tables = RateLimit(limits.new_tables_per_hour, limits.new_tables_per_hour / 3_600)
        self._guesses = RateLimit(limits.guesses, limits.guesses / _GUESS_REFILL_SECONDS)
        self._codes = set(store.codes_at_start)
        self._damaged: set[str] = set()
        self._door = asyncio.Lock()

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        chores = [
            asyncio.create_task(self._keep_sweeping()),
            asyncio.create_task(self._keep_house()),
        ]
        try:
            yield
        finally:
            for chore in chores:
                chore.cancel()
            self.thinkers.close()
            self.lab.close()
            await self.archive.close()

    async def create(self, address: str, build: Callable[[str], Table]) -> Room:
        """Saves and opens the table that `build` makes from a fresh code."""
        if len(self._codes) >= self.limits.tables:
            raise Refusal(503, "too_many_tables")
        if not self._new_tables.take(address):
            raise Refusal(429, "too_fast")
        while (code := keys.new_code()) in self._codes:
            pass
        table = build(code)
        self._codes.add(code)
        try:
            await self.archive.save(Change.between(None, table))
        except Refusal:
            self._codes.discard(code)
            raise
        return self._furnish(table)

    async def enter(self, address: str, typed: str, token: str | None) -> tuple[Room, Actor | None]:
        """The table with this code, and who the token says is asking.

        An address that has guessed too often learns nothing more, right or wrong, but a good token
        always works. Old tokens are counted apart, so they never keep a classmate from joining.
        """
        guesser = (address, token is None)
        if token is None and self._guesses.spent(guesser):
            raise Refusal(429, "too_many_guesses")
        try:
            room = await self._room(keys.read_code(typed))
            return room, None if token is None else room.actor(keys.key_of(token))
        except Refusal as refusal:
            if refusal.status in (401, 404) and not self._guesses.take(guesser):
                raise Refusal(429, "too_many_guesses") from None
            raise

    async def _room(self, code: str) -> Room:
        if code not in self._codes:
            raise Refusal(404, "no_table")
        room = self.rooms.get(code)
        if room is None:
            async with self._door:
                room = self.rooms.get(code) or await self._load(code)
        room.used = time.monotonic()
        return room

    async def _load(self, code: str) -> Room:
        try:
            stored = await self.archive.call(self.archive.store.load, code)
            table = stored and play.restore(code, *stored)
        except Exception as error:
            if code not in self._damaged:
                log.error("Table %s is damaged, and is left on disk as it is: %s", code, error)
            self._damaged.add(code)
            raise Refusal(500, "damaged_table") from None
        if table is None:
            raise Refusal(404, "no_table")
        return self._furnish(table)

    def _furnish(self, table: Table) -> Room:
        room = self.rooms[table.code] = Room(table, self.archive, self.limits, self.thinkers.attend)
        self.thinkers.attend(room)
        return room

    async def _keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            for number, (code, room) in enumerate(list(self.rooms.items())):
                if number % 100 == 99:
                    await asyncio.sleep(0.01)
                now = time.monotonic()
                room.take_attendance()
                for listener in room.listeners:
                    listener.drop_if_stalled(now)
                idle = now - room.used > self.limits.idle_seconds
                if idle and not room.busy and not self.thinkers.attending(room):
                    del self.rooms[code]

    async def _keep_house(self) -> None:
        await self._resume_recent()
        while True:
            for rate in (self.requests, self.reactions, self._new_tables, self._guesses):
                rate.forget_idle()
            try:
                await self._delete_old()
            except sqlite3.Error as error:
                log.error("Old tables could not be deleted: %s", error)
            await asyncio.sleep(_DELETE_SECONDS)

    async def _resume_recent(self) -> None:
        """Bots that were to move when the server stopped carry on without being asked."""
        since = time.time() - self.limits.idle_seconds
        try:
            codes = await self.archive.call(self.archive.store.saved_between, since, float("inf"))
        except sqlite3.Error:
            return
        for code in codes:
            try:
                await self._room(code)
            except Refusal:
                continue

    async def _delete_old(self) -> None:
        store = self.archive.store
        cutoff = time.time() - self.limits.keep_days * _DAY_SECONDS
        for code in await self.archive.call(store.saved_between, 0.0, cutoff):
            async with self._door:
                if code not in self.rooms:
                    await self.archive.call(store.delete, code)
                    self._codes.discard(code)
