"""`--records`: the games that people have played."""

from collections.abc import Iterator
from pathlib import Path

from bakenight.core.errors import RecordError
from bakenight.core.record import Record
from bakenight.games.loading import read_record
from bakenight.server.storage.database import FILE_NAME
from bakenight.server.storage.finished import finished_games


def records_in(path: Path) -> Iterator[Record | ValueError]:
    """From a file, or from every record and server's database in a folder and those within it."""
    if not path.exists():
        raise ValueError(f"--records: there is no file or folder called {path}.")
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        if file.name == FILE_NAME or (file == path and file.suffix == ".sqlite3"):
            yield from finished_games(file)
        elif file == path or (file.suffix.lower() == ".json" and not file.name.startswith(".")):
            try:
                yield read_record(file)
            except RecordError as error:
                yield error
