"""Routes for playing at a table."""

from __future__ import annotations

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from bakenight.core.messages import Message
from bakenight.tables import document, maths, menu, play, words
from bakenight.tables.api.exchange import Answer, Call, Route, answer
from bakenight.tables.api.visit import Visit
from bakenight.tables.errors import Refusal
from bakenight.tables.model import Table


class _Move(Struct):
    version: int
    move: str
    seat: int | None = None
    say: str | None = None
    answer: int | None = None


class _Answer(Struct):
    version: int
    move: str
    answer: int
    seat: int | None = None


class _Asking(Struct):
    version: int | None = None
    seat: int | None = None


class _Reaction(Struct):
    reaction: str
    seat: int | None = None


class _Round(Struct):
    round: Annotated[int, Meta(ge=1, le=2**31)] | None = None


async def look(call: Call) -> Answer:
    return answer((await Visit.of(call)).document())


async def move(call: Call) -> Answer:
    visit = await Visit.of(call)
    actor, body = visit.actor, visit.body(_Move)
    say = words.read_say(body.say, visit.hall.limits.say_length)

    def step(table: Table) -> Table:
        seat = play.acting_seat(table, actor, visit.wanted_seat(body.seat), body.version)
        return play.person_moves(table, seat, body.move, say, body.answer, visit.room.misses)

    return await visit.change(step, body.seat)


async def check_answer(call: Call) -> Answer:
    visit = await Visit.of(call)
    actor, body, room = visit.actor, visit.body(_Answer), visit.room
    with visit.explaining():
        play.acting_seat(room.table, actor, visit.wanted_seat(body.seat), body.version)
        notation, asked = play.sum_asked(room.table, body.move, room.misses)
    if asked is None:
        raise Refusal(422, "no_sum")
    correct = body.answer == asked.result
    room.misses[notation] += not correct
    return answer(maths.verdict(replace(asked, misses=room.misses[notation]), correct))


async def hint(call: Call) -> Answer:
    visit = await Visit.of(call)
    actor, body, table = visit.actor, visit.body(_Asking), visit.room.table
    if not table.header.settings.hints:
        raise Refusal(403, "hints_off")
    with visit.explaining():
        seat = play.acting_seat(table, actor, visit.wanted_seat(body.seat), table.version)
    advice = {"version": table.version, **await visit.hall.turns.hint(visit.room)}
    if maths.setting(table, seat) != "show" and play.sum_asked(table, advice["move"], {})[1]:
        advice["reason"] = Message("core.hint.work_it_out").to_dict()
    return answer(advice)


async def take_back(call: Call) -> Answer:
    visit = await Visit.of(call)
    actor, version = visit.actor, visit.body(_Asking).version

    def step(table: Table) -> Table:
        # Bots may have moved since it was asked for; only a second take-back must not count twice.
        if version is not None and version < table.header.timeline_began:
            raise Refusal(409, "stale_version")
        return play.take_back(table, actor)

    return await visit.change(step)


async def react(call: Call) -> Answer:
    visit = await Visit.of(call)
    actor, body = visit.actor, visit.body(_Reaction)
    menu.require_one_of("reaction", body.reaction, menu.REACTIONS)
    seat = document.seat_shown(visit.room.table, actor.key, visit.wanted_seat(body.seat))
    if seat is None:
        raise Refusal(403, "not_your_seat")
    if not visit.hall.reactions.take(actor.key):
        raise Refusal(429, "too_fast")
    visit.room.react(seat, body.reaction)
    return answer(visit.room.document(actor.key, seat))


async def rules(call: Call) -> Answer:
    return answer(menu.rules_of((await Visit.of(call)).room.table.game))


async def finished_record(visit: Visit) -> str:
    """The record of the game that `?round=` names, or of the latest, once that game is over."""
    table, wanted = visit.room.table, visit.call.query(_Round).round
    if wanted and (earlier := await visit.hall.record(table.code, wanted)):
        return earlier
    if table.status != "over" or wanted not in (None, table.header.round):
        raise Refusal(409, "not_over")
    return play.record(table).to_json()


async def record(call: Call) -> Answer:
    return answer((await finished_record(await Visit.of(call))).encode())


routes = [
    Route("POST", "/api/tables/{code}/moves", move),
    Route("GET", "/api/tables/{code}", look),
    Route("POST", "/api/tables/{code}/answers", check_answer),
    Route("POST", "/api/tables/{code}/hint", hint),
    Route("POST", "/api/tables/{code}/take-back", take_back),
    Route("POST", "/api/tables/{code}/reactions", react),
    Route("GET", "/api/tables/{code}/rules", rules),
    Route("GET", "/api/tables/{code}/record", record),
]
