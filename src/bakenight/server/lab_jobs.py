"""What the lab's processes run. The lab is imported there, so the server itself never loads it."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from bakenight.core.errors import EditionError


def call(module: str, function: str, *args: Any) -> Any:
    """A function of the lab. Bad input is returned as its error, since it is no failure."""
    try:
        return getattr(import_module(module), function)(*args)
    except EditionError as error:
        return error
    except ValueError as error:
        return EditionError(str(error))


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
