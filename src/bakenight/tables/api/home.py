"""Routes for before a game: the menu and the rules."""

from __future__ import annotations

from typing import get_args

from bakenight.core.messages import languages
from bakenight.tables import menu
from bakenight.tables.api.exchange import Answer, Call, Route, answer
from bakenight.tables.model import Maths, Pace, Settings


async def games(call: Call) -> Answer:
    hall = call.hall
    return answer(
        {
            "games": menu.games(),
            "bots": hall.turns.levels,
            "paces": get_args(Pace),
            "maths": get_args(Maths),
            "reactions": menu.REACTIONS,
            "languages": languages(),
            "offers": hall.offers,
            "limits": {"name": hall.limits.name_length, "say": hall.limits.say_length},
        }
    )


async def rules(call: Call) -> Answer:
    edition = call.request.query.get("edition", "standard")
    settings = Settings(call.params["game"], edition=edition)
    players = menu.game_class(settings.game).min_players
    return answer(menu.rules_of(menu.build_game(settings, players)))


routes = [
    Route("GET", "/api/games", games),
    Route("GET", "/api/games/{game}/rules", rules),
]
