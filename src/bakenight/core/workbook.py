"""Rows of text from a CSV or .xlsx file as people save it, and files that are safe to open."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from bakenight.core.edition.text import Decoded, EncodingError, decoded, plain_lines
from bakenight.core.errors import quoted

MAX_SHEET_BYTES = 250_000
# A small .xlsx can unpack to gigabytes, or name a cell a million rows down.
MAX_UNPACKED_BYTES = 4_000_000
MAX_CELLS = 1_200_000
# On a tie the first wins, since names and decimals hold commas.
DELIMITERS = "\t;,|"

_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")
_AS_TEXT = re.compile(r'="(.*)"')
_INVISIBLE = str.maketrans(dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\x1a\0"))

Rows = Iterable[Sequence[object]]
Reason = Literal["too_large", "encoding", "quote", "old_workbook", "damaged"]


class UnreadableError(ValueError):
    """Its words follow the file's name."""

    def __init__(self, reason: Reason, text: str) -> None:
        super().__init__(reason, text)
        self.reason = reason

    def __str__(self) -> str:
        return str(self.args[1])


class Row(NamedTuple):
    line: int
    cells: list[str]


class Sheet(NamedTuple):
    """A CSV file is one sheet with no name. Empty rows are left out, and rows differ in length."""

    name: str
    rows: list[Row]


class Workbook(NamedTuple):
    sheets: list[Sheet]
    # What the reader should know about how the file was understood.
    notes: list[str]


def read_workbook(
    data: bytes,
    encoding: str | None = None,
    looks_right: Callable[[list[str]], bool] = lambda cells: len(cells) > 1,
) -> Workbook:
    """CSV is cut at the delimiter that makes the most rows look right."""
    if len(data) > MAX_SHEET_BYTES:
        raise UnreadableError(
            "too_large", f"the file is over the limit of {MAX_SHEET_BYTES:,} bytes."
        )
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        text = "this is an old or locked workbook. Save it as .xlsx or CSV, with no password."
        raise UnreadableError("old_workbook", text)
    if data.startswith(b"PK\x03\x04"):
        return Workbook(_xlsx_sheets(data), [])
    text, notes = _text(data, encoding)
    lines = io.StringIO(text).readlines()
    cuts = {delimiter: list(_records(lines, delimiter)) for delimiter in DELIMITERS}
    delimiter = max(cuts, key=lambda cut: sum(looks_right(row.cells) for row, _ in cuts[cut]))
    for row, last in cuts[delimiter]:
        if last > row.line:
            notes += _run_on(lines[row.line - 1 : last], row.line, delimiter)
    return Workbook([Sheet("", [row for row, _ in cuts[delimiter]])], notes)


def _text(data: bytes, encoding: str | None) -> Decoded:
    try:
        return Decoded(plain_lines(data.decode(encoding)), []) if encoding else decoded(data)
    except EncodingError as error:
        raise UnreadableError("encoding", str(error)) from None
    except (LookupError, UnicodeError):
        text = f"the file cannot be read in the encoding {quoted(encoding)}."
        raise UnreadableError("encoding", text) from None


def _records(lines: list[str], delimiter: str) -> Iterator[tuple[Row, int]]:
    """Each row, with the line on which it ends."""
    reader, first = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1
    try:
        for cells in reader:
            if any(tidied := [_unmarked(_tidy(cell)) for cell in cells]):
                yield Row(first, tidied), reader.line_num
            first = reader.line_num + 1
    except csv.Error as error:
        raise UnreadableError("damaged", f"line {first} is not CSV: {error}.") from None


def _run_on(lines: list[str], first: int, delimiter: str) -> list[str]:
    """A quoted cell may hold several lines, but a stray quote swallows the rows below it."""
    try:
        list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        text = f'line {first} opens a quote (") and does not close it. Close it or take it out.'
        raise UnreadableError("quote", text) from None
    if lines[1].count(delimiter) < max(lines[0].count(delimiter), 1):
        return []
    return [f'Quotes (") make one row of lines {first} to {first + len(lines) - 1}.']


def _xlsx_sheets(data: bytes) -> list[Sheet]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                text = f"the workbook unpacks to over the limit of {MAX_UNPACKED_BYTES:,} bytes."
                raise UnreadableError("too_large", text)
        # openpyxl warns of styles and extensions that it skips, and none of them holds a value.
        with warnings.catch_warnings(action="ignore"):
            results, formulas = (
                load_workbook(io.BytesIO(data), read_only=True, data_only=worked_out).worksheets
                for worked_out in (True, False)
            )
            return list(_worked_out(results, formulas))
    except UnreadableError:
        raise
    except Exception:  # Damage shows as zip, XML, key, type and value errors alike.
        text = "this is not an .xlsx workbook, or it is damaged. Save it again as .xlsx or CSV."
        raise UnreadableError("damaged", text) from None


def _worked_out(results: Sequence[Any], formulas: Sequence[Any]) -> Iterator[Sheet]:
    """A formula gives its result. One that was never worked out gives itself, not a blank."""
    cells_seen = 0
    for pair in zip(results, formulas, strict=True):
        for sheet in pair:
            # Some programs write a wrong size, and rows beyond it would be dropped.
            sheet.reset_dimensions()
        found, typed = (sheet.iter_rows() for sheet in pair)
        rows = []
        for line, both in enumerate(zip(found, typed, strict=True), 1):
            cells_seen += 1 + len(both[0])
            if cells_seen > MAX_CELLS:
                text = f"the workbook is over the limit of {MAX_CELLS:,} cells."
                raise UnreadableError("too_large", text)
            if any(cells := [_cell_text(*cell) for cell in zip(*both, strict=True)]):
                rows.append(Row(line, cells))
        yield Sheet(_tidy(pair[0].title), rows)


def _cell_text(found: Any, typed: Any) -> str:
    # A formula whose result is empty text has that type and no value.
    value = typed.value if found.value is None and found.data_type == "n" else found.value
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else _tidy(str(value))


def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell.translate(_INVISIBLE)).split())


def _unmarked(cell: str) -> str:
    """Without the marks that keep a spreadsheet from reading it as a formula."""
    if text := _AS_TEXT.fullmatch(cell):
        return text[1]
    return cell[1:] if cell[:1] == "'" and _needs_mark(cell[1:]) else cell


def _needs_mark(text: str) -> bool:
    return text.lstrip("' ").startswith(_FORMULA_SIGNS)


def to_csv(rows: Rows) -> bytes:
    """With the mark that tells Excel it is UTF-8, and with no text that reads as a formula."""
    out = io.StringIO()
    csv.writer(out).writerows(
        [f"'{cell}" if isinstance(cell, str) and _needs_mark(cell) else cell for cell in row]
        for row in rows
    )
    return out.getvalue().encode("utf-8-sig")


def to_xlsx(sheets: Mapping[str, Rows]) -> bytes:
    """A sheet for each title, whose first row is its headings. Text stays text."""
    import openpyxl
    from openpyxl.styles import Font

    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(list(row))
        for column in sheet.iter_cols():
            for cell in column:
                if isinstance(cell.value, str):
                    cell.data_type, cell.quotePrefix = "s", _needs_mark(cell.value)
            column[0].font = Font(bold=True)
            longest = max(len(str(cell.value or "")) for cell in column)
            sheet.column_dimensions[column[0].column_letter].width = min(longest + 3, 40)
        sheet.freeze_panes = "A2"
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
