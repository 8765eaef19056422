"""The one way in to a hall: the routes of docs/http.md, with no transport."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterable
from typing import Any

import msgspec

from bakenight.tables.api import box, desk, home, hosting, learning, live, playing
from bakenight.tables.api.exchange import Answer, Call, Channel, Request, Route, Wire, refuse
from bakenight.tables.errors import Refusal
from bakenight.tables.hall import Hall

log = logging.getLogger("bakenight")

#: What every home answers. They are tried in order, so the busiest come first.
ROUTES: list[Route | Channel] = [
    *playing.routes,
    *live.routes,
    *hosting.routes,
    *home.routes,
    *learning.routes,
    *box.routes,
    *desk.routes,
]
_LISTEN = "LISTEN"


class _Path:
    def __init__(self, template: str) -> None:
        self._numbers = re.findall(r"\{(\w+):int\}", template)
        pattern = re.sub(r"\{(\w+):int\}", r"(?P<\1>[0-9]{1,1000})", template.replace(".", r"\."))
        self.match = re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", pattern)).fullmatch
        self.routes: dict[str, Any] = {}

    def params(self, found: re.Match[str]) -> dict[str, Any]:
        return found.groupdict() | {name: int(found[name]) for name in self._numbers}


class Api:
    def __init__(self, hall: Hall, extra_routes: Iterable[Route | Channel] = ()) -> None:
        self.hall = hall
        self._paths: dict[str, _Path] = {}
        for route in (*ROUTES, *extra_routes):
            method = route.method if isinstance(route, Route) else _LISTEN
            self._paths.setdefault(route.path, _Path(route.path)).routes[method] = route

    def _find(self, path: str) -> tuple[dict[str, Any], dict[str, Any]]:
        """The routes at a path, by method, and the parts of it that they name."""
        for known in self._paths.values():
            if found := known.match(path):
                return known.routes, known.params(found)
        return {}, {}

    def most_bytes(self, method: str, path: str) -> int | None:
        """The largest body worth reading for a request, or None if there is nothing at its path."""
        routes, _ = self._find(path)
        return self._most_bytes(routes.get(method)) if routes else None

    def _most_bytes(self, route: Route | None) -> int:
        return (route and route.body_bytes) or self.hall.limits.body_bytes

    async def answer(self, request: Request) -> Answer:
        """Never raises: a fault is logged, and answered with 500."""
        routes, params = self._find(request.path)
        route: Route | None = routes.get("GET" if request.method == "HEAD" else request.method)
        if route is None:
            allowed = ", ".join(method for method in routes if method != _LISTEN)
            refusal = Refusal(405, "bad_method") if allowed else Refusal(404, "not_found")
            return refuse(refusal, request.language)._replace(headers={"allow": allowed})
        try:
            if len(request.body) > self._most_bytes(route):
                raise Refusal(413, "too_large", limit=self._most_bytes(route))
            return await route.handler(Call(self.hall, request, params))
        except Refusal as refusal:
            return refuse(refusal, request.language)
        except Exception:
            log.exception("%s %s failed.", route.method, route.path)
            return refuse(Refusal(500, "server_error"), request.language)

    async def listen(self, request: Request, wire: Wire) -> int | None:
        """Serves a wire until it ends. After sending a refusal, returns the code to close with."""
        routes, params = self._find(request.path)
        self.hall.lines += 1
        try:
            if _LISTEN not in routes:
                raise Refusal(404, "not_found")
            await routes[_LISTEN].serve(Call(self.hall, request, params), wire)
        except Refusal as refusal:
            await wire.send(msgspec.json.encode(refusal.to_dict(request.language)).decode())
            return 4000 + refusal.status
        finally:
            self.hall.lines -= 1
        return None
