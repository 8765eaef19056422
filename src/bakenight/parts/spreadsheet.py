"""A card list or recipe table as spreadsheets really save it, and as they can safely open it."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from bakenight.core.edition.fields import MAX_PROBLEMS, whole
from bakenight.core.edition.text import decode
from bakenight.core.errors import EditionError, Problem, quoted
from bakenight.core.move import slug

MAX_SHEET_BYTES = 250_000
MAX_ROWS = 2_000
DELIMITERS = ",;\t|"
COPIES = ("copies", "count", "quantity", "qty", "amount", "number", "how-many", "number-of-cards")

_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")
_AS_TEXT = re.compile(r'="(.*)"')
_INVISIBLE = str.maketrans(dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\x1a\0"))
_DECIMAL_ZEROS = re.compile(r"[.,]0{1,2}$")
_TOTALS = ("total", "totals", "sum", "subtotal", "grand-total")
_NONE = ("", "-", "–", "—")


class Spreadsheet(NamedTuple):
    """What a game supplies: an edition's rows, and the changes to an edition that a grid makes."""

    rows: Callable[[Any], list[list[object]]]
    changes: Callable[["Grid"], dict[str, Any]]


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


class Grid:
    """The text of a CSV file. Faults are gathered by line, and raised together by `finish`."""

    def __init__(self, data: bytes, source: str = "", encoding: str | None = None) -> None:
        self.source = source
        self.problems: list[Problem] = []
        # What the reader should know about how the file was understood.
        self.notes: list[str] = []
        if len(data) > MAX_SHEET_BYTES:
            raise EditionError(f"the file is over the limit of {MAX_SHEET_BYTES:,} bytes.", source)
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise EditionError("this is a workbook. Save the sheet as CSV first.", source)
        self._text = self._decoded(data, encoding)

    def table(
        self, columns: Mapping[str, Sequence[str]], needed: Callable[[set[str]], bool]
    ) -> list[Row] | None:
        """The rows under the first line whose headings are what is `needed`, if there is one.

        `columns` gives each column's possible headings, best first.
        """
        for delimiter in DELIMITERS:
            lines = self._lines(delimiter)
            for _, cells in lines:
                headings = [slug(cell.strip(":*# ")) for cell in cells]
                places = _places(headings, columns)
                if needed(set(places)):
                    self._check_headings(cells, headings, places)
                    return list(self._rows(lines, places, headings))
        return None

    def count(self, row: Row, column: str, blank: int | None = None) -> int:
        text = row.cells.get(column, "")
        number = blank if text in _NONE else whole(_DECIMAL_ZEROS.sub("", text))
        if number is None or number < 0 or re.search(r"[.,]\d{3}$", text):
            self.complain(row, f"{column} should be a whole number from 0 up, not {quoted(text)}.")
            return 0
        return number

    def is_remark(self, row: Row, name: str) -> bool:
        """Whether a row is a subheading, a footnote or a row of units. It is noted if so."""
        others = "".join(cell for column, cell in row.cells.items() if column != name)
        if others and (row.cells[name] or re.search(r"\d", others)):
            return False
        text = quoted(row.cells[name] or others)
        self.notes.append(f"Line {row.line} has no counts and was left out: {text}.")
        return True

    def complain(self, row: Row, text: str) -> None:
        self.problems.append(Problem(f"line {row.line}", text))

    def finish(self) -> None:
        if self.problems:
            raise EditionError(self.problems[:MAX_PROBLEMS], self.source)

    def _decoded(self, data: bytes, encoding: str | None) -> str:
        if encoding:
            try:
                return decode(data.decode(encoding).encode())
            except (LookupError, UnicodeError):
                text = f"the file cannot be read in the encoding {quoted(encoding)}."
                raise EditionError(text, self.source) from None
        text = decode(data)
        if b"\0" not in data and data.decode("utf-8", "ignore").encode() != data:
            self.notes.append(
                "The file is not Unicode, so it was read as Windows-1252. "
                "If names look wrong, save it as CSV UTF-8."
            )
        return text

    def _lines(self, delimiter: str) -> Iterator[tuple[int, list[str]]]:
        reader = csv.reader(io.StringIO(self._text), delimiter=delimiter, skipinitialspace=True)
        try:
            for cells in reader:
                if any(tidied := [_plain(cell) for cell in cells]):
                    yield reader.line_num, tidied
        except csv.Error as error:
            raise EditionError(
                f"line {reader.line_num} is not CSV: {error}.", self.source
            ) from None

    def _check_headings(
        self, cells: list[str], headings: list[str], places: dict[str, int]
    ) -> None:
        for place in places.values():
            if headings.count(headings[place]) > 1:
                raise EditionError(f"two columns are headed {quoted(cells[place])}.", self.source)
        others = [cell for place, cell in enumerate(cells) if cell and place not in places.values()]
        if others:
            self.notes.append(f"These columns were not used: {', '.join(map(quoted, others[:8]))}.")

    def _rows(
        self, lines: Iterator[tuple[int, list[str]]], places: dict[str, int], headings: list[str]
    ) -> Iterator[Row]:
        for line, cells in islice(lines, MAX_ROWS):
            row = Row(line, {name: "".join(cells[at : at + 1]) for name, at in places.items()})
            first = next(filter(None, cells))
            is_heading = [slug(cell.strip(":*# ")) for cell in cells] == headings
            if is_heading or slug(first.rstrip(":")) in _TOTALS or not any(row.cells.values()):
                continue
            if any(cells[len(headings) :]):
                self.complain(row, "has more cells than there are headings.")
            else:
                yield row
        if next(lines, None):
            raise EditionError(f"the table is over the limit of {MAX_ROWS:,} rows.", self.source)


def _places(headings: list[str], columns: Mapping[str, Sequence[str]]) -> dict[str, int]:
    places: dict[str, int] = {}
    for name, choices in columns.items():
        found = [headings.index(choice) for choice in choices if choice in headings]
        if free := [place for place in found if place not in places.values()]:
            places[name] = free[0]
    return places


def _plain(cell: str) -> str:
    """A cell without the marks that keep a spreadsheet from reading it as a formula."""
    cell = " ".join(cell.translate(_INVISIBLE).split())
    if text := _AS_TEXT.fullmatch(cell):
        return text[1]
    return cell[1:] if cell[:1] == "'" and _needs_mark(cell[1:]) else cell


def _needs_mark(text: str) -> bool:
    return text.lstrip("' ").startswith(_FORMULA_SIGNS)


def to_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With the mark that tells Excel it is UTF-8, and with no text that reads as a formula."""
    out = io.StringIO()
    csv.writer(out).writerows(
        [f"'{cell}" if isinstance(cell, str) and _needs_mark(cell) else cell for cell in row]
        for row in rows
    )
    return out.getvalue().encode("utf-8-sig")
