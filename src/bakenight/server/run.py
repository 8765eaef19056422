"""Running the application on uvicorn."""

from __future__ import annotations

import asyncio
import gc
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from http import HTTPStatus
from typing import Any, ClassVar

import msgspec
import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from bakenight.server import network
from bakenight.server.config import Config
from bakenight.server.errors import CannotServe
from bakenight.server.http.app import create_app
from bakenight.server.site import Site
from bakenight.server.storage.database import Database
from bakenight.tables.errors import Refusal
from bakenight.tables.hall import Hall

_HEAD_BYTES = 65_536
_HEAD_SECONDS = 30
_PING_SECONDS = 10
_SPARE_FILES = 200


class _BoundedHttp(HttpToolsProtocol):
    """Adds what uvicorn leaves open: how many connections, and how long a request's head is."""

    most_connections: ClassVar[int]
    _head_bytes = 0
    _in_head = True
    _head_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        if len(self.connections) > self.most_connections:
            self._turn_away(Refusal(503, "too_many_connections"))
        else:
            self._await_head()

    def data_received(self, data: bytes) -> None:
        if self.transport.is_closing():
            return
        # A piece in which one request ends and the next begins is not all head.
        all_head = self._in_head
        super().data_received(data)
        if self._in_head:
            self._await_head()
            self._head_bytes += len(data) if all_head else 0
            if self._head_bytes > _HEAD_BYTES:
                self._turn_away(Refusal(431, "too_large", limit=_HEAD_BYTES))

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._in_head = True

    def on_headers_complete(self) -> None:
        self._in_head, self._head_bytes = False, 0
        if self._head_timer is not None:
            self._head_timer.cancel()
            self._head_timer = None
        super().on_headers_complete()

    def _await_head(self) -> None:
        if self._head_timer is None:
            self._head_timer = self.loop.call_later(_HEAD_SECONDS, self.transport.close)

    def _turn_away(self, refusal: Refusal) -> None:
        body = msgspec.json.encode(refusal.to_dict())
        head = (
            f"HTTP/1.1 {refusal.status} {HTTPStatus(refusal.status).phrase}\r\n"
            f"content-type: application/json\r\ncontent-length: {len(body)}\r\n"
            "connection: close\r\n\r\n"
        )
        self.transport.write(head.encode() + body)
        self.transport.close()


class _Server(uvicorn.Server):
    def __init__(self, site: Site, on_ready: Callable[[], None]) -> None:
        class Http(_BoundedHttp):
            most_connections = site.config.limits.connections

        config = uvicorn.Config(
            create_app(site),
            http=Http,
            ws="websockets-sansio",
            ws_max_size=site.config.limits.message_bytes,
            ws_ping_interval=_PING_SECONDS,
            ws_ping_timeout=_PING_SECONDS,
            # Deflate would cost tens of kilobytes for each socket and time for each move.
            ws_per_message_deflate=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=2,
            lifespan="on",
            server_header=False,
            access_log=False,
            log_config=None,
            log_level="error",
        )
        super().__init__(config)
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()


def serve(
    config: Config, store: Database, listener: socket.socket, on_ready: Callable[[], None]
) -> None:
    """Serves until interrupted, with the whole process tuned for it."""
    network.allow_open_files(config.limits.connections + _SPARE_FILES)
    server = _Server(Site(config, store), on_ready)
    # The store's thread waits this long for a busy event loop after each statement.
    sys.setswitchinterval(0.001)
    # A collection stops every table, and moves leave no cycles to collect, so make them rare.
    gc.freeze()
    gc.set_threshold(200_000, 1, 2)
    with suppress(KeyboardInterrupt):
        server.run([listener])


@contextmanager
def running(config: Config, port: int = 0) -> Iterator[tuple[str, Hall]]:
    """A loopback server on a thread of this process, for tests and scripts: its URL and hall."""
    with closing(Database(config.data)) as store, network.listen(port) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        site, ready = Site(config, store), threading.Event()
        server = _Server(site, ready.set)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            while not ready.wait(0.1):
                if not thread.is_alive():
                    raise CannotServe("The server stopped as it started.")
            yield url, site.hall
        finally:
            server.should_exit = True
            thread.join()
