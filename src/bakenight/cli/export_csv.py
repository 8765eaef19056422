"""`bakenight export-csv`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from bakenight.cli import _lab
from bakenight.cli._options import Changes, EditionName, GameName


def export_csv(
    game: GameName,
    out: Annotated[
        Path | None,
        Option(metavar="FILE", help="A .csv or .xlsx file. By default, standard output."),
    ] = None,
    edition: EditionName = None,
    changes: Changes = None,
) -> None:
    """Write an edition's cards for a spreadsheet, as CSV or .xlsx.

    Example: bakenight export-csv frenemy --out recipes.csv
    """
    from bakenight.lab import sheets

    if out:
        _lab.check_target(out, ".csv", ".xlsx")
    export = sheets.export_xlsx if out and out.suffix.lower() == ".xlsx" else sheets.export_csv
    chosen = _lab.load_edition(game, edition, changes)
    _lab.write_or_print(out, export(chosen))
    if chosen.album.pictures:
        _lab.say("A sheet holds only the names of own pictures. Import it with the same --edition.")
