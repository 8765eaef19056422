"""A phone beside the real cards: people note what happened, and the rules say what comes of it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec import Struct

from bakenight.core.state import State


class Tally(NamedTuple):
    #: JSON-ready, for the game's own page.
    facts: dict[str, Any]
    #: Once the game is over, a position with its scores.
    ending: State | None = None


class Companion(Struct, frozen=True):
    # What the page offers to be tapped, JSON-ready.
    kit: Callable[[], dict[str, Any]]
    # The Struct of all that has been noted so far.
    notes: type[Any]
    # Raises `IllegalMove` for notes that cannot be right.
    tally: Callable[[Any], Tally]
