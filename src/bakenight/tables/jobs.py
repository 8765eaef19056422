"""What a thinker runs. A bot's job is given a view, and nothing else of the table."""

from __future__ import annotations

import time
from functools import lru_cache
from importlib import import_module
from typing import Any

import bakenight
from bakenight.bots import coach, plugins
from bakenight.core.errors import EditionError
from bakenight.core.view import View

# More than the default: at a table it is the time that runs out.
_SIMULATIONS = 50_000


def choose(view: View, level: str, seed: int, seconds: float) -> tuple[str, float]:
    """A built-in bot's move, and the seconds that it took."""
    began = time.monotonic()
    move = bakenight.bot(level, seed=seed, simulations=_SIMULATIONS, seconds=seconds).choose(view)
    return str(move), time.monotonic() - began


def hint(view: View, seconds: float) -> dict[str, Any]:
    advice = coach.hint(view, seconds=seconds)
    return {
        "move": str(advice.move),
        "text": advice.text.to_dict(),
        "reason": advice.reason.to_dict(),
    }


def ask_guest(view: View, source: str, seed: int) -> tuple[str, float]:
    """The move of an operator's own bot, and the seconds that it took."""
    began = time.monotonic()
    return str(_guest(source, seed).choose(view)), time.monotonic() - began


@lru_cache(maxsize=256)
def _guest(source: str, seed: int) -> Any:
    """A seat keeps its seed for a whole game, and so its bot, which may remember things."""
    return plugins.load_bot(source, seed)


def in_lab(module: str, function: str, args: tuple[Any, ...]) -> Any:
    """A function of the lab, imported only here. Bad input is returned, since it is no failure."""
    try:
        return getattr(import_module(module), function)(*args)
    except EditionError as error:
        return error
    except ValueError as error:
        return EditionError(str(error))
