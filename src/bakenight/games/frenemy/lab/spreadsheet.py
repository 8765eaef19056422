"""Frenemy's recipes as a table in a spreadsheet, or its ingredient cards as a list."""

import re
from typing import Any

from bakenight.core.errors import EditionError, quoted, suggestion
from bakenight.core.move import slug
from bakenight.games.frenemy.edition import EDITIONS, FrenemyEdition
from bakenight.games.frenemy.notation import ingredient_name
from bakenight.parts.spreadsheet import COPIES, Grid, Row, Spreadsheet

INGREDIENTS = EDITIONS.standard.ingredient_names
RECIPE_COLUMNS = {
    "cake": ("name", "cake-name", "cake", "cakes", "recipe"),
    "id": ("id", "cake-id", "cake"),
    "type": ("type", "cake-type", "kind"),
    **{name: (name, f"{name}s", f"{name}es", f"{name[:-1]}ies") for name in INGREDIENTS},
}
CARD_COLUMNS = {"card": ("ingredient", "ingredients", "card", "cards", "name"), "copies": COPIES}


def rows(edition: FrenemyEdition) -> list[list[object]]:
    return [
        ["cake", "type", *edition.ingredient_names, "id"],
        *([cake.name, cake.type, *cake.needs, cake.id] for cake in edition.cakes),
    ]


def changes(grid: Grid) -> dict[str, Any]:
    """A recipe table replaces the cakes. A card list sets the ingredients that it names."""
    recipes = grid.table(
        RECIPE_COLUMNS, lambda found: "cake" in found and bool(found & {*INGREDIENTS})
    )
    if recipes is not None:
        return _cakes(grid, recipes)
    cards = grid.table(CARD_COLUMNS, lambda found: found == CARD_COLUMNS.keys())
    if cards is not None:
        return _ingredients(grid, cards)
    raise EditionError(
        f'no row has the headings "cake" and {", ".join(INGREDIENTS)}, '
        'or "ingredient" and "copies".',
        grid.source,
    )


def _cakes(grid: Grid, table: list[Row]) -> dict[str, Any]:
    if table and (missing := [name for name in INGREDIENTS if name not in table[0].cells]):
        # A misspelt heading must not quietly take an ingredient out of every recipe.
        text = f"there is no column headed {quoted(missing[0])}. Add it, even if it stays empty."
        raise EditionError(text, grid.source)
    cakes: dict[str, Any] = {}
    lines: dict[str, int] = {}
    for row in table:
        if grid.is_remark(row, "cake"):
            continue
        name = row.cells["cake"]
        cake_id = slug(row.cells.get("id") or re.sub(r"[^\w\s-]", "", name))
        if not cake_id:
            grid.complain(row, "the cake needs a name with a letter or digit in it, or an id.")
        elif lines.setdefault(cake_id, row.line) != row.line:
            grid.complain(row, f"{quoted(name)} is already on line {lines[cake_id]}.")
        else:
            needs = {ingredient: grid.count(row, ingredient, 0) for ingredient in INGREDIENTS}
            cakes[cake_id] = {"name": name, "type": row.cells.get("type") or None, "needs": needs}
    return {"cakes": cakes} if cakes else {}


def _ingredients(grid: Grid, table: list[Row]) -> dict[str, Any]:
    copies: dict[str, int] = {}
    for row in table:
        name = ingredient_name(INGREDIENTS, row.cells["card"])
        if f"ingredients.{name}" in copies:
            grid.complain(row, f"{quoted(name)} is listed twice.")
        elif name in INGREDIENTS:
            copies[f"ingredients.{name}"] = grid.count(row, "copies")
        elif not grid.is_remark(row, "card"):
            advice = suggestion(name, INGREDIENTS)
            grid.complain(row, f"there is no ingredient called {quoted(name)}. {advice}")
    return copies


SPREADSHEET = Spreadsheet(rows, changes)
