"""Tables on disk. Every method blocks, and all must be called from one thread."""

from __future__ import annotations

import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
from filelock import FileLock, Timeout

from bakenight.server.errors import CannotServe
from bakenight.server.tables import play
from bakenight.server.tables.model import Header, Played, Table

FILE_NAME = "tables.sqlite3"
FORMAT = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE tables (code TEXT PRIMARY KEY, version INTEGER, saved REAL, header TEXT);
CREATE TABLE moves (
    code TEXT, number INTEGER, saved REAL, played TEXT, PRIMARY KEY (code, number)
) WITHOUT ROWID;
CREATE TABLE records (code TEXT, round INTEGER, record TEXT, PRIMARY KEY (code, round));
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_LAST_SAVED = """max(saved, coalesce(
    (SELECT saved FROM moves WHERE moves.code = tables.code ORDER BY number DESC LIMIT 1), 0))"""
_ROWS_PER_STATEMENT = 200


class Change(NamedTuple):
    """The rows that take a stored table from one version to the next."""

    code: str
    version: int
    header: str | None
    #: Moves from this number on are deleted first.
    cut: int | None
    moves: list[tuple[int, str]]
    #: A finished game that the table is moving on from: its round and record.
    retired: tuple[int, str] | None

    @classmethod
    def between(cls, old: Table | None, new: Table) -> Change:
        had = len(old.moves) if old else 0
        retired = None
        if old and old.status == "over" and new.header.timeline != old.header.timeline:
            retired = (old.header.round, play.record(old).to_json())
        return cls(
            new.code,
            new.version,
            None if old and new.header is old.header else _json(new.header),
            len(new.moves) if len(new.moves) < had else None,
            [(number, _json(played)) for number, played in enumerate(new.moves[had:], had)],
            retired,
        )


class Stored(NamedTuple):
    version: int
    header: Header
    moves: tuple[Played, ...]


def _json(value: Header | Played) -> str:
    return msgspec.json.encode(value).decode()


class Store:
    def __init__(self, folder: Path) -> None:
        self._lock = FileLock(folder / "server.lock", thread_local=False)
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._lock.acquire(timeout=0)
            self._db = _open(folder / FILE_NAME)
            self.codes_at_start = [code for (code,) in self._db.execute("SELECT code FROM tables")]
        except Timeout:
            raise CannotServe(
                f"Another Bake Night server is already using {folder}. "
                "Use that one, stop it, or give this one its own folder with --data."
            ) from None
        except (OSError, sqlite3.Error) as error:
            self._lock.release()
            raise CannotServe(
                f"Cannot keep tables in {folder}: {error}. Nothing there was changed. "
                "Mend it or restore a backup, or choose another folder with --data."
            ) from None

    def close(self) -> None:
        self._db.close()
        self._lock.release()

    def save(self, changes: Sequence[Change], now: float) -> None:
        """Commits all of `changes` or none."""
        with self._db:
            for change in changes:
                if change.cut is not None:
                    self._db.execute(
                        "DELETE FROM moves WHERE code = ? AND number >= ?",
                        (change.code, change.cut),
                    )
            self._put("records", [(c.code, *c.retired) for c in changes if c.retired])
            self._put("tables", [(c.code, c.version, now, c.header) for c in changes if c.header])
            self._put("moves", [(c.code, n, now, move) for c in changes for n, move in c.moves])

    def _put(self, name: str, rows: Sequence[tuple[object, ...]]) -> None:
        # One statement for many rows: after each, this thread waits its turn for the interpreter.
        for start in range(0, len(rows), _ROWS_PER_STATEMENT):
            some = rows[start : start + _ROWS_PER_STATEMENT]
            slots = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
            values = [value for row in some for value in row]
            self._db.execute(f"INSERT OR REPLACE INTO {name} VALUES {slots}", values)

    def load(self, code: str) -> Stored | None:
        """Raises `ValueError` or `sqlite3.Error` if this table's rows are damaged."""
        query = "SELECT version, header FROM tables WHERE code = ?"
        row = self._db.execute(query, (code,)).fetchone()
        if row is None:
            return None
        query = "SELECT number, played FROM moves WHERE code = ? ORDER BY number"
        rows = self._db.execute(query, (code,)).fetchall()
        if [number for number, _ in rows] != list(range(len(rows))):
            raise ValueError("some of its moves are missing")
        moves = tuple(msgspec.json.decode(str(played), type=Played) for _, played in rows)
        version = max(msgspec.convert(row[0], int), moves[-1].version if moves else 0)
        return Stored(version, msgspec.json.decode(str(row[1]), type=Header), moves)

    def record(self, code: str, round_: int) -> str | None:
        query = "SELECT record FROM records WHERE code = ? AND round = ?"
        row = self._db.execute(query, (code, round_)).fetchone()
        return None if row is None else str(row[0])

    def saved_between(self, start: float, end: float) -> list[str]:
        query = f"SELECT code FROM tables WHERE {_LAST_SAVED} BETWEEN ? AND ?"
        return [code for (code,) in self._db.execute(query, (start, end))]

    def delete(self, code: str) -> None:
        with self._db:
            for name in ("tables", "moves", "records"):
                self._db.execute(f"DELETE FROM {name} WHERE code = ?", (code,))


def _open(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, check_same_thread=False, timeout=2)
    try:
        (found,) = db.execute("PRAGMA user_version").fetchone()
        if found > FORMAT:
            raise sqlite3.DatabaseError(f"{path.name} was written by a newer Bake Night")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        # On macOS a plain fsync stops at the drive's cache.
        db.execute("PRAGMA fullfsync = ON")
        if found == 0:
            db.executescript(_SCHEMA)
    except sqlite3.Error:
        db.close()
        raise
    return db
