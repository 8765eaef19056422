"""Puzzles: arranged games in which one seat makes every move."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from bakenight.core.game import Game
from bakenight.core.state import State

SOLVER = 0

Line = tuple[str, ...]
Outcome = Literal["playing", "best", "baked", "stuck"]


class Puzzle(NamedTuple):
    game: Game
    bowl: int
    pie: int
    cards: tuple[str, ...]
    #: One of the shortest.
    solution: Line

    def begin(self) -> State:
        setup = {"hands": [list(self.cards), []], "bowl": self.bowl, "pies": [self.pie]}
        return self.game.new(seed=0, first=SOLVER, setup=setup)


class Attempt(NamedTuple):
    state: State
    cards_left: tuple[str, ...]
    outcome: Outcome


class Puzzles(Struct, frozen=True):
    grades: tuple[str, ...]
    # The same for a grade and a name, such as a date, on every machine.
    puzzle: Callable[[str, str], Puzzle]
    # Where some moves lead. Raises `IllegalMove` for one that the rules or the puzzle refuse.
    attempt: Callable[[Puzzle, Sequence[str]], Attempt]
