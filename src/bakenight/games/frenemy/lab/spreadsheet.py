"""Frenemy's recipes, ingredients and animals as tables in a spreadsheet."""

import unicodedata
from collections.abc import Collection

from bakenight.core.errors import EditionError, quoted, suggestion
from bakenight.core.move import slug
from bakenight.games.frenemy.edition import EDITIONS
from bakenight.games.frenemy.notation import ingredient_name
from bakenight.parts.spreadsheet import (
    COPIES,
    Cells,
    EditionData,
    Grid,
    Layout,
    Row,
    Spreadsheet,
    table_of,
)

LOOKS = ("name", "picture")
INGREDIENTS = Layout(
    "ingredients",
    {
        "card": ("ingredient", "ingredients", "card", "cards", "name"),
        "copies": COPIES,
        **{column: (column,) for column in LOOKS},
    },
    lambda found: found >= {"card", "copies"},
)
ANIMALS = Layout(
    "animals",
    {
        "animal": ("animal", "animals"),
        **{column: (column,) for column in ("goal", "of", "count", "points", *LOOKS)},
    },
    lambda found: found >= {"animal", "goal"},
)
_RECIPE_COLUMNS = {
    "cake": ("name", "cake-name", "cake", "cakes", "recipe"),
    "id": ("id", "cake-id", "cake"),
    "type": ("type", "cake-type", "kind"),
    "points": ("points",),
    "picture": ("picture",),
}


def _heading(ingredient: str) -> str:
    """An ingredient may be called as another column is."""
    is_taken = any(ingredient in headings for headings in _RECIPE_COLUMNS.values())
    return f"needs-{ingredient}" if is_taken else ingredient


def tables(edition: EditionData) -> dict[str, Cells]:
    names = list(edition["ingredients"])
    cakes = [
        {**cake, "cake": cake["name"], "id": cake_id}
        | {_heading(name): cake["needs"].get(name, 0) for name in names}
        for cake_id, cake in edition["cakes"].items()
    ]
    ingredients = [{"ingredient": name, **card} for name, card in edition["ingredients"].items()]
    animals = [{"animal": name, **card} for name, card in edition["animals"].items() if card]
    recipe = ["cake", "type", *map(_heading, names), "id"]
    return {
        "Cakes": table_of(recipe, ["points", "picture"], cakes),
        "Ingredients": table_of(["ingredient", "copies"], LOOKS, ingredients),
        "Animals": table_of(["animal", "goal", "of", "count", "points"], LOOKS, animals),
    }


def layouts(edition: EditionData) -> list[Layout]:
    return _layouts(edition["ingredients"])


def _layouts(ingredients: Collection[str]) -> list[Layout]:
    needs = {
        f"needs.{name}": (_heading(name), f"{name}s", f"{name}es", f"{name[:-1]}ies")
        for name in ingredients
    }
    recipes = Layout(
        "cakes",
        _RECIPE_COLUMNS | needs,
        lambda found: "cake" in found and len(found & needs.keys()) > 1,
    )
    return [ANIMALS, recipes, INGREDIENTS]


def changes(grid: Grid, edition: EditionData) -> EditionData:
    """Recipes replace the cakes, and animals the animals. A card list sets those that it names."""
    known = edition["ingredients"]
    # New ingredients must be known before their columns can be found.
    listed = grid.peek(layouts(edition))["ingredients"]
    names = [ingredient_name(known, row.cells["card"]) for row in listed if row.cells["copies"]]
    rows = grid.read(_layouts({*known, *filter(None, names)}))
    in_recipes = {column.removeprefix("needs.") for row in rows["cakes"] for column in row.cells}
    ingredients = _ingredients(grid, rows["ingredients"], known, in_recipes)
    in_deck = [name for name, card in (known | ingredients).items() if card["copies"]]
    cakes, animals = _cakes(grid, rows["cakes"], in_deck), _animals(grid, rows["animals"])
    found = {
        "ingredients": ingredients and known | ingredients,
        "cakes": cakes,
        "animals": animals and dict.fromkeys(_standard_animals(), False) | animals,
    }
    return {key: value for key, value in found.items() if value}


def _cakes(grid: Grid, rows: list[Row], ingredients: list[str]) -> EditionData:
    cakes: EditionData = {}
    places: dict[str, str] = {}
    for row in rows:
        if missing := [name for name in ingredients if f"needs.{name}" not in row.cells]:
            # A misspelt heading must not quietly take an ingredient out of every recipe.
            text = (
                f"there is no column headed {quoted(missing[0])}. Add it, even if it stays empty."
            )
            grid.finish()
            raise EditionError(text, grid.source)
        if grid.is_remark(row, "cake"):
            continue
        name = row.cells["cake"]
        cake_id = slug(row.cells.get("id") or "".join(filter(_belongs_in_id, name)))
        if not cake_id:
            grid.complain(row, "the cake needs a name with a letter or digit in it, or an id.")
        elif cake_id in places:
            grid.complain(row, f"{quoted(name)} is already on {places[cake_id]}.")
        else:
            places[cake_id] = row.where
            columns = [column for column in row.cells if column.startswith("needs.")]
            needs = {c.removeprefix("needs."): grid.count(row, c, 0) for c in columns}
            extras = grid.extras(row, ["type", "picture"], ["points"])
            cakes[cake_id] = {"name": name, "needs": needs, **extras}
    return cakes


def _belongs_in_id(char: str) -> bool:
    """In Thai and the Indic scripts, a mark can be all that tells two words apart."""
    return char in " _-" or unicodedata.category(char)[0] in "LMN"


def _ingredients(
    grid: Grid, rows: list[Row], known: EditionData, in_recipes: Collection[str]
) -> EditionData:
    found: EditionData = {}
    for row in rows:
        name, looks = ingredient_name(known, row.cells["card"]), grid.extras(row, LOOKS)
        if name in found:
            grid.complain(row, f"{quoted(name)} is listed twice.")
        elif name in known or (name and row.cells["copies"] and (looks or name in in_recipes)):
            kept = {
                key: value for key, value in known.get(name, {}).items() if key not in row.cells
            }
            found[name] = kept | looks | {"copies": grid.count(row, "copies")}
        elif not grid.is_remark(row, "card"):
            advice = f"{suggestion(name, known)} To add one, give it a column among the recipes."
            grid.complain(row, f"there is no ingredient called {quoted(name)}. {advice}")
    return found


def _animals(grid: Grid, rows: list[Row]) -> EditionData:
    found: EditionData = {}
    for row in rows:
        name = slug(row.cells["animal"])
        if name in found:
            grid.complain(row, f"{quoted(name)} is listed twice.")
        elif name in _standard_animals() or not grid.is_remark(row, "animal"):
            found[name] = grid.extras(row, ["goal", "of", *LOOKS], ["count", "points"])
    return found


def _standard_animals() -> list[str]:
    return [animal.id for animal in EDITIONS.standard.animals]


SPREADSHEET = Spreadsheet(
    tables,
    layouts,
    changes,
    '"cake" and the ingredients, "ingredient" and "copies", or "animal" and "goal"',
)
