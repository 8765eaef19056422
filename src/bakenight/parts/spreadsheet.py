"""Finds a game's tables of cards in a spreadsheet, and says what it left out."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from bakenight.core.edition.fields import MAX_PROBLEMS, not_whole, whole
from bakenight.core.errors import EditionError, Problem, quoted
from bakenight.core.move import slug
from bakenight.core.workbook import Sheet

MAX_ROWS = 2_000
# A bare "number" comes last, since it often only numbers the rows.
COPIES = ("copies", "count", "quantity", "qty", "amount", "how-many", "number-of-cards", "number")

_DECIMAL_ZEROS = re.compile(r"[.,]0{1,2}$")
_TOTALS = ("total", "totals", "sum", "subtotal", "grand-total")
_NONE = ("", "-", "–", "—")
_MOST_NAMED = 8
_FEWEST_NUMBERED = 4

Cells = list[list[object]]
EditionData = dict[str, Any]


class Layout(NamedTuple):
    """A kind of table. `columns` gives each column's possible headings, best first."""

    name: str
    columns: Mapping[str, Sequence[str]]
    # Whether a row with these columns is its heading row.
    is_enough: Callable[[set[str]], bool]

    def places(self, headings: Mapping[int, str]) -> dict[str, int] | None:
        first = {heading: place for place, heading in reversed(list(headings.items()))}
        places: dict[str, int] = {}
        for column, choices in self.columns.items():
            found = (first[choice] for choice in choices if choice in first)
            if (place := next((p for p in found if p not in places.values()), None)) is not None:
                places[column] = place
        return places if self.is_enough(set(places)) else None


class Spreadsheet(NamedTuple):
    """What a game supplies. Editions come and go as `Edition.spelt_out` has them."""

    # Each table by its title, headings first.
    tables: Callable[[EditionData], dict[str, Cells]]
    layouts: Callable[[EditionData], Sequence[Layout]]
    # The keys of the edition that the grid replaces.
    changes: Callable[["Grid", EditionData], EditionData]
    # The headings to look for, in words.
    expected: str


class Row(NamedTuple):
    where: str
    # By column. One that its table lacks is left out.
    cells: dict[str, str]
    # The subheading that it stands under, if any.
    section: str


class _Table(NamedTuple):
    layout: Layout
    places: dict[str, int]
    rows: list[Row]


def headings_of(cells: Sequence[str]) -> dict[int, str]:
    return {place: slug(cell.strip(":*# ")) for place, cell in enumerate(cells) if cell}


def table_of(columns: Sequence[str], optional: Sequence[str], entries: list[EditionData]) -> Cells:
    """Headings and rows. An optional column is there only if some entry fills it."""
    kept = [*columns, *(name for name in optional if any(name in entry for entry in entries))]
    return [[*kept], *([entry.get(name) for name in kept] for entry in entries)]


