"""Pie Splat's cards and pies as a list in a spreadsheet."""

import re
from collections import Counter
from typing import Any

from bakenight.core.errors import EditionError, quoted, suggestion
from bakenight.core.move import tidy
from bakenight.games.pie_splat.codes import MAX_PIES, TRICKS
from bakenight.games.pie_splat.edition import PieEdition
from bakenight.games.pie_splat.notation import card_name, is_number_card
from bakenight.parts.spreadsheet import COPIES, Grid, Spreadsheet

COLUMNS = {"card": ("card", "cards", "card-name", "name"), "copies": COPIES}
# A spreadsheet takes +7 and -5 for sums, so signs are written as words.
WORDS = {"+": "plus", "-": "minus", "*": "times", "/": "divide by"}

_SIGN_FOR = {word: sign for sign, word in WORDS.items()} | {"divided by": "/"}
_IN_WORDS = re.compile(rf"({'|'.join(_SIGN_FOR)}) ?([0-9]+)")
# What a spreadsheet leaves of +7 or -5 that was typed into it.
_WORKED_OUT = re.compile(r"=?([-+]?) ?([0-9]+)(?:[.,]0{1,2})?|\(([0-9]+)\)")
_PIE = re.compile(r"(?:golden )?pie[ :-]*([0-9]{1,9})|([0-9]{1,9})[ -](?:point )?pie")


def rows(edition: PieEdition) -> list[list[object]]:
    cards: list[list[object]] = [
        [name if name in TRICKS else f"{WORDS[name[0]]} {name[1:]}", copies]
        for name, copies in edition.cards
    ]
    pies = Counter(edition.pies).items()
    return [["card", "copies"], *cards, *([f"pie {points}", copies] for points, copies in pies)]


def changes(grid: Grid) -> dict[str, Any]:
    """The listed cards replace the deck, and listed pies the pies."""
    table = grid.table(COLUMNS, lambda found: found == COLUMNS.keys())
    if table is None:
        raise EditionError('no row has the headings "card" and "copies".', grid.source)
    cards: dict[str, int] = {}
    pies: list[int] = []
    lines: dict[str, int] = {}
    for row in table:
        text = tidy(row.cells["card"])
        pie = _PIE.fullmatch(text)
        name = f"pie {int(pie[1] or pie[2])}" if pie else _card(text)
        if not (pie or name in TRICKS or is_number_card(name)):
            if not grid.is_remark(row, "card"):
                advice = suggestion(name, [*TRICKS, "plus 7", "minus 5", "times 2", "pie 20"])
                grid.complain(row, f"there is no card called {quoted(row.cells['card'])}. {advice}")
        elif lines.setdefault(name, row.line) != row.line:
            grid.complain(row, f"{quoted(row.cells['card'])} is already on line {lines[name]}.")
        elif pie:
            pies += [int(pie[1] or pie[2])] * min(grid.count(row, "copies"), MAX_PIES + 1)
        else:
            cards[name] = grid.count(row, "copies")
    has_pies = len(lines) > len(cards)
    return ({"cards": cards} if cards else {}) | ({"pies": pies} if has_pies else {})


def _card(text: str) -> str:
    if words := _IN_WORDS.fullmatch(text):
        return card_name(_SIGN_FOR[words[1]] + words[2])
    if number := _WORKED_OUT.fullmatch(text):
        return card_name(f"-{number[3]}" if number[3] else (number[1] or "+") + number[2])
    return card_name(text)


SPREADSHEET = Spreadsheet(rows, changes)
