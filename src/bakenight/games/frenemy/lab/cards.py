"""Frenemy's cards on paper."""

from typing import Any

from bakenight.core.game import Game
from bakenight.core.messages import Message
from bakenight.parts.cards import Box, Deck, Face, Palette, Token

PALETTES = {
    "strawberry": Palette("#d1344e", "#f9c6d3"),
    "blueberry": Palette("#5163c9", "#d3d5f7"),
    "kiwi": Palette("#4d8523", "#d5edb5"),
    "mango": Palette("#c26508", "#fde5a0"),
    "chocolate": Palette("#7b4a32", "#e9cfb6"),
}
ANIMAL = Palette("#7657b8", "#d9ccf2")
ANIMALS = ("shiba", "cat", "rabbit", "capybara", "tanuki", "otter", "fox")


def box(game: Game) -> Box:
    edition = game.edition.to_dict()
    drawn = game.editions.shipped("standard").to_dict()["cakes"]
    points = edition["rules"]["objective_points"]
    ingredients = tuple((_ingredient(name), n) for name, n in edition["ingredients"].items())
    cakes = tuple(
        (_cake(cake, cake_id if cake_id in drawn else f"generic-{cake['type']}"), 1)
        for cake_id, cake in edition["cakes"].items()
    )
    animals = tuple((_animal(name, points), 1) for name in ANIMALS)
    return Box(
        palette=Palette("#c43f68", "#fbdde4"),
        cover="frenemy/cover",
        backdrop="frenemy/doily",
        decks=(
            Deck(name_key="print.frenemy.ingredients", back="frenemy/back", faces=ingredients),
            Deck(name_key="print.frenemy.cakes", back="frenemy/back-cakes", faces=cakes),
            Deck(name_key="print.frenemy.animals", back="frenemy/back-animals", faces=animals),
        ),
        set_up=Message("print.frenemy.set_up"),
        reference=tuple(face for face, _ in animals),
    )


def _ingredient(name: str) -> Face:
    return Face(
        palette=PALETTES[name],
        picture=f"frenemy/ingredient-{name}",
        title=Message(f"print.frenemy.ingredient.{name}"),
        corner_picture=f"frenemy/ingredient-{name}",
    )


def _cake(cake: dict[str, Any], drawing: str) -> Face:
    needs = sorted(cake["needs"].items(), key=lambda need: -need[1])
    return Face(
        palette=PALETTES[cake["type"]],
        picture=f"frenemy/cake-{drawing}",
        title=Message("print.frenemy.cake", {"name": cake["name"]}),
        # F19 can make the type count, so the card must show it.
        corner_picture=f"frenemy/ingredient-{cake['type']}",
        tokens=tuple(Token(str(n), f"frenemy/ingredient-{name}") for name, n in needs if n),
    )


def _animal(name: str, points: int) -> Face:
    return Face(
        palette=ANIMAL,
        picture=f"frenemy/animal-{name}",
        title=Message(f"frenemy.animal.{name}"),
        corner=f"+{points}",
        text=Message(f"frenemy.objective.{name}", {"points": points}),
    )
