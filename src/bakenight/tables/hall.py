"""Every table in one home: finding, making, putting away and deleting them."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import (
    AsyncIterator,
    Awaitable,
    Callable,
    Coroutine,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any, TypeVar, cast

from bakenight.core.record import Record
from bakenight.tables import keys, rows
from bakenight.tables.errors import Refusal
from bakenight.tables.limits import Limits
from bakenight.tables.model import Actor, Table
from bakenight.tables.rates import RateLimit
from bakenight.tables.room import Room
from bakenight.tables.seams import Clock, Edit, OvertakenError, Store, StoreError, Thinker
from bakenight.tables.turns import Turns

log = logging.getLogger("bakenight")
Service = TypeVar("Service")

_SWEEP_SECONDS = 1
_DELETE_SECONDS = 3_600
_DAY_SECONDS = 86_400
_GUESS_REFILL_SECONDS = 240


class Hall:
    def __init__(
        self,
        store: Store,
        thinker: Thinker,
        clock: Clock,
        *,
        limits: Limits = Limits(),  # noqa: B008
        guest_bots: Mapping[str, str] = {},
        keep_failure: Callable[[str, str], Awaitable[str]] | None = None,
        lab: str = "here",
        offers: Sequence[str] = (),
        services: Sequence[Callable[[Hall], object]] = (),
    ) -> None:
        """`guest_bots` and `keep_failure` are as in `Turns`. `services` are made on opening."""
        self.store, self.thinker, self.clock, self.limits = store, thinker, clock, limits
        self.turns = Turns(thinker, clock, limits, guest_bots, keep_failure)
        #: Who may use the lab: `here`, `everyone` or `off`.
        self.lab = lab
        #: What this home can do beyond its tables, for the menu.
        self.offers = list(offers)
        #: The root as players type it, when a proxy or an unusual host name stands in front.
        self.public_url: str | None = None
        #: The root as other devices on the home network reach it.
        self.lan_url: str | None = None
        #: Each turns a table's change into further edits, which share its commit.
        self.scribes: list[Callable[[Table | None, Table], Iterable[Edit]]] = [rows.edits_between]
        #: Each is called when a room opens, and after its every change.
        self.watchers: list[Callable[[Room], None]] = [self.turns.attend]
        self.rooms: dict[str, Room] = {}
        #: Codes that name something else, and so are given to no table.
        self.reserved: set[str] = set()
        #: How many are listening, to anything.
        self.lines = 0
        self._rates: list[RateLimit] = []
        self.reactions = self.rate_limit(burst=8, per_second=1)
        hourly = limits.new_tables_per_hour
        self._new_tables = self.rate_limit(hourly, hourly / 3_600)
        self._guesses = self.rate_limit(limits.guesses, limits.guesses / _GUESS_REFILL_SECONDS)
        self._codes: set[str] = set()
        self._damaged: set[str] = set()
        self._door = asyncio.Lock()
        self._at_opening = services
        self._services: dict[object, object] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        self._codes = set(await self.store.keys(rows.HEADERS))
        for kind in self._at_opening:
            self.service(kind)
        self.spawn(self._keep_sweeping())
        self.spawn(self._keep_house())
        try:
            yield
        finally:
            for task in self._tasks:
                task.cancel()
            self.turns.close()

    def service(self, kind: Callable[[Hall], Service]) -> Service:
        """This hall's one `kind(hall)`, where a group of routes keeps what it remembers."""
        if kind not in self._services:
            self._services[kind] = kind(self)
        return cast(Service, self._services[kind])

    def spawn(self, chore: Coroutine[Any, Any, None]) -> None:
        """Runs `chore` until it ends or the hall closes."""
        task = asyncio.create_task(chore)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def rate_limit(self, burst: float, per_second: float) -> RateLimit:
        """One on this hall's clock, which forgets its idle clients."""
        self._rates.append(RateLimit(burst, per_second, self.clock.now))
        return self._rates[-1]

    async def save(self, edits: Sequence[Edit]) -> None:
        """Returns once the edits are stored. If it refuses, the store is as it was."""
        try:
            await self.store.write(edits, self.clock.time())
        except OvertakenError:
            raise
        except StoreError:
            raise Refusal(503, "not_saved") from None

    async def save_change(self, old: Table | None, new: Table) -> None:
        await self.save([edit for scribe in self.scribes for edit in scribe(old, new)])

    def fresh_code(self) -> str:
        while (code := keys.new_code()) in self._codes or code in self.reserved:
            pass
        return code

    async def create(self, address: str, build: Callable[[str], Table]) -> Room:
        """Saves and opens the table that `build` makes from a fresh code."""
        if len(self._codes) >= self.limits.tables:
            raise Refusal(503, "too_many_tables")
        if not self._new_tables.take(address):
            raise Refusal(429, "too_fast")
        table = build(code := self.fresh_code())
        self._codes.add(code)
        try:
            await self.save_change(None, table)
        except Refusal:
            self._codes.discard(code)
            raise
        return self._furnish(table)

    async def enter(self, address: str, typed: str, token: str | None) -> tuple[Room, Actor | None]:
        """The table with this code, and who the token says is asking."""
        with self.guessing(address, token):
            room = await self.room(typed if typed in self._codes else keys.read_code(typed))
            return room, None if token is None else room.actor(keys.key_of(token))

    @contextmanager
    def guessing(self, address: str, token: str | None) -> Iterator[None]:
        """Around looking up a code and a token, which counts against an address if it is refused.

        An address that has guessed too often learns nothing more, right or wrong, but a good token
        always works. Old tokens are counted apart, so they never keep a classmate from joining.
        """
        guesser = (address, token is None)
        if token is None and self._guesses.spent(guesser):
            raise Refusal(429, "too_many_guesses")
        try:
            yield
        except Refusal as refusal:
            if refusal.status in (401, 404) and not self._guesses.take(guesser):
                raise Refusal(429, "too_many_guesses") from None
            raise

    async def room(self, code: str) -> Room:
        room = self.rooms.get(code)
        if room is None:
            if code not in self._codes:
                raise Refusal(404, "no_table")
            async with self._door:
                room = self.rooms.get(code) or self._furnish(await self.load(code))
        room.used = self.clock.now()
        return room

    async def load(self, code: str) -> Table:
        """The table as the store has it."""
        if code not in self._codes:
            raise Refusal(404, "no_table")
        try:
            table, upgrade = await rows.load(self.store, code)
        except Exception as error:
            if code not in self._damaged:
                log.error("Table %s is damaged, and is left on disk as it is: %s", code, error)
            self._damaged.add(code)
            raise Refusal(500, "damaged_table") from None
        if upgrade:
            await self.save(upgrade)
        return table

    async def record(self, code: str, round_: int) -> str | None:
        """The record of a game that the table has moved on from."""
        try:
            for _, text in await self.store.read(rows.RECORDS, code, round_, round_ + 1):
                return Record.from_json(text).to_json()
        except (StoreError, ValueError) as error:
            log.error("The record of game %d at table %s is damaged: %s", round_, code, error)
            raise Refusal(500, "damaged_table") from None
        return None

    async def reload(self, code: str) -> None:
        """For a store that another hall shares, which has made, changed or deleted this table."""
        if not await self.store.read(rows.HEADERS, code):
            self._forget(code)
            return
        self._codes.add(code)
        if room := self.rooms.get(code):
            await room.reload()

    async def delete(self, code: str) -> None:
        """Deletes a table for good, even one that is being played at."""
        async with self._door:
            room = self.rooms.get(code)
            async with room.turnstile if room else asyncio.Lock():
                await self.save(rows.deletion(code))
                self._forget(code)

    def _forget(self, code: str) -> None:
        self._codes.discard(code)
        if room := self.rooms.pop(code, None):
            room.close()

    def _furnish(self, table: Table) -> Room:
        # A table may be loaded while it is being made. The room that came first has any changes.
        if room := self.rooms.get(table.code):
            return room
        room = self.rooms[table.code] = Room(table, self)
        for watcher in self.watchers:
            watcher(room)
        return room

    async def _keep_sweeping(self) -> None:
        while True:
            await self.clock.sleep(_SWEEP_SECONDS)
            for number, (code, room) in enumerate(list(self.rooms.items())):
                if number % 100 == 99:
                    await self.clock.sleep(0.01)
                now = self.clock.now()
                room.take_attendance()
                for listener in room.listeners:
                    listener.drop_if_stalled(now)
                idle = now - room.used > self.limits.idle_seconds
                if idle and not room.busy and not self.turns.attending(room):
                    self.rooms.pop(code, None)

    async def _keep_house(self) -> None:
        with suppress(StoreError):
            await self._resume_recent()
        while True:
            for rate in self._rates:
                rate.forget_idle()
            try:
                await self._delete_old()
            except (StoreError, Refusal) as error:
                log.error("Old tables could not be deleted: %s", error)
            await self.clock.sleep(_DELETE_SECONDS)

    async def _resume_recent(self) -> None:
        """Bots that were to move when the hall closed carry on without being asked."""
        since = self.clock.time() - self.limits.idle_seconds
        for code, saved in (await rows.last_saved(self.store)).items():
            if saved >= since:
                with suppress(Refusal):
                    await self.room(code)

    async def _delete_old(self) -> None:
        cutoff = self.clock.time() - self.limits.keep_days * _DAY_SECONDS
        for code, saved in (await rows.last_saved(self.store)).items():
            if saved <= cutoff and code not in self.rooms:
                await self.delete(code)
