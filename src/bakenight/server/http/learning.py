"""Routes for the guided games, the puzzles and the review (docs/learning.md)."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import date
from functools import cache
from typing import Annotated

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from bakenight.core.errors import IllegalMove
from bakenight.games import GAMES
from bakenight.games.pie_splat.learn.puzzles import GRADES, puzzle
from bakenight.server.errors import Refusal
from bakenight.server.http.exchange import answer, hall_of, read_body, read_bytes
from bakenight.server.learning import lessons, puzzles


class _Attempt(msgspec.Struct):
    moves: Annotated[list[str], msgspec.Meta(max_length=20)] = []


async def lesson(request: Request) -> Response:
    return answer(_lesson(request.path_params["game"]))


@cache
def _lesson(game: str) -> bytes:
    if game not in GAMES or not (found := lessons.lesson_of(GAMES[game])):
        raise Refusal(404, "not_found")
    return msgspec.json.encode(lessons.play_out(GAMES[game], found))


async def grades(request: Request) -> Response:
    return answer({"grades": list(GRADES)})


async def try_puzzle(request: Request) -> Response:
    grade, name = request.path_params["grade"], request.path_params["name"]
    if grade not in GRADES or not _names_a_puzzle(name):
        raise Refusal(404, "not_found")
    moves = (await read_body(request, _Attempt)).moves
    try:
        return answer(puzzles.standing(puzzle(grade, name), moves))
    except IllegalMove as error:
        raise Refusal(422, "illegal_move", error.message) from None


def _names_a_puzzle(name: str) -> bool:
    """A number or a day, each in one spelling only, since the spelling is the seed."""
    with suppress(ValueError):
        if date.fromisoformat(name).isoformat() == name:
            return True
    return re.fullmatch("[1-9][0-9]{0,8}", name) is not None


async def review_steps(request: Request) -> Response:
    return answer(await hall_of(request).reviews.steps(await read_bytes(request)))


async def review_analysis(request: Request) -> Response:
    return answer(await hall_of(request).reviews.analysis(await read_bytes(request)))


routes = [
    Route("/api/lessons/{game}", lesson),
    Route("/api/puzzles", grades),
    Route("/api/puzzles/{grade}/{name}", try_puzzle, methods=["GET", "POST"]),
    Route("/api/reviews/steps", review_steps, methods=["POST"]),
    Route("/api/reviews/analysis", review_analysis, methods=["POST"]),
]
