"""One server's hall, and all that is handed to it."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

from bakenight.server.config import Config
from bakenight.server.doors import Doors
from bakenight.server.storage.archive import Archive
from bakenight.server.storage.database import Database
from bakenight.server.workers.lab import Lab
from bakenight.server.workers.lanes import Workers
from bakenight.tables.classes.school import School
from bakenight.tables.hall import Hall
from bakenight.tables.seams import Clock

#: What a server can do and the static site cannot.
OFFERS = ("phones", "classes", "figures", "print")
#: Made when the hall opens, for they have work to do before anyone asks.
SERVICES: Sequence[Callable[[Hall], object]] = (School,)
_LOOK_AROUND_SECONDS = 2


class Site:
    def __init__(self, config: Config, database: Database, doors: Doors) -> None:
        self.config, self.doors = config, doors
        self._archive = Archive(database)
        self._workers = Workers(config.limits)
        self.hall = Hall(
            self._archive,
            self._workers,
            Clock(),
            limits=config.limits,
            guest_bots=config.guest_bots,
            keep_failure=self._keep_failure,
            lab=config.lab,
            offers=OFFERS,
            services=SERVICES,
        )
        self.lab = Lab(config.limits, self.hall.clock)

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        try:
            async with self.hall.open():
                self.hall.spawn(self._keep_looking_around())
                yield
        finally:
            self._workers.close()
            self.lab.close()
            await self._archive.close()

    async def look_around(self) -> None:
        """Brings the addresses in invitations up to date."""
        await self.doors.look_around()
        self.hall.public_url = self.config.public_url or self.doors.shared_url
        self.hall.lan_url = next(iter(self.doors.nearby), None)

    async def _keep_looking_around(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_AROUND_SECONDS)
            await self.look_around()

    async def _keep_failure(self, name: str, record: str) -> str:
        path = self.config.data / "bot-failures" / name
        try:
            path.parent.mkdir(exist_ok=True)
            await asyncio.to_thread(path.write_text, record, "utf-8")
        except OSError:
            return record
        return str(path)
