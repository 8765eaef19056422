"""Routes of the Lab page. An edition arrives whole, as an object, and never as a path."""

from __future__ import annotations

import asyncio
from typing import Annotated, Any
from urllib.parse import quote

from msgspec import Meta, Struct
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from bakenight.server.errors import Refusal
from bakenight.server.http.exchange import (
    answer,
    from_this_machine,
    hall_of,
    host_name,
    is_loopback,
    read_body,
)
from bakenight.server.lab import Lab

# Room for the largest sheet in base64, with an edition beside it.
_UPLOAD_BYTES = 500_000
_GLYPHS_NAMED = 100


class _Check(Struct):
    edition: dict[str, Any]
    players: int | None = None


class _Upload(Struct):
    name: str
    content: bytes
    edition: dict[str, Any] = {}


class _Compare(Struct):
    original: dict[str, Any]
    edition: dict[str, Any]
    players: int = 4


class _Print(Struct):
    edition: dict[str, Any]
    paper: Annotated[str, Meta(max_length=20)] = "a4"
    lang: Annotated[str, Meta(max_length=20)] = "en"
    backs: bool = False
    low_ink: bool = False


def _lab(request: Request) -> Lab:
    hall = hall_of(request)
    if hall.config.lab == "off":
        raise Refusal(403, "lab_off")
    if hall.config.lab != "everyone" and not _is_local(request):
        raise Refusal(403, "lab_here_only")
    return hall.lab


def _is_local(request: Request) -> bool:
    """A proxy may hide every trace of itself, but a browser still names the page it is on."""
    pages = [request.headers[name] for name in ("origin", "referer") if name in request.headers]
    sites = [page.partition("://")[2].partition("/")[0] for page in pages]
    return from_this_machine(request) and all(is_loopback(host_name(site)) for site in sites)


async def status(request: Request) -> Response:
    return answer({"status": _lab(request).status()})


async def check(request: Request) -> Response:
    lab, body = _lab(request), await read_body(request, _Check)
    try:
        return answer({"problems": [], **await lab.at_desk("check", body.edition, body.players)})
    except Refusal as refusal:
        if "problems" not in refusal.extra:
            raise
        # Half-typed editions are what this route is for, so their problems are its answer.
        return answer(refusal.extra)


async def upload(request: Request) -> Response:
    lab, body = _lab(request), await read_body(request, _Upload, _UPLOAD_BYTES)
    return answer(await lab.at_desk("read_upload", body.name, body.content, body.edition))


async def start(request: Request) -> Response:
    lab, body = _lab(request), await read_body(request, _Compare)
    return answer(lab.start(body.original, body.edition, body.players).to_dict(), 202)


async def progress(request: Request) -> Response:
    run = _lab(request).find(request.path_params["id"])
    if run.refusal:
        raise run.refusal.with_traceback(None)
    return answer(run.to_dict())


async def cancel(request: Request) -> Response:
    run = _lab(request).find(request.path_params["id"])
    run.cancel()
    return answer(run.to_dict())


async def print_cards(request: Request) -> Response:
    lab, body = _lab(request), await read_body(request, _Print)
    options = {name: getattr(body, name) for name in ("paper", "lang", "backs", "low_ink")}
    printing = asyncio.create_task(lab.print(body.edition, options))
    # The body is read, so the only thing left to receive is the caller hanging up.
    leaving = asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait((printing, leaving), return_when=asyncio.FIRST_COMPLETED)
        if not printing.done():
            raise ClientDisconnect
    finally:
        printing.cancel()
        leaving.cancel()
    pdf, missing = printing.result()
    headers = {"cache-control": "no-store", "x-missing-glyphs": quote(missing[:_GLYPHS_NAMED])}
    return Response(pdf, 200, headers, "application/pdf")


routes = [
    Route("/api/lab", status),
    Route("/api/lab/check", check, methods=["POST"]),
    Route("/api/lab/upload", upload, methods=["POST"]),
    Route("/api/lab/runs", start, methods=["POST"]),
    Route("/api/lab/runs/{id}", progress),
    Route("/api/lab/runs/{id}/cancel", cancel, methods=["POST"]),
    Route("/api/lab/print", print_cards, methods=["POST"]),
]
