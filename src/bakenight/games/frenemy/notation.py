"""The names of Frenemy's moves."""

from collections.abc import Sequence

from bakenight.core.move import slug
from bakenight.games.frenemy.codes import (
    ABANDON,
    ASK,
    BAKE,
    CHOOSE,
    INGREDIENTS,
    KINDS,
    NO,
    TAKE,
    TAKE_TWO,
)

PLURALS = {
    "strawberries": "strawberry",
    "blueberries": "blueberry",
    "kiwis": "kiwi",
    "mangoes": "mango",
    "mangos": "mango",
    "chocolates": "chocolate",
}


def ingredient_name(text: str) -> str:
    name = slug(text)
    return PLURALS.get(name, name)


def standard_notation(text: str) -> str:
    verb, _, rest = text.partition(" ")
    if verb == "choose":
        return f"choose {slug(rest)}".strip()
    words = [ingredient_name(word) for word in rest.split() if word != "for"]
    if verb == "take" and words[:1] == ["1"]:
        del words[0]
    return " ".join([verb, *words])


def all_moves(cakes: Sequence[str], players: int, largest_need: int) -> dict[int, str]:
    return {
        **{TAKE + kind: f"take {name}" for kind, name in enumerate(INGREDIENTS)},
        **{TAKE_TWO + kind: f"take 2 {name}" for kind, name in enumerate(INGREDIENTS)},
        BAKE: "bake",
        ABANDON: "abandon",
        **{
            ASK + helper * KINDS + kind: f"ask {helper} {name}"
            for helper in range(players)
            for kind, name in enumerate(INGREDIENTS)
        },
        **{CHOOSE + cake: f"choose {name}" for cake, name in enumerate(cakes)},
        NO: "no",
        **{NO + count: f"give {count}" for count in range(1, largest_need + 1)},
    }
