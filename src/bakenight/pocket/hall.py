"""One tab's hall. No tab leads, since a phone freezes those out of sight: the store decides."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bakenight.core.messages import Message
from bakenight.pocket.browser import Browser
from bakenight.pocket.store import BrowserStore
from bakenight.pocket.thinker import BrowserThinker
from bakenight.tables.errors import Refusal
from bakenight.tables.hall import Hall
from bakenight.tables.limits import Limits
from bakenight.tables.model import Table
from bakenight.tables.room import Room
from bakenight.tables.seams import Clock, Edit, OvertakenError, StoreError

#: A table leaves memory soon after its screen does, and the device never.
LIMITS = Limits(idle_seconds=20, keep_days=1_000_000)


class TabHall(Hall):
    store: BrowserStore

    def __init__(self, browser: Browser) -> None:
        super().__init__(BrowserStore(browser), BrowserThinker(browser), Clock(), limits=LIMITS)

    async def room(self, code: str) -> Room:
        await self.catch_up(code)
        return await super().room(code)

    async def catch_up(self, code: str) -> None:
        """With whatever another tab has done to this table."""
        with _explained():
            if await self.store.is_behind(code):
                await self.reload(code)

    async def load(self, code: str) -> Table:
        with _explained():
            async with self.store.catching_up(code):
                return await super().load(code)

    async def save(self, edits: Sequence[Edit]) -> None:
        with _explained():
            await self.store.write(edits, self.clock.time())


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OvertakenError:
        raise
    except StoreError as error:
        raise Refusal(503, "not_saved", Message(f"pocket.storage.{error}")) from None
