"""Reviews of records: every step with the cards face up, and the coach's analysis."""

from __future__ import annotations

import asyncio
import hashlib
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any

import msgspec

import bakenight
from bakenight.core.errors import RecordError
from bakenight.core.messages import Message
from bakenight.core.record import Record
from bakenight.core.state import State
from bakenight.tables import words
from bakenight.tables.errors import Refusal
from bakenight.tables.hall import Hall
from bakenight.tables.seams import JobFailedError

log = logging.getLogger("bakenight")

MAX_MOVES = 2_000
#: From the request, whatever it waits for, within the ten seconds that a review may take.
ANALYSIS_SECONDS = 8.0
#: No review takes all of that, so that one which arrives just behind it is also on time.
_MOST_SECONDS = 5.0
_LEAST_SECONDS = 1.5
_GRACE_SECONDS = 60
_REMEMBERED = 32
_MOST_WAITING = 32
_LONGEST_TEXT = 60
_LONGEST_DETAIL = 400


class Reviews:
    """A whole table opens the same review at once, so each record is worked on only once."""

    def __init__(self, hall: Hall) -> None:
        self._thinker, self._clock = hall.thinker, hall.clock
        self._replays = 0
        self._answers: dict[tuple[str, bytes], asyncio.Future[bytes]] = {}

    async def steps(self, upload: bytes) -> bytes:
        return await self._once("steps", upload, self._replay)

    async def analysis(self, upload: bytes) -> bytes:
        # A record that does not replay is refused here, and never holds up a worker.
        await self.steps(upload)
        return await self._once("analysis", upload, self._analyse)

    async def _once(
        self, part: str, upload: bytes, work: Callable[[bytes], Awaitable[bytes]]
    ) -> bytes:
        key = part, hashlib.sha256(upload).digest()
        job = self._answers.pop(key, None)
        if job is None or (job.done() and (job.cancelled() or job.exception())):
            job = asyncio.ensure_future(work(upload))
        self._answers[key] = job
        if len(self._answers) > _REMEMBERED:
            del self._answers[next(iter(self._answers))]
        return await asyncio.shield(job)

    async def _replay(self, upload: bytes) -> bytes:
        if self._replays >= _MOST_WAITING:
            raise Refusal(503, "busy")
        self._replays += 1
        try:
            return await self._thinker.run("aside", _steps, upload, seconds=_GRACE_SECONDS)
        finally:
            self._replays -= 1

    async def _analyse(self, upload: bytes) -> bytes:
        try:
            due = self._clock.time() + ANALYSIS_SECONDS
            return await self._thinker.run("study", analyse, upload, due, seconds=_GRACE_SECONDS)
        except JobFailedError as failure:
            log.error("A game could not be analysed. %s", failure)
            raise Refusal(503, "busy") from None


def analyse(upload: bytes, due: float) -> bytes:
    """Runs in a worker process, which shares only the wall clock with the server."""
    from bakenight.bots.review import review

    state = bakenight.replay(upload)
    seconds = min(max(due - time.time(), _LEAST_SECONDS), _MOST_SECONDS)
    return msgspec.json.encode(review(state, seconds))


def _steps(upload: bytes) -> bytes:
    try:
        record = Record.from_json(upload)
        if len(record.moves) > MAX_MOVES:
            raise _refusal("too_long", count=len(record.moves), limit=MAX_MOVES)
        final = bakenight.replay(record)
    except RecordError as error:
        raise _refusal("bad_record", detail=str(error)[:_LONGEST_DETAIL]) from None
    game = final.game
    says = {number: _plain(say) for number, say in (record.says or {}).items()}
    return msgspec.json.encode(
        {
            "game": game.id,
            "names": _names(record),
            "says": {
                number: {"text": say, "key": words.suggestion_key(game.id, game.engine.words, say)}
                for number, say in says.items()
                if say
            },
            "over": final.is_over,
            "winners": final.leaders(),
            "steps": _walk(bakenight.replay(record, moves=0), record.moves),
        }
    )


def _walk(state: State, moves: tuple[str, ...]) -> list[dict[str, Any]]:
    """A step for each position. Its `view` holds only the public fields that have changed."""
    steps = []
    before: dict[str, Any] = {}
    for move in (None, *moves):
        if move is not None:
            state.play(move)
        public = state.view(None).to_dict(recent=True)
        events = [event for event in public.pop("events") if event["move"] == state.move_count]
        steps.append(
            {
                "events": events,
                "view": _unlike(public, before),
                "secrets": [_secrets(state, seat, public) for seat in range(state.game.players)],
                "scores": state.scores(),
            }
        )
        before = public
    return steps


def _secrets(state: State, seat: int, public: dict[str, Any]) -> dict[str, Any]:
    own = state.view(seat).to_dict(recent=True)
    del own["events"]
    return _unlike(own, public)


def _unlike(fields: dict[str, Any], other: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if key not in other or other[key] != value}


def _names(record: Record) -> list[str]:
    """Empty for a seat with no name, which the page calls by its number."""
    names: list[str] = []
    for name in map(_plain, record.names or [""] * record.players):
        names.append(name and words.unique_name(name, names))
    return names


def _plain(text: str) -> str:
    """A file's text as a table would have taken it: short, and with no control characters."""
    return words.read_say(text[:_LONGEST_TEXT], _LONGEST_TEXT) or ""


def _refusal(code: str, **params: Any) -> Refusal:
    return Refusal(400, code, Message(f"learn.error.{code}", params))
