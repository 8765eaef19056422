"""The names of Frenemy's moves."""

from collections.abc import Collection, Sequence

from bakenight.core.move import slug
from bakenight.games.frenemy.codes import ABANDON, BAKE, CHOOSE, NO, ask, take

_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"))


def ingredient_name(known: Collection[str], text: str) -> str:
    """An ingredient as people type it: `Mangoes` is `mango`, if that is known."""
    name = slug(text)
    singulars = (name[: -len(end)] + one for end, one in _PLURAL_ENDINGS if name.endswith(end))
    return next((word for word in (name, *singulars) if word in known), name)


def standard_notation(ingredients: Collection[str], text: str) -> str:
    verb, _, rest = text.partition(" ")
    if verb == "choose":
        return f"choose {slug(rest)}".strip()
    words = rest.split()
    numbers = [words.pop(0)] if words and words[0].isdecimal() else []
    if verb == "take" and numbers == ["1"]:
        numbers = []
    name = ingredient_name(ingredients, " ".join(word for word in words if word != "for"))
    return " ".join([verb, *numbers, name]).strip()


def all_moves(
    ingredients: Sequence[str], cakes: Sequence[str], players: int, largest_need: int
) -> dict[int, str]:
    return {
        **{take(kind, 1): f"take {name}" for kind, name in enumerate(ingredients)},
        **{take(kind, 2): f"take 2 {name}" for kind, name in enumerate(ingredients)},
        BAKE: "bake",
        ABANDON: "abandon",
        **{
            ask(helper, kind): f"ask {helper} {name}"
            for helper in range(players)
            for kind, name in enumerate(ingredients)
        },
        **{CHOOSE + cake: f"choose {name}" for cake, name in enumerate(cakes)},
        NO: "no",
        **{NO + count: f"give {count}" for count in range(1, largest_need + 1)},
    }
