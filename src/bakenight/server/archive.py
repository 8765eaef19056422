"""The store as the event loop sees it: off the loop, with many tables sharing each commit."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from bakenight.server.errors import Refusal
from bakenight.server.store import Change, Store

log = logging.getLogger("bakenight")
Args = TypeVarTuple("Args")
T = TypeVar("T")

# When tables compete for the disk, a commit waits this long for more of them to share it.
_GATHER_SECONDS = 0.01


class Archive:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._thread = ThreadPoolExecutor(1, "store")
        self._waiting: list[tuple[Change, asyncio.Future[bool]]] = []
        self._writer: asyncio.Task[None] | None = None
        self._failing = False

    async def call(self, method: Callable[[*Args], T], *args: *Args) -> T:
        """Runs one of the store's methods on its thread."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, method, *args)

    async def save(self, change: Change) -> None:
        """Returns once `change` is on disk. If it is refused, the disk is as it was."""
        saved: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((change, saved))
        if self._writer is None:
            self._writer = asyncio.create_task(self._write())
        if not await saved:
            raise Refusal(503, "not_saved")

    async def _write(self) -> None:
        # Whatever arrives during one commit goes into the next, so a slow disk costs one wait each.
        while self._waiting:
            batch, self._waiting = self._waiting, []
            outcomes = await self.call(self._commit, [change for change, _ in batch])
            for (_, saved), outcome in zip(batch, outcomes, strict=True):
                if not saved.cancelled():
                    saved.set_result(outcome)
            if self._waiting or len(batch) > 1:
                await asyncio.sleep(_GATHER_SECONDS)
        self._writer = None

    def _commit(self, changes: list[Change]) -> list[bool]:
        try:
            self.store.save(changes, time.time())
        except Exception as error:
            if len(changes) > 1:
                # One table on a damaged page must not take the others' moves with it.
                return [self._commit([change])[0] for change in changes]
            if not self._failing:
                log.error("Cannot save (%s). Moves are refused until the disk takes them.", error)
            self._failing = True
            return [False]
        self._failing = False
        return [True] * len(changes)

    async def close(self) -> None:
        if self._writer is not None:
            await self._writer
        self._thread.shutdown()
