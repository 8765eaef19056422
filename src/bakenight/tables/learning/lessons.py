"""Guided first games. Each is the lesson.toml in its game's folder, played out on the engine."""

from __future__ import annotations

from typing import Any

from bakenight.core.game import Game
from bakenight.parts.lesson import Lesson
from bakenight.tables.staging import frame


def lesson_of(kind: type[Game]) -> Lesson | None:
    return kind.of().part(Lesson) if kind.has(Lesson) else None


def play_out(kind: type[Game], lesson: Lesson) -> dict[str, Any]:
    """The learner's frame after every move, and the frame at which each step is said."""
    game = kind.of(lesson.players, kind.editions.shipped("standard").changed(lesson.changes))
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
