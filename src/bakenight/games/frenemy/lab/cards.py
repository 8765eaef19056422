"""Frenemy's cards on paper."""

from collections.abc import Mapping

from bakenight.core.edition.card import Card
from bakenight.core.messages import Message
from bakenight.games.frenemy.edition import FrenemyEdition
from bakenight.games.frenemy.edition.cards import Animal, Cake
from bakenight.games.frenemy.game import Frenemy
from bakenight.parts.art import picture_of
from bakenight.parts.cards import Box, Deck, Face, Palette, Token

PALETTES = {
    "strawberry": Palette("#d1344e", "#f9c6d3"),
    "blueberry": Palette("#5163c9", "#d3d5f7"),
    "kiwi": Palette("#4d8523", "#d5edb5"),
    "mango": Palette("#c26508", "#fde5a0"),
    "chocolate": Palette("#7b4a32", "#e9cfb6"),
}
ANIMAL = Palette("#7657b8", "#d9ccf2")
OTHER = Palette("#8a6d1f", "#f3e7bd")


def box(game: Frenemy) -> Box:
    edition = game.edition
    cards = {card.id: card for card in edition.ingredient_cards}
    ingredients = tuple(zip(map(_ingredient, cards.values()), edition.ingredients, strict=True))
    cakes = tuple((_cake(edition, cards, cake), 1) for cake in edition.cakes)
    animals = tuple((_animal(edition, animal), 1) for animal in edition.animals)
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


def _picture(ingredient: Card) -> str:
    return picture_of("frenemy/ingredient", ingredient, "other")


def _ingredient(card: Card) -> Face:
    return Face(
        palette=PALETTES.get(card.id, OTHER),
        picture=_picture(card),
        title=card.title("print.frenemy.ingredient"),
        corner_picture=_picture(card),
    )


def _cake(edition: FrenemyEdition, ingredients: Mapping[str, Card], cake: Cake) -> Face:
    needs = sorted(edition.by_ingredient(cake.needs).items(), key=lambda need: -need[1])
    has_points = any(other.points is not None for other in edition.cakes)
    return Face(
        palette=PALETTES.get(cake.type, OTHER),
        picture=picture_of("frenemy/cake", cake, f"generic-{cake.type}", "generic-other"),
        title=Message("print.frenemy.cake", {"name": cake.name}),
        stamp=str(edition.points_of(cake)) if has_points else "",
        # F19 can make the type count, so the card must show it.
        corner_picture=_picture(ingredients[cake.type]),
        tokens=tuple(Token(str(n), _picture(ingredients[name])) for name, n in needs),
    )


def _animal(edition: FrenemyEdition, animal: Animal) -> Face:
    return Face(
        palette=ANIMAL,
        picture=picture_of("frenemy/animal", animal, "other"),
        title=animal.title("frenemy.animal"),
        corner=f"+{edition.points_of(animal)}",
        text=edition.objective(animal),
    )
