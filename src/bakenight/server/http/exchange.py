"""Reading a request and answering it. A handler refuses by raising `Refusal`."""

from __future__ import annotations

import asyncio
import ipaddress
from typing import Any, TypeVar, cast

import msgspec
from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse, Response

from bakenight.core.messages import languages
from bakenight.server.errors import Refusal
from bakenight.server.hall import Hall

T = TypeVar("T")

_BODY_SECONDS = 30
_DETAIL_LENGTH = 200
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "via")


def hall_of(request: HTTPConnection) -> Hall:
    return cast(Hall, request.scope["hall"])


def address_of(request: HTTPConnection) -> str:
    """The client's address, which a proxy on this machine passes on in X-Forwarded-For."""
    client = request.scope.get("client")
    return str(client[0]) if client else ""


def token_of(request: HTTPConnection) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return (token.strip() or None) if scheme.lower() == "bearer" else None


def language_of(request: HTTPConnection) -> str:
    offered = {language.partition("-")[0]: language for language in languages()}
    for wish in request.headers.get("accept-language", "").lower().split(","):
        if language := offered.get(wish.partition(";")[0].strip().partition("-")[0]):
            return language
    return "en"


def host_name(netloc: str) -> str:
    """`netloc` without its port or brackets."""
    name = netloc[1:].partition("]")[0] if netloc.startswith("[") else netloc.partition(":")[0]
    return name.lower().rstrip(".")


def is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def through_proxy(request: HTTPConnection) -> bool:
    return any(header in request.headers for header in _PROXY_HEADERS)


def from_this_machine(request: HTTPConnection) -> bool:
    """Whether the caller sits at the server's own keyboard.

    A proxy calls from loopback too and need not say so, so behind one nobody counts.
    """
    return (
        is_loopback(address_of(request))
        and is_loopback(host_name(request.headers.get("host", "")))
        and not through_proxy(request)
        and hall_of(request).config.public_url is None
    )


async def read_bytes(request: Request, limit: int | None = None) -> bytes:
    limit = limit or hall_of(request).limits.body_bytes
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise Refusal(413, "too_large", limit=limit)
    body = bytearray()
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise Refusal(413, "too_large", limit=limit)
    except TimeoutError:
        raise Refusal(400, "bad_request", detail="the body never arrived") from None
    return bytes(body)


def parse(body: bytes, shape: type[T]) -> T:
    """JSON as `shape`. An empty body is an empty object."""
    try:
        return msgspec.json.decode(body.removeprefix(b"\xef\xbb\xbf").strip() or b"{}", type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(400, "bad_request", detail=str(error)[:_DETAIL_LENGTH]) from None


async def read_body(request: Request, shape: type[T], limit: int | None = None) -> T:
    return parse(await read_bytes(request, limit), shape)


def read_query(request: HTTPConnection, shape: type[T]) -> T:
    try:
        return msgspec.convert(dict(request.query_params), shape, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(400, "bad_request", detail=str(error)[:_DETAIL_LENGTH]) from None


def answer(content: Any, status: int = 200) -> Response:
    """A JSON response, from bytes that are JSON already or from anything msgspec encodes."""
    body = content if isinstance(content, bytes) else msgspec.json.encode(content)
    return Response(body, status, {"cache-control": "no-store"}, "application/json")


def refuse(request: HTTPConnection, refusal: Refusal) -> Response:
    error = refusal.to_dict(language_of(request))
    browsing = request.headers.get("accept", "").startswith("text/html")
    if browsing and not request.scope["path"].startswith("/api/"):
        return PlainTextResponse(error["error"], refusal.status)
    response = answer(error, refusal.status)
    if refusal.status == 401:
        response.headers["www-authenticate"] = "Bearer"
    elif refusal.status in (429, 503):
        response.headers["retry-after"] = "2"
    return response
