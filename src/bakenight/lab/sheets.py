"""Moves an edition's cards to and from a spreadsheet. It needs no extra."""

from bakenight.core.edition.edition import Edition
from bakenight.core.errors import EditionError
from bakenight.core.workbook import UnreadableError, read_workbook, to_csv, to_xlsx
from bakenight.games import GAMES
from bakenight.parts.spreadsheet import Grid, Spreadsheet, headings_of


def export_csv(edition: Edition) -> bytes:
    """One table under another, with an empty row between."""
    tables = _part(edition).tables(edition.spelt_out()).values()
    return to_csv([row for table in tables for row in ([], *table)][1:])


def export_xlsx(edition: Edition) -> bytes:
    return to_xlsx(_part(edition).tables(edition.spelt_out()))


def import_sheet(
    base: Edition, data: bytes, source: str = "", encoding: str | None = None
) -> tuple[Edition, list[str]]:
    """`base` with the cards of a CSV or .xlsx file, and notes on how the file was understood."""
    part, usual = _part(base), base.spelt_out()
    layouts = part.layouts(usual)

    def is_heading(cells: list[str]) -> bool:
        headings = headings_of(cells)
        return any(layout.places(headings) for layout in layouts)

    try:
        book = read_workbook(data, encoding, is_heading)
    except UnreadableError as error:
        raise EditionError(str(error), source) from None
    grid = Grid(book.sheets, source)
    changes = part.changes(grid, usual)
    if not grid.found_headings:
        raise EditionError(f"no row has the headings {part.expected}.", source)
    grid.finish()
    if not changes:
        raise EditionError("there is nothing under the headings.", source)
    made = GAMES[base.game].editions.read(usual | changes, source).with_album(base.album)
    return made, book.notes + grid.notes() + picture_notes(made)


def picture_notes(edition: Edition) -> list[str]:
    return [f"{caution.key}: {caution.text}" for caution in edition.picture_cautions()]


def _part(edition: Edition) -> Spreadsheet:
    return GAMES[edition.game].of().part(Spreadsheet)
