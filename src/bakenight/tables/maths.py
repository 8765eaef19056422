"""Arithmetic practice: who sees previews, checking a typed total, and the working."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from bakenight.core.messages import Message
from bakenight.tables.model import Maths, Sum, Table, Try

TRIES = 2
_LONGEST_CHAIN = 5


def setting(table: Table, seat: int) -> Maths:
    settings = table.header.settings
    own = table.header.seats[seat].maths
    return settings.maths if settings.maths_locked or own is None else own


def tries_at(table: Table, seat: int, asked: Sum) -> list[Try]:
    """This player's tries at a sum in the present position, the first first."""
    now = takewhile(lambda tried: tried.position == table.position, reversed(table.tries))
    player = table.seat(seat).id
    return [tried for tried in now if tried.player == player and tried.sum == asked][::-1]


def note_try(table: Table, seat: int, move: str, asked: Sum, answer: int) -> Table:
    """Keeps a typed total, unless the player has already found or been shown the right one."""
    earlier, player = tries_at(table, seat, asked), table.seat(seat)
    if len(earlier) == TRIES or any(tried.right for tried in earlier):
        return table
    problem = (asked.op, asked.before, asked.value, asked.result)
    tried = Try(player.id, player.tag, table.position, move, *problem, answer, len(earlier) + 1)
    return replace(table, tries=(*table.tries, tried))


def new_tries(old: Table | None, new: Table) -> tuple[Try, ...]:
    """Those that one change added."""
    return new.tries[len(old.tries) if old else 0 :]


def verdict(table: Table, seat: int, asked: Sum, answer: int) -> dict[str, Any]:
    """What to tell a player about the `answer` that has just been noted."""
    misses = sum(not tried.right for tried in tries_at(table, seat, asked))
    return marked(asked, answer == asked.result, misses)


def marked(asked: Sum, correct: bool, misses: int) -> dict[str, Any]:
    explain = not correct and misses >= TRIES
    return {
        "correct": correct,
        "tries": max(misses + correct, 1),
        "result": asked.result if correct or explain else None,
        "working": [step.to_dict() for step in working(asked)] if explain else None,
    }


def tally(table: Table, seat: int) -> dict[str, list[dict[str, Any]]]:
    """Every sum tried by the player who is in this seat, by operation."""
    player, deal = table.seat(seat).id, table.header.deal
    tries = table.tries[deal.handed_over.get(player, 0) if deal else 0 :]
    last = {(tried.position, tried.sum): tried for tried in tries if tried.player == player}
    sums: dict[str, list[dict[str, Any]]] = {}
    for tried in last.values():
        sums.setdefault(tried.op, []).append(
            {
                "before": tried.before,
                "value": tried.value,
                "result": tried.result,
                "tries": tried.number,
                "correct": tried.right,
            }
        )
    return sums


def working(problem: Sum) -> list[Message]:
    """The sum in the small steps that a child is taught, ending with the whole of it."""
    before, value, result = problem.before, problem.value, problem.result
    steps: Iterator[Message]
    if problem.op in ("add", "subtract"):
        steps = _by_way_of_ten(problem.op, before, value)
    elif problem.op == "multiply":
        steps = _multiplying(before, value)
    else:
        steps = iter([_step("undo_multiply", result, value, before)])
    return [*steps, _step(f"so_{problem.op}", before, value, result)]


def _step(kind: str, a: int | str, b: int, result: int) -> Message:
    return Message(f"server.working.{kind}", {"a": a, "b": b, "result": result})


def _by_way_of_ten(op: str, before: int, value: int) -> Iterator[Message]:
    sign = 1 if op == "add" else -1
    tens, ones = value - value % 10, value % 10
    to_ten = (-sign * before) % 10
    parts = [tens, to_ten, ones - to_ten] if 0 < to_ten < ones else [tens, ones]
    parts = [part for part in parts if part]
    if len(parts) > 1:
        for part in parts:
            yield _step(op, before, part, before + sign * part)
            before += sign * part
    elif ones:
        counted = ", ".join(str(before + sign * n) for n in range(1, ones + 1))
        yield Message(f"server.working.count_{op}", {"a": before, "b": ones, "numbers": counted})
    elif tens:
        yield Message("server.working.tens", {"b": tens})


def _multiplying(before: int, value: int) -> Iterator[Message]:
    tens, ones = before - before % 10, before % 10
    if before == 0 or value == 0:
        yield Message("server.working.times_zero", {})
    elif tens and ones:
        yield _step("multiply", tens, value, tens * value)
        yield _step("multiply", ones, value, ones * value)
        yield _step("add", tens * value, ones * value, before * value)
    elif 1 < value <= _LONGEST_CHAIN:
        yield _step("add", " + ".join([str(before)] * (value - 1)), before, before * value)
    elif value > 1:
        counted = ", ".join(str(before * n) for n in range(1, value + 1))
        yield Message(
            "server.working.count_multiply", {"a": before, "b": value, "numbers": counted}
        )
