"""What the lab's process runs. The lab is imported there, so the server itself never loads it."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from typing import Any


def load(module: str) -> None:
    import_module(module)


def printout(data: Mapping[str, Any], options: Mapping[str, Any]) -> tuple[bytes, str]:
    """The PDF, and the characters that no font has."""
    from bakenight.games import GAMES
    from bakenight.games.loading import edition_in
    from bakenight.lab.print import print_and_play

    edition = edition_in(data)
    kind = GAMES[edition.game]
    printed = print_and_play(kind.of(kind.min_players, edition), **options)
    return printed.pdf, "".join(printed.missing_glyphs)
