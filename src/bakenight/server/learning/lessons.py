"""Guided first games. Each is the lesson.toml in its game's folder, played out on the engine."""

from __future__ import annotations

import inspect
import tomllib
from pathlib import Path
from typing import Any

import msgspec

from bakenight.core.game import Game
from bakenight.server.learning.frames import frame


class Step(msgspec.Struct, forbid_unknown_fields=True):
    #: The end of the catalogue key `learn.lesson.GAME.SAY`.
    say: str
    #: The other seats' moves, made before it is said.
    watch: list[str] = []
    #: The part of the board that it is about.
    point: str | None = None
    #: The move that the learner is then asked for.
    play: str | None = None


class Lesson(msgspec.Struct, forbid_unknown_fields=True):
    players: int
    seat: int
    setup: dict[str, Any]
    steps: list[Step]
    changes: dict[str, Any] = {}


def lesson_of(kind: type[Game]) -> Lesson | None:
    path = Path(inspect.getfile(kind)).with_name("lesson.toml")
    if not path.is_file():
        return None
    return msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8")), Lesson)


def play_out(kind: type[Game], lesson: Lesson) -> dict[str, Any]:
    """The learner's frame after every move, and the frame at which each step is said."""
    game = kind._of(lesson.players, kind._shipped_edition("standard").changed(lesson.changes))
    state = game.new(seed=0, setup=lesson.setup)
    frames, steps = [frame(state, lesson.seat)], []

    def make(move: str) -> str:
        played = state.play(move)
        frames.append(frame(state, lesson.seat))
        return str(played)

    for step in lesson.steps:
        for move in step.watch:
            make(move)
        said = {"key": f"learn.lesson.{game.id}.{step.say}", "frame": state.move_count}
        steps.append({**said, "point": step.point, "play": step.play and make(step.play)})
    return {"frames": frames, "steps": steps}
