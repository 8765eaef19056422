"""Moves an edition's cards to and from CSV. It needs no extra."""

from bakenight.core.edition.edition import Edition
from bakenight.core.errors import EditionError
from bakenight.games import GAMES
from bakenight.parts.spreadsheet import Grid, Spreadsheet, to_csv


def export_csv(edition: Edition) -> bytes:
    return to_csv(GAMES[edition.game].of().part(Spreadsheet).rows(edition))


def import_csv(
    base: Edition, data: bytes, source: str = "", encoding: str | None = None
) -> tuple[Edition, list[str]]:
    """`base` with the file's cards or recipes, and notes on how the file was understood."""
    grid = Grid(data, source, encoding)
    changes = GAMES[base.game].of().part(Spreadsheet).changes(grid)
    grid.finish()
    if not changes:
        raise EditionError("there is nothing under the headings.", source)
    try:
        return base.changed(changes), grid.notes
    except EditionError as error:
        raise EditionError(error.problems, source) from None
