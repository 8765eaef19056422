"""A Frenemy edition: its ingredients, recipes and house rules."""

import re
from typing import Any, ClassVar, Self

from msgspec import Struct, structs

from bakenight.core.edition.edition import Edition
from bakenight.core.edition.fields import Fields, plain_key
from bakenight.core.errors import Problem
from bakenight.core.limits import MAX_NAME_LENGTH, MAX_POINTS, MAX_SEATS
from bakenight.core.move import slug
from bakenight.games.frenemy.codes import (
    CAKES_SHOWN,
    INGREDIENTS,
    KINDS,
    MARKET_SIZE,
    MAX_CAKES,
    MAX_COPIES,
    MAX_NEED,
    MAX_STALL_ROUNDS,
    MAX_STARTING_HAND,
)
from bakenight.games.frenemy.notation import ingredient_name

MIN_PLAYERS = 3
RULE_RANGES = {
    "cake_points": (0, MAX_POINTS),
    "help_points": (0, MAX_POINTS),
    "objective_points": (0, MAX_POINTS),
    "max_helpers": (0, MAX_SEATS - 1),
    "starting_hand": (0, MAX_STARTING_HAND),
    "stall_rounds": (0, MAX_STALL_ROUNDS),
}
_BAD_IN_ID = re.compile(r"""[."'\\/<>=,;{}\[\]]""")


def by_ingredient(counts: tuple[int, ...]) -> dict[str, int]:
    """Counts in the order of INGREDIENTS, by name and without the zeros."""
    return {name: count for name, count in zip(INGREDIENTS, counts, strict=True) if count}


class FrenemyRules(Struct, frozen=True):
    cake_points: int
    help_points: int
    objective_points: int
    max_helpers: int
    starting_hand: int
    stall_rounds: int
    cake_type_counts: bool


class Cake(Struct, frozen=True):
    id: str
    name: str
    type: str
    # A count for each of INGREDIENTS.
    needs: tuple[int, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"name": self.name, "type": self.type, "needs": by_ingredient(self.needs)}


class FrenemyEdition(Edition, frozen=True, kw_only=True):
    game: ClassVar[str] = "frenemy"
    rules: FrenemyRules
    # A count for each of INGREDIENTS.
    ingredients: tuple[int, ...]
    # In order of id, which is the fixed order of kinds.
    cakes: tuple[Cake, ...]

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "name": self.name,
            "rules": structs.asdict(self.rules),
            "ingredients": dict(zip(INGREDIENTS, self.ingredients, strict=True)),
            "cakes": {cake.id: cake.to_dict() for cake in self.cakes},
        }

    @classmethod
    def _read(cls, fields: Fields, standard: Self | None) -> Self:
        table = fields.table("rules")
        defaults = structs.asdict(standard.rules) if standard else {}
        rules = {
            key: table.number(key, *span, defaults.get(key)) for key, span in RULE_RANGES.items()
        }
        type_counts = table.flag("cake_type_counts", defaults.get("cake_type_counts"))
        table.finish()
        usual = standard.ingredients if standard else (0,) * KINDS
        keeps_cakes = "cakes" not in fields
        return cls(
            name=fields.name("name", "Custom"),
            rules=FrenemyRules(**rules, cake_type_counts=type_counts),
            ingredients=_read_counts(
                fields.table("ingredients", ingredient_name), MAX_COPIES, usual
            ),
            cakes=standard.cakes if standard and keeps_cakes else _read_cakes(fields),
        )

    @classmethod
    def standard_key(cls, table: str, key: str) -> str:
        if table == "cakes":
            return slug(key)
        if table == "ingredients" or table.endswith(".needs"):
            return ingredient_name(key)
        return plain_key(key)

    def _faults(self) -> list[Problem]:
        faults = [problem] if (problem := self.shortage(MIN_PLAYERS)) else []
        if len(self.cakes) < CAKES_SHOWN:
            text = f"too few cakes: {CAKES_SHOWN} lie face up, and there are {len(self.cakes)}."
            faults.append(Problem("cakes", text))
        for cake in self.cakes:
            for name, need, copies in zip(INGREDIENTS, cake.needs, self.ingredients, strict=True):
                if need > copies:
                    text = f"the recipe needs {need} {name}, and only {copies} exist."
                    faults.append(Problem(f"cakes.{cake.id}.needs.{name}", text))
        return faults

    def shortage(self, players: int) -> Problem | None:
        needed = MARKET_SIZE + players * self.rules.starting_hand
        if sum(self.ingredients) >= needed:
            return None
        return Problem(
            "ingredients",
            f"too few cards to deal: the market and {players} hands of {self.rules.starting_hand} "
            f"need {needed}, and there are {sum(self.ingredients)}.",
        )

    def cautions(self) -> list[Problem]:
        if self.rules.stall_rounds:
            return []
        return [Problem("rules.stall_rounds", "with 0, a game need never end.")]

    def summary(self) -> str:
        return f"{sum(self.ingredients)} ingredient cards, {len(self.cakes)} cakes"


def _read_counts(table: Fields, limit: int, defaults: tuple[int, ...]) -> tuple[int, ...]:
    pairs = zip(INGREDIENTS, defaults, strict=True)
    counts = tuple(table.number(name, 0, limit, default) for name, default in pairs)
    table.finish()
    return counts


def _read_cakes(fields: Fields) -> tuple[Cake, ...]:
    table = fields.table("cakes", slug)
    if len(table) > MAX_CAKES:
        table.complain("", f"{len(table)} cakes is over the limit of {MAX_CAKES}.")
        return ()
    return tuple(_read_cake(table, cake_id) for cake_id in sorted(table))


def _read_cake(cakes: Fields, cake_id: str) -> Cake:
    if not (0 < len(cake_id) <= MAX_NAME_LENGTH and cake_id.isprintable()) or _BAD_IN_ID.search(
        cake_id
    ):
        text = f"an id is up to {MAX_NAME_LENGTH} letters, digits and dashes, such as kiwi-tart."
        cakes.complain(cake_id, text)
    table = cakes.table(cake_id)
    problems = len(table.problems)
    needs = _read_counts(table.table("needs", ingredient_name), MAX_NEED, (0,) * KINDS)
    main = INGREDIENTS[needs.index(max(needs))]
    name = table.name("name", cake_id.replace("-", " ").title())
    cake = Cake(cake_id, name, table.choice("type", INGREDIENTS, main, ingredient_name), needs)
    table.finish()
    if not any(needs) and len(table.problems) == problems:
        table.complain("needs", "a recipe needs at least one ingredient, such as { kiwi = 4 }.")
    return cake
