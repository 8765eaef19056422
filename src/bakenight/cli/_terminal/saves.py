"""A saved game is its record, with one more key that says which seats were bots."""

import json
import time
from collections.abc import Sequence
from itertools import count
from pathlib import Path

import msgspec
from platformdirs import user_data_path

from bakenight.core.edition.text import decode, read_file
from bakenight.core.errors import RecordError
from bakenight.core.limits import MAX_RECORD_BYTES
from bakenight.core.record import Record
from bakenight.games.loading import read_record, replay

FORMAT = 1


class _Seating(msgspec.Struct):
    format: int
    # A bot's name for each seat, or None for a person.
    bots: list[str | None] = []


def _folder() -> Path:
    return user_data_path("bakenight", appauthor=False) / "saves"


def new_path(game: str) -> Path:
    stem = f"{game}-{time.strftime('%Y%m%d-%H%M%S')}"
    paths = (_folder() / f"{stem}{f'-{n}' if n else ''}.json" for n in count())
    return next(path for path in paths if not path.exists())


def latest_unfinished(game: str | None) -> Path:
    paths = _folder().glob(f"{game or '*'}-*.json")
    for path in sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True):
        try:
            if not replay(read_record(path)).is_over:
                return path
        except RecordError:
            continue
    raise ValueError(f"There is no unfinished game to continue in {_folder()}.")


def to_json(record: Record, bots: Sequence[str | None]) -> str:
    return json.dumps({**record.to_dict(), "terminal": {"format": FORMAT, "bots": list(bots)}})


def write(path: Path, text: str) -> None:
    """The file is always one whole save, whenever the program is stopped."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.tmp")
    try:
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def read(path: Path) -> tuple[Record, list[str | None] | None]:
    """The record, and its bots if the terminal saved it."""
    record = read_record(path)
    noted = json.loads(decode(read_file(path, MAX_RECORD_BYTES))).get("terminal")
    if noted is None:
        return record, None
    try:
        seating = msgspec.convert(noted, _Seating)
    except msgspec.ValidationError as error:
        raise RecordError(f'{path}: its "terminal" key is damaged: {error}.') from None
    if seating.format > FORMAT:
        raise RecordError(f"{path}: it was saved by a newer Bake Night. Upgrade to open it.")
    if len(seating.bots) != record.players:
        raise RecordError(f'{path}: its "terminal" key does not list {record.players} seats.')
    return record, seating.bots
