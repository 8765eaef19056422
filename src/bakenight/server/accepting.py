"""Accepting connections on Windows, where asyncio's own way does not survive a dropped one.

There, one failed accept closes the listening socket for good (CPython's gh-93821), and closing a
connection that was reset prints a traceback and leaves its socket open.
"""

from __future__ import annotations

import asyncio
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress

_LOOK_UP_SECONDS = 0.2
_RETRY_SECONDS = 0.01


class _Connection(socket.socket):
    def shutdown(self, how: int, /) -> None:
        with suppress(OSError):
            super().shutdown(how)


def accept(listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
    """Hands connections to the running event loop, from a thread, until `listener` is closed."""
    loop = asyncio.get_running_loop()

    async def adopt(connection: socket.socket) -> None:
        try:
            await loop.connect_accepted_socket(protocol, connection)
        except OSError:
            connection.close()

    def keep_accepting() -> None:
        while listener.fileno() != -1:
            try:
                connection = _Connection(fileno=listener.accept()[0].detach())
            except OSError:
                time.sleep(_RETRY_SECONDS)
            else:
                asyncio.run_coroutine_threadsafe(adopt(connection), loop)

    listener.settimeout(_LOOK_UP_SECONDS)
    threading.Thread(target=keep_accepting, name="accept", daemon=True).start()
