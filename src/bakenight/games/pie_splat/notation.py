"""The names of Pie Splat's cards and moves."""

import re
from collections.abc import Sequence

from bakenight.core.move import slug, tidy
from bakenight.games.pie_splat.codes import (
    CHOICES,
    FIRST_SNATCH,
    MAX_PIES,
    SIGNS,
    SKIP_SLOT,
    SNATCH,
    TRICKS,
)

_NUMBER_CARD = re.compile(r"([-+*/x×÷✕·∕:]) ?([0-9]{1,9})")
_SIGN_FOR = {"x": "*", "×": "*", "✕": "*", "·": "*", "÷": "/", "∕": "/", ":": "/"}
_LONG_NAMES = {
    "addition": "add",
    "subtraction": "subtract",
    "multiplication": "multiply",
    "division": "divide",
    "pie-snatch": "snatch",
    "double-mix": "double",
}
_SCREEN_SIGNS = str.maketrans("-*/", "−×÷")


def card_name(text: str) -> str:
    """A card as people write it, in notation: `× 2` is `*2`, and `Double Mix` is `double`."""
    if number := _NUMBER_CARD.fullmatch(tidy(text)):
        return f"{_SIGN_FOR.get(number[1], number[1])}{int(number[2])}"
    name = slug(text.replace("!", ""))
    return _LONG_NAMES.get(name, name)


def is_number_card(name: str) -> bool:
    return _NUMBER_CARD.fullmatch(name) is not None


def card_face(name: str) -> str:
    """A card's name as a screen shows it."""
    return name.translate(_SCREEN_SIGNS)


def card_effect(name: str) -> tuple[int, tuple[int, ...]]:
    """What a card does, and the values that it can be mixed with."""
    if name in TRICKS:
        action = TRICKS.index(name)
        return action, CHOICES[action] if action < SNATCH else ()
    return SIGNS.index(name[0]), (int(name[1:]),)


def card_order(name: str) -> tuple[bool, int, tuple[int, ...]]:
    """The fixed order of kinds. Records depend on it."""
    return name in TRICKS, *card_effect(name)


def standard_notation(text: str) -> str:
    if text.startswith(("skip", "discard")):
        return f"skip {card_name(text.removeprefix('skip').removeprefix('discard'))}".strip()
    if words := re.fullmatch(r"([a-z]{2}[a-z !-]*?) ?([0-9][0-9 ]*)", text):
        return " ".join([card_name(words[1]), *(str(int(n)) for n in words[2].split())])
    return card_name(text)


def all_moves(cards: Sequence[str], pies: Sequence[int], players: int) -> dict[int, str]:
    moves = {}
    for card, name in enumerate(cards):
        action, values = card_effect(name)
        if name in TRICKS and values:
            moves.update({card * 4 + slot: f"{name} {value}" for slot, value in enumerate(values)})
        elif action != SNATCH:
            moves[card * 4] = name
        moves[card * 4 + SKIP_SLOT] = f"skip {name}"
    for victim in range(players):
        for pie, points in enumerate(pies):
            moves[FIRST_SNATCH + victim * MAX_PIES + pie] = f"snatch {victim} {points}"
    return moves
