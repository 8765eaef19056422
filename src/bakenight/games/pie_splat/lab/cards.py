"""Pie Splat's cards on paper."""

from collections import Counter

from bakenight.core.game import Game
from bakenight.core.messages import Message
from bakenight.games.pie_splat.codes import SIGNS, TRICKS
from bakenight.games.pie_splat.notation import card_effect, card_face
from bakenight.parts.cards import Box, Deck, Face, Palette, Token

PALETTES = {
    "add": Palette("#1f827f", "#bfe9e3"),
    "subtract": Palette("#cf4520", "#fbd2bf"),
    "multiply": Palette("#7a3b8f", "#e3cdee"),
    "divide": Palette("#3f66c4", "#cbdcf8"),
}
TRICK = Palette("#c2356b", "#fcd3df")
GOLD = Palette("#a8650f", "#fddf8e")
PIE_PICTURES = 6


def box(game: Game) -> Box:
    edition = game.edition.to_dict()
    cards = tuple((_card(name), copies) for name, copies in edition["cards"].items())
    pies = tuple((_pie(points), copies) for points, copies in Counter(edition["pies"]).items())
    return Box(
        palette=PALETTES["add"],
        cover="pie_splat/cover",
        backdrop="pie_splat/flour",
        decks=(
            Deck(name_key="print.pie-splat.cards", back="pie_splat/back", faces=cards),
            Deck(name_key="print.pie-splat.pies", back="pie_splat/back-pies", faces=pies),
        ),
        set_up=Message("print.pie-splat.set_up", {"count": edition["rules"]["hand_size"]}),
        reference=tuple(face for face, copies in cards if copies and face.title),
    )


def _card(name: str) -> Face:
    action, values = card_effect(name)
    palette = PALETTES.get(TRICKS[action], TRICK)
    if name not in TRICKS:
        return Face(
            palette=palette,
            picture=f"pie_splat/op-{TRICKS[action]}",
            corner=card_face(name),
            headline=card_face(name),
            text=Message("print.pie-splat.ruin") if name == "*0" else None,
        )
    picture = f"pie_splat/trick-{name}"
    return Face(
        palette=palette,
        picture=picture,
        title=Message(f"pie-splat.card.{name}"),
        corner=card_face(f"{SIGNS[action]}?") if values else "",
        corner_picture=picture,
        text=Message(f"pie-splat.trick.{name}"),
        tokens=tuple(Token(card_face(f"{SIGNS[action]}{value}")) for value in values),
    )


def _pie(points: int) -> Face:
    return Face(
        palette=GOLD,
        picture=f"pie_splat/pie-{points // 5 % PIE_PICTURES}",
        title=Message("print.pie-splat.pie"),
        corner=str(points),
        stamp=str(points),
    )
