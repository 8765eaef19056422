"""Routes for whoever sits at the server's own keyboard: letting phones join, and stopping."""

from __future__ import annotations

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bakenight.server.http.exchange import answer, from_this_machine, site_of
from bakenight.server.site import Site
from bakenight.tables.errors import Refusal


def _own(request: Request) -> Site:
    if not from_this_machine(request):
        raise Refusal(403, "here_only")
    return site_of(request)


async def machine(request: Request) -> Response:
    if not from_this_machine(request):
        return answer({"here": False})
    site = site_of(request)
    return answer(
        {
            "here": True,
            "phones": site.doors.phones,
            "nearby": site.doors.nearby,
            "shared": site.doors.shared_url,
            "can_stop": site.config.stop_button,
        }
    )


async def let_phones_join(request: Request) -> Response:
    site = _own(request)
    site.doors.phones = True
    await site.look_around()
    return await machine(request)


async def stop(request: Request) -> Response:
    site = _own(request)
    if not site.config.stop_button:
        raise Refusal(403, "no_stop_button")
    site.doors.stop.set()
    return answer({"ok": True})


routes = [
    Route("/api/machine", machine),
    Route("/api/machine/phones", let_phones_join, methods=["POST"]),
    Route("/api/machine/stop", stop, methods=["POST"]),
]
