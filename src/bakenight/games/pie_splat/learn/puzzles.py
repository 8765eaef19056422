"""Pie puzzles: bake this pie with these cards in the fewest plays.

A puzzle is an arranged game in which the other seat holds nothing, so every turn is the solver's.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from bakenight.core.chance import Rng
from bakenight.core.errors import IllegalMove
from bakenight.core.game import Game
from bakenight.core.messages import Message
from bakenight.games.pie_splat.codes import OPERATIONS
from bakenight.games.pie_splat.game import PieSplat
from bakenight.games.pie_splat.kitchen import Kitchen
from bakenight.games.pie_splat.notation import card_order, is_number_card
from bakenight.parts.puzzles import Attempt, Line, Outcome, Puzzle, Puzzles


class Grade(NamedTuple):
    edition: str
    operations: tuple[str, ...]
    number_cards: int
    choice_cards: int
    plays: int
    #: The bowl starts at this or below.
    fullest_bowl: int
    pies: range
    #: How many different sets of cards may do it in the fewest plays.
    ways: int


_SUMS = ("add", "subtract")
_ALL = OPERATIONS

# Changing a grade, or the order of draws in `puzzle`, changes the puzzles that people have shared.
GRADES = {
    "junior": Grade("junior", _SUMS, 4, 0, 2, 10, range(5, 21), 2),
    "easy": Grade("standard", _ALL, 5, 0, 2, 15, range(10, 31), 1),
    "medium": Grade("standard", _ALL, 5, 0, 3, 20, range(10, 51), 1),
    "hard": Grade("standard", _ALL, 5, 1, 4, 30, range(10, 101), 1),
}


@cache
def _game_for(grade: str) -> PieSplat:
    """The grade's edition with all its pies. At a hand size of 1 nobody draws while holding any."""
    rules = GRADES[grade]
    changes = {"pies": list(rules.pies), "rules.hand_size": 1}
    return PieSplat.of(2, PieSplat.editions.shipped(rules.edition).changed(changes))


@lru_cache(maxsize=512)
def puzzle(grade: str, name: str) -> Puzzle:
    """The same for a grade and a name, such as a date, on every machine."""
    rules, game = GRADES[grade], _game_for(grade)
    rng = Rng(f"pie puzzle {grade} {name}")
    while True:
        cards = _deal(game, rules, rng)
        bowl = rng.below(rules.fullest_bowl + 1)
        lines = shortest_lines(game, bowl, cards, rules.plays)
        pies = [pie for pie in rules.pies if _is_worth_setting(game, rules, lines.get(pie, []))]
        if pies:
            pie = pies[rng.below(len(pies))]
            return Puzzle(game, bowl, pie, cards, lines[pie][0])


def shortest_lines(
    game: Game, bowl: int, cards: tuple[str, ...], most: int
) -> dict[int, list[Line]]:
    """For each total within `most` plays, a shortest line for each set of cards that has one.

    It is a breadth-first search of every (total, cards left), so nothing shorter exists.
    """
    book = game.part(Kitchen).book
    mixes = {name: _mixes_of(game, name) for name in cards}
    found: dict[int, list[Line]] = {bowl: [()]}
    reached: dict[tuple[int, tuple[str, ...]], Line] = {(bowl, cards): ()}
    for plays in range(1, most + 1):
        earlier, reached = reached, {}
        for (total, held), line in earlier.items():
            for place, name in enumerate(held):
                rest = held[:place] + held[place + 1 :]
                for code, move in mixes[name]:
                    if (after := book.mix(total, code)) >= 0:
                        reached.setdefault((after, rest), (*line, move))
        for (total, _), line in reached.items():
            if total not in found or len(found[total][0]) == plays:
                found.setdefault(total, []).append(line)
    return found


def attempt(asked: Puzzle, moves: Sequence[str]) -> Attempt:
    """Where `moves` lead. Raises `IllegalMove` for one that the rules or the puzzle refuse."""
    state, game, left = asked.begin(), asked.game, list(asked.cards)
    mixes, engine = game.part(Kitchen).mixes, game.engine
    for text in moves:
        # Once its cards are gone the engine deals another, which is no part of the puzzle.
        if not left:
            raise IllegalMove(Message("learn.puzzle.no_cards"))
        mix = mixes.get(engine.code_of(text))
        if mix is None:
            raise IllegalMove(Message("learn.puzzle.only_mixing"))
        state.play(text)
        left.remove(mix[0])
    outcome: Outcome
    if state.is_over:
        outcome = "best" if len(moves) == len(asked.solution) else "baked"
    elif left and any(engine.codes[move] in mixes for move in state.legal_moves()):
        outcome = "playing"
    else:
        outcome = "stuck"
    return Attempt(state, tuple(left), outcome)


def _mixes_of(game: Game, card: str) -> list[tuple[int, str]]:
    kitchen = game.part(Kitchen)
    codes = [kitchen.mix_codes[card, *mix] for mix in kitchen.choices[card]]
    return [(code, str(game.engine.by_code[code])) for code in codes]


def _deal(game: Game, rules: Grade, rng: Rng) -> tuple[str, ...]:
    """Different cards, each as likely as it is in the edition's deck."""
    copies = dict(game.part(Kitchen).edition.cards)
    choices = game.part(Kitchen).choices
    deck = [name for name, mixes in choices.items() if mixes and mixes[0].op in rules.operations]
    hand: list[str] = []
    for numbered in [True] * rules.number_cards + [False] * rules.choice_cards:
        kinds = [name for name in deck if is_number_card(name) == numbered and name not in hand]
        pile = [name for name in kinds for _ in range(copies[name])]
        hand.append(pile[rng.below(len(pile))])
    return tuple(sorted(hand, key=card_order))


def _is_worth_setting(game: Game, rules: Grade, lines: list[Line]) -> bool:
    """The right length, with few answers. Past two plays, the order of the cards must matter."""
    if not 0 < len(lines) <= rules.ways or len(lines[0]) != rules.plays:
        return False
    ops = {game.part(Kitchen).mixes[game.engine.codes[move]][1] for move in lines[0]}
    return rules.plays <= 2 or bool(ops & {"multiply", "divide"} and ops & {"add", "subtract"})


PUZZLES = Puzzles(tuple(GRADES), puzzle, attempt)
