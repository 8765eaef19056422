"""What may stand between a phone and the server: a Wi-Fi that drops, or a reverse proxy."""

import asyncio
import contextlib
import ssl
import threading

import trustme

from tests.browser.harness import PATIENCE_SECONDS


class Relay:
    """Passes requests on to a server on this machine, one to a connection."""

    def __init__(self, server, *, prefix="", https_name=None, websockets=True):
        self._server, self._prefix, self._websockets = server, prefix.encode(), websockets
        self._name = https_name
        self._era = 0
        self._up = True
        self._swallow_answer_to = None
        self.requests = []
        self.unanswered = 0

    def __enter__(self):
        listening = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=(self._run(listening),))
        self._thread.start()
        assert listening.wait(PATIENCE_SECONDS)
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()

    @property
    def url(self):
        site = f"https://{self._name}" if self._name else "http://127.0.0.1"
        return f"{site}:{self._port}{self._prefix.decode()}/"

    def drop(self):
        """As when Wi-Fi goes: nothing is closed, and no open call to the API ever works again.

        Files are only held up, as TCP sends them again. A page cannot give up on a picture, and six
        that hung for good would take all of a browser's connections.
        """
        self._up = False
        self._era += 1

    def restore(self):
        self._era += 1
        self._up = True

    def lose_next_answer(self, path_end):
        """The server gets the next such request, and the browser a proxy's error."""
        self._swallow_answer_to = path_end.encode()

    async def _run(self, listening):
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        tls = None
        if self._name:
            tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            trustme.CA().issue_cert(self._name).configure_cert(tls)
        listener = await asyncio.start_server(self._serve, "127.0.0.1", 0, ssl=tls)
        self._port = listener.sockets[0].getsockname()[1]
        listening.set()
        await self._stop.wait()
        listener.close()

    async def _serve(self, reader, writer):
        with (
            contextlib.closing(writer),
            contextlib.suppress(OSError, asyncio.IncompleteReadError, asyncio.CancelledError),
        ):
            first, *headers = (await reader.readuntil(b"\r\n\r\n")).strip().split(b"\r\n")
            method, path, protocol = first.split()
            era = self._era if b"/api/" in path else None
            if not self._up and era is not None:
                self.unanswered += 1
                await reader.read()
                return
            self.requests.append(path.decode())
            upgrade = b"upgrade: websocket" in map(bytes.lower, headers)
            if not path.startswith(self._prefix + b"/") or (upgrade and not self._websockets):
                writer.write(_refusal(b"404 Not Found"))
                return
            if not upgrade:
                headers = [line for line in headers if not line.lower().startswith(b"connection:")]
                headers.append(b"Connection: close")
            if self._name:
                headers += [b"X-Forwarded-Proto: https", b"X-Forwarded-For: 127.0.0.1"]
            first = b" ".join([method, path.removeprefix(self._prefix), protocol])
            answers, upstream = await asyncio.open_connection("127.0.0.1", self._server.port)
            with contextlib.closing(upstream):
                upstream.write(b"\r\n".join([first, *headers, b"", b""]))
                asking = asyncio.create_task(self._pump(reader, upstream, era))
                if self._swallow_answer_to and path.endswith(self._swallow_answer_to):
                    self._swallow_answer_to = None
                    await answers.read()
                    writer.write(_refusal(b"502 Bad Gateway"))
                else:
                    await self._pump(answers, writer, era)
                    if not self._works(era):
                        await asking
                asking.cancel()

    async def _pump(self, reader, writer, era):
        with contextlib.suppress(OSError):
            while chunk := await reader.read(65_536):
                while era is None and not self._up:
                    await asyncio.sleep(0.05)
                if self._works(era):
                    writer.write(chunk)
        if self._works(era):
            writer.close()

    def _works(self, era):
        return era in (None, self._era)


def _refusal(status):
    return b"HTTP/1.1 " + status + b"\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
