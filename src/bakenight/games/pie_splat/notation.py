"""The names of Pie Splat's cards and moves."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bakenight.core.move import slug, tidy
from bakenight.games.pie_splat.codes import OPERATIONS, SIGNS, TRICKS, play, skip, snatch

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


class Mix(NamedTuple):
    """One way to change the bowl. `op` is one of OPERATIONS."""

    op: str
    value: int

    @classmethod
    def of(cls, number_card: str) -> "Mix":
        return cls(OPERATIONS[SIGNS.index(number_card[0])], int(number_card[1:]))

    @property
    def sign(self) -> str:
        return SIGNS[OPERATIONS.index(self.op)]

    def __str__(self) -> str:
        return f"{self.sign}{self.value}"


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
    return name.translate(_SCREEN_SIGNS) if name[:1] in SIGNS else name


def card_order(name: str) -> tuple[int, int, str]:
    """The fixed order of kinds, with all that are mixed first. Records depend on it."""
    if is_number_card(name):
        return SIGNS.index(name[0]), int(name[1:]), ""
    # A designer's own choice cards follow the standard ones.
    place = 2 * TRICKS.index(name) if name in TRICKS else 2 * len(OPERATIONS) - 1
    return len(SIGNS), place, name


def mix_notation(card: str, mix: Mix) -> str:
    """`+7` or `wobble +3`. A card named after its operation needs no sign: `add 5`."""
    if is_number_card(card):
        return card
    return f"{card} {mix.value if card == mix.op else mix}"


def standard_notation(mixes: Mapping[str, Sequence[Mix]], text: str) -> str:
    for card in mixes.keys() - TRICKS:
        if is_number_card(card):
            continue
        own = re.fullmatch(rf"{'[ _-]'.join(map(re.escape, card.split('-')))} ?(\D ?\d+)", text)
        if own and is_number_card(choice := card_name(own[1])):
            return f"{card} {choice}"
    if text.startswith(("skip", "discard")):
        return f"skip {card_name(text.removeprefix('skip').removeprefix('discard'))}".strip()
    if words := re.fullmatch(r"([a-z]{2}[a-z !-]*?) ?([0-9][0-9 ]*)", text):
        return " ".join([card_name(words[1]), *(str(int(n)) for n in words[2].split())])
    return card_name(text)


def all_moves(
    mixes: Mapping[str, Sequence[Mix]], prizes: Sequence[int], players: int
) -> dict[int, str]:
    """`mixes` has every kind of card, in order."""
    moves = {}
    for card, (name, choices) in enumerate(mixes.items()):
        for choice, mix in enumerate(choices):
            moves[play(card, choice)] = mix_notation(name, mix)
        if not choices and name != "snatch":
            moves[play(card)] = name
        moves[skip(card)] = f"skip {name}"
    for victim in range(players):
        for prize, points in enumerate(prizes):
            moves[snatch(victim, prize)] = f"snatch {victim} {points}"
    return moves
