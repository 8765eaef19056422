"""Moves an edition's cards to and from CSV. It needs no extra."""

from bakenight.core.edition import Edition
from bakenight.core.errors import EditionError
from bakenight.core.spreadsheet import Grid, to_csv
from bakenight.games import GAMES


def export_csv(edition: Edition) -> bytes:
    return to_csv(GAMES[edition.game]._spreadsheet().rows(edition))


def import_csv(
    base: Edition, data: bytes, source: str = "", encoding: str | None = None
) -> tuple[Edition, list[str]]:
    """`base` with the file's cards or recipes, and notes on how the file was understood."""
    grid = Grid(data, source, encoding)
    changes = GAMES[base.game]._spreadsheet().changes(grid)
    grid.finish()
    if not changes:
        raise EditionError("there is nothing under the headings.", source)
    try:
        return base.changed(changes), grid.notes
    except EditionError as error:
        raise EditionError(error.problems, source) from None
