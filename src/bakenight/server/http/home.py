"""Routes for before a game: the menu, the rules, and an invitation to a table."""

from __future__ import annotations

import re
from typing import get_args

import segno
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bakenight.core.messages import languages
from bakenight.server.errors import Refusal
from bakenight.server.http.exchange import answer, hall_of, host_name, is_loopback
from bakenight.server.http.visit import Visit
from bakenight.server.tables import menu
from bakenight.server.tables.model import Maths, Pace, Settings

_WEB_ADDRESS = re.compile(r"https?://([^/?#\s]{1,200})(/[^?#\s]{0,200})?")
_ROOT_BYTES = 400


async def health(request: Request) -> Response:
    return answer({"ok": True})


async def games(request: Request) -> Response:
    hall = hall_of(request)
    return answer(
        {
            "games": menu.games(),
            "bots": hall.thinkers.levels,
            "paces": get_args(Pace),
            "maths": get_args(Maths),
            "reactions": menu.REACTIONS,
            "languages": languages(),
            "limits": {"name": hall.limits.name_length, "say": hall.limits.say_length},
        }
    )


async def rules(request: Request) -> Response:
    edition = request.query_params.get("edition", "standard")
    settings = Settings(request.path_params["game"], edition=edition)
    players = menu.game_class(settings.game).min_players
    return answer(menu.rules_of(menu.build_game(settings, players)))


async def invite(request: Request) -> Response:
    visit = await Visit.of(request)
    config = visit.hall.config
    root = config.public_url or request.query_params.get("base") or str(request.base_url)
    address = _WEB_ADDRESS.fullmatch(root)
    if address is None or len(root.encode()) > _ROOT_BYTES:
        raise Refusal(400, "bad_request", detail="`base` is not a web address")
    only_here = is_loopback(host_name(address[1]))
    if only_here and config.lan_url:
        root, only_here = config.lan_url, False
    link = f"{root.rstrip('/')}/t/{visit.room.table.code}"
    picture = segno.make_qr(link, error="l", mask=2).svg_data_uri(
        scale=6, light="#fff", omitsize=True
    )
    return answer({"link": link, "qr": picture, "reachable": not only_here})


routes = [
    Route("/healthz", health),
    Route("/api/games", games),
    Route("/api/games/{game}/rules", rules),
    Route("/api/tables/{code}/invite", invite),
]
