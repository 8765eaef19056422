"""The web application: every route, and what becomes of an exception."""

from __future__ import annotations

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, WebSocketRoute
from starlette.types import ASGIApp

from bakenight.server.errors import Refusal
from bakenight.server.hall import Hall
from bakenight.server.http import home, hosting, lab, learning, pages, playing
from bakenight.server.http.exchange import refuse
from bakenight.server.http.guard import Guard
from bakenight.server.live import live

# Tried in order, so the busiest come first.
ROUTES: list[BaseRoute] = [
    *playing.routes,
    WebSocketRoute("/api/tables/{code}/live", live),
    *hosting.routes,
    *home.routes,
    *learning.routes,
    *lab.routes,
    *pages.routes,
]


def create_app(hall: Hall) -> ASGIApp:
    failures = (Refusal, HTTPException, ClientDisconnect, Exception)
    app = Starlette(
        routes=ROUTES,
        exception_handlers=dict.fromkeys(failures, _explain),
        lifespan=lambda _: hall.open(),
    )
    # A redirect would name an address without the proxy's prefix.
    app.router.redirect_slashes = False
    return Guard(app, hall)


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, Refusal):
        return refuse(request, error)
    if isinstance(error, HTTPException):
        code = {404: "not_found", 405: "bad_method"}.get(error.status_code, "bad_request")
        response = refuse(request, Refusal(error.status_code, code, detail=error.detail))
        response.headers.update(error.headers or {})
        return response
    return refuse(request, Refusal(500, "server_error"))
