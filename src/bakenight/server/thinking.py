"""Playing the bots' turns, and giving hints."""

from __future__ import annotations

import asyncio
import hashlib
import logging
import secrets
import time
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from bakenight.bots.levels import LEVELS
from bakenight.core.errors import IllegalMove
from bakenight.core.view import View
from bakenight.lab.machine import cores
from bakenight.server import jobs
from bakenight.server.config import Config
from bakenight.server.errors import Refusal
from bakenight.server.pool import JobFailedError, Pool
from bakenight.server.room import Room
from bakenight.server.tables import play, words
from bakenight.server.tables.model import Table

log = logging.getLogger("bakenight")

#: For each pace, the seconds that a bot's move takes, and how many of them it may search for.
PACES = {"slow": (2.8, 1.0), "normal": (1.6, 0.8), "fast": (0.6, 0.3), "instant": (0.0, 0.1)}
STAND_IN = "medium"
_QUICK_LEVELS = ("random", "easy", "medium")
_HINT_SECONDS = 0.5
_LEAST_SEARCH_SECONDS = 0.05
_GRACE_SECONDS = 30
_RETRY_SECONDS = 1


class Thinkers:
    def __init__(self, config: Config) -> None:
        self.levels = (*LEVELS, *config.guest_bots)
        self._config = config
        spare_cores = min(max(cores() - 1, 1), 4)
        #: For long jobs such as a review, which must not keep a bot or a hint waiting.
        self.study = Pool(spare_cores, queue=8)
        self._search = Pool(spare_cores, queue=config.limits.tables)
        self._guests = Pool(1, queue=config.limits.tables)
        self._turns: dict[Room, asyncio.Task[None]] = {}
        self._secret = secrets.token_bytes(16)

    def close(self) -> None:
        for task in self._turns.values():
            task.cancel()
        for pool in (self.study, self._search, self._guests):
            pool.close()

    def attend(self, room: Room) -> None:
        """Called on every change: starts playing if it is a bot's turn."""
        if room not in self._turns and _level_to_move(room.table):
            self._turns[room] = asyncio.create_task(self._play_on(room))

    def attending(self, room: Room) -> bool:
        return room in self._turns

    async def hint(self, room: Room) -> dict[str, Any]:
        """The hint for the seat to move. However often it is asked for, it is worked out once."""
        if room.hint is None:
            view = room.table.playing().view(room.table.to_move)
            job = self._search.run(
                jobs.hint, view, self._share(_HINT_SECONDS), seconds=_GRACE_SECONDS
            )
            room.hint = asyncio.create_task(job)
        try:
            return await asyncio.shield(room.hint)
        except JobFailedError as failure:
            room.hint = None
            log.error("No hint could be given at table %s. %s", room.table.code, failure)
            raise Refusal(503, "busy") from None

    def _share(self, seconds: float) -> float:
        """When many tables are waiting to search, each gets less time and all keep their pace."""
        fair = seconds * self._search.workers / (self._search.jobs + 1)
        return min(seconds, max(fair, _LEAST_SEARCH_SECONDS))

    async def _play_on(self, room: Room) -> None:
        try:
            while level := _level_to_move(room.table):
                try:
                    await self._play_one(room, room.table, level)
                except Refusal:
                    await asyncio.sleep(_RETRY_SECONDS)
        finally:
            del self._turns[room]

    async def _play_one(self, room: Room, table: Table, level: str) -> None:
        delay, search_seconds = PACES[table.header.settings.pace]
        due = time.monotonic() + delay
        view = table.playing().view(table.to_move)
        seed = self._seed(table, level)
        try:
            move, unused = await self._choose(table, view, level, seed, search_seconds)
            table.playing().copy().play(move)
        except Refusal:
            raise
        except Exception as failure:
            await self._stand_in(room, table, level, seed, failure)
            return
        # How long an answer took would show whether there was anything to decide (F10).
        answering = view.seat != view.turn_seat
        await asyncio.sleep(max(due - time.monotonic(), unused if answering else 0))

        game, say = table.game, None
        if game.engine.words:
            say = words.suggested_word(game.id, secrets.randbelow(game.engine.words))
        await room.change(
            lambda now: play.make_move(now, move, say) if _still(now, table, level) else now
        )

    def _seed(self, table: Table, level: str) -> int:
        """Unrelated to the deal. An operator's bot keeps one for the game; ours need none kept."""
        if level in LEVELS:
            return secrets.randbits(32)
        seat = f"{table.code} {table.header.timeline} {table.to_move}"
        return int.from_bytes(
            hashlib.blake2b(seat.encode(), key=self._secret, digest_size=4).digest()
        )

    async def _choose(
        self, table: Table, view: View, level: str, seed: int, seconds: float
    ) -> tuple[str, float]:
        """A move, and how much of the time allowed for it was not needed."""
        if level in _QUICK_LEVELS:
            job = (view, level, seed, seconds)
            # On a designer's edition, which may be huge, no bot is sure to be quick.
            if not isinstance(table.header.settings.edition, str):
                with suppress(JobFailedError):
                    return (await self._search.run(jobs.choose, *job, seconds=_GRACE_SECONDS))[0], 0
            return jobs.choose(*job)[0], 0
        if level in LEVELS:
            seconds = self._share(seconds)
            move, took = await self._search.run(
                jobs.choose, view, level, seed, seconds, seconds=_GRACE_SECONDS
            )
        elif source := self._config.guest_bots.get(level):
            move, took = await self._guests.run(
                jobs.ask_guest, view, source, seed, seconds=self._config.limits.bot_seconds
            )
        else:
            raise JobFailedError("This server no longer offers it.")
        return move, seconds * 1.2 - took

    async def _stand_in(
        self, room: Room, table: Table, level: str, seed: int, failure: Exception
    ) -> None:
        """Reports a bot that failed to the operator, who alone may see the record."""
        seat = table.to_move
        assert seat is not None
        name = f"{table.code}-{table.header.timeline}-{len(table.moves)}.json"
        path, record = self._config.data / "bot-failures" / name, play.record(table).to_json()
        where = str(path)
        try:
            path.parent.mkdir(exist_ok=True)
            await asyncio.to_thread(path.write_text, record, "utf-8")
        except OSError:
            where = record
        what = "It chose an illegal move: " if isinstance(failure, IllegalMove) else ""
        log.error(
            "The bot %s (seed %d) failed in seat %d of table %s. %s%s\nTo reproduce it: %s",
            *(level, seed, seat, table.code, what, failure, where),
        )

        def replace_bot(now: Table) -> Table:
            if not _still(now, table, level):
                return now
            before = now.seat(seat)
            now = now.with_seat(
                seat, replace(before, level="random" if level == STAND_IN else STAND_IN)
            )
            return now.with_notice("bot_failed", name=before.name)

        await room.change(replace_bot)


def _level_to_move(table: Table) -> str | None:
    seat = table.to_move
    return None if seat is None else table.header.seats[seat].level


def _still(now: Table, then: Table, level: str) -> bool:
    """Whether the decision that a bot set out to make is still its to make."""
    return now.position == then.position and _level_to_move(now) == level
