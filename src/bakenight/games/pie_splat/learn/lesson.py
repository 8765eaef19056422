"""The guided first game."""

from pathlib import Path

from bakenight.parts.lesson import Lesson

LESSON = Lesson.read(Path(__file__).with_name("lesson.toml"))