class Grid:
    """Faults are gathered by line, and raised together by `finish`."""

    def __init__(self, sheets: Sequence[Sheet], source: str = "") -> None:
        if sum(len(sheet.rows) for sheet in sheets) > MAX_ROWS + 1:
            raise EditionError(f"the table is over the limit of {MAX_ROWS:,} rows.", source)
        self.sheets, self.source = sheets, source
        self.problems: list[Problem] = []
        self.found_headings = False
        self._noted: dict[str, list[str]] = defaultdict(list)

    def read(self, layouts: Sequence[Layout]) -> dict[str, list[Row]]:
        """The rows of every table, by the name of its layout. Tables may lie anywhere."""
        rows: dict[str, list[Row]] = {layout.name: [] for layout in layouts}
        for sheet in self.sheets:
            for table in self._tables(sheet, layouts):
                self.found_headings = True
                self._check_numbering(table)
                rows[table.layout.name] += table.rows
        return rows

    def peek(self, layouts: Sequence[Layout]) -> dict[str, list[Row]]:
        """The same, with nothing noted."""
        return Grid(self.sheets, self.source).read(layouts)

    def count(self, row: Row, column: str, blank: int | None = None) -> int:
        text = row.cells.get(column, "")
        number = blank if text in _NONE else whole(_DECIMAL_ZEROS.sub("", text))
        heading = column.rpartition(".")[2]
        if number is None:
            self.complain(row, f"{heading} {not_whole(text)}")
        elif number < 0:
            self.complain(row, f"{heading} should be a whole number from 0 up, not {quoted(text)}.")
        return max(number or 0, 0)

    def extras(self, row: Row, texts: Sequence[str], numbers: Sequence[str] = ()) -> EditionData:
        """The optional columns that the row fills."""
        filled = {column for column, cell in row.cells.items() if cell not in _NONE}
        return {column: row.cells[column] for column in texts if column in filled} | {
            column: self.count(row, column) for column in numbers if column in filled
        }

    def is_remark(self, row: Row, name: str) -> bool:
        """Whether a row is a subheading, a footnote or a row of units. It is noted if so."""
        others = "".join(cell for column, cell in row.cells.items() if column != name)
        if others and (row.cells[name] or re.search(r"\d", others)):
            return False
        self.note(
            "Left out, having no counts", f"{row.where} ({quoted(row.cells[name] or others)})"
        )
        return True

    def note(self, what: str, where: str) -> None:
        if where not in self._noted[what]:
            self._noted[what].append(where)

    def notes(self) -> list[str]:
        """What the reader should know about how the file was understood."""
        return [
            f"{what}: {', '.join(places[:_MOST_NAMED])}"
            + (f" and {more} more." if (more := len(places[_MOST_NAMED:])) else ".")
            for what, places in self._noted.items()
        ]

    def complain(self, row: Row, text: str) -> None:
        self.problems.append(Problem(row.where, text))

    def finish(self) -> None:
        if self.problems:
            raise EditionError(self.problems[:MAX_PROBLEMS], self.source)

    def _tables(self, sheet: Sheet, layouts: Sequence[Layout]) -> list[_Table]:
        tables: list[_Table] = []
        here: list[_Table] = []
        headings: list[str] = []
        section = ""
        for line, cells in sheet.rows:
            where = f"row {line} of {quoted(sheet.name)}" if sheet.name else f"line {line}"
            filled = [cell for cell in cells if cell]
            is_data = here and any(whole(cell) is not None for cell in filled)
            if not is_data and (begun := self._begin(cells, layouts)):
                tables += begun
                here, headings, section = begun, cells, ""
            elif not here:
                if not filled[0].lower().startswith("sep="):
                    self.note("Left out, being under no known headings", where)
            elif not sheet.name and any(cells[len(headings) :]):
                # In CSV this is how 1,000 or a name with a comma shows, and it shifts the cells.
                self.problems.append(Problem(where, "has more cells than there are headings."))
            else:
                if len(filled) == 1 and whole(filled[0]) is None:
                    section = filled[0]
                self._take(Row(where, {}, section), cells, headings, here)
        return tables

    def _take(self, blank: Row, cells: list[str], headings: list[str], here: list[_Table]) -> None:
        used = {place for table in here for place in table.places.values()}
        for place, cell in enumerate(cells):
            if cell and place not in used:
                heading = "".join(headings[place : place + 1])
                self.note(
                    "These columns were not used",
                    quoted(heading) if heading else f"column {place + 1}",
                )
        for table in here:
            own = {name: "".join(cells[at : at + 1]) for name, at in table.places.items()}
            first = next(filter(None, cells if len(here) == 1 else own.values()), "")
            # A card may be called Total, but only a card has an id.
            if slug(first.rstrip(":")) in _TOTALS and not own.get("id"):
                self.note("Left out as a total", blank.where)
            elif any(own.values()):
                table.rows.append(blank._replace(cells=own))

    def _begin(self, cells: list[str], layouts: Sequence[Layout]) -> list[_Table]:
        """The tables that a row heads: several, if empty columns part them."""
        headings = headings_of(cells)
        runs = groupby(range(len(cells)), key=headings.__contains__)
        blocks = [{place: headings[place] for place in run} for filled, run in runs if filled]
        apart = [block for block in blocks if any(layout.places(block) for layout in layouts)]
        return list(self._headed(apart if len(apart) > 1 else [headings], cells, layouts))

    def _headed(
        self, blocks: list[dict[int, str]], cells: list[str], layouts: Sequence[Layout]
    ) -> Iterator[_Table]:
        for block in blocks:
            for layout in layouts:
                if places := layout.places(block):
                    for place in places.values():
                        if list(block.values()).count(block[place]) > 1:
                            text = f"two columns are headed {quoted(cells[place])}."
                            raise EditionError(text, self.source)
                    yield _Table(layout, places, [])
                    break

    def _check_numbering(self, table: _Table) -> None:
        copies = [row.cells.get("copies") for row in table.rows]
        if len(copies) >= _FEWEST_NUMBERED and copies == [str(n + 1) for n in range(len(copies))]:
            what = "Copies run 1, 2, 3 and so on, so check that they are not row numbers"
            self.note(what, f"from {table.rows[0].where}")
