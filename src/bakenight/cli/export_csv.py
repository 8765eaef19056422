"""`bakenight export-csv`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from bakenight.cli import _lab
from bakenight.cli._options import Changes, EditionName, GameName


def export_csv(
    game: GameName,
    out: Annotated[
        Path | None, Option(metavar="FILE.csv", help="By default, standard output.")
    ] = None,
    edition: EditionName = None,
    changes: Changes = None,
) -> None:
    """Write an edition's card list or recipe table for a spreadsheet.

    Example: bakenight export-csv frenemy --out recipes.csv
    """
    from bakenight.lab import sheets

    if out:
        _lab.check_target(out, ".csv")
    _lab.write_or_print(out, sheets.export_csv(_lab.load_edition(game, edition, changes)))
