"""`bakenight backup`."""

from pathlib import Path
from typing import Annotated

from typer import Option


def backup(
    out: Annotated[
        Path | None, Option(help="A new zip file. By default it is named for the date and time.")
    ] = None,
    data: Annotated[
        Path | None, Option(help="Where tables are kept. By default, your own data folder.")
    ] = None,
) -> None:
    """Copy every table and class to a zip file, even while they are being played.

    Example: bakenight backup --out monday.zip
    """
    import time

    from bakenight.server import folder

    home = folder.chosen(data)
    out = (out or Path(time.strftime("bakenight-%Y-%m-%d-%H%M%S.zip"))).expanduser()
    for name in folder.back_up(home, out):
        print(f"Part of {name} is damaged, and was copied as it is. Keep your older backups too.")
    print(f"Backed up {home} to {out}.")
    print("To restore: stop the server, move that folder aside, and unzip this in its place.")
