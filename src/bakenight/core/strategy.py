"""What a game gives its bots: a summary of one seat's knowledge, a strategy and a sampler.

All arithmetic is on integers, so that compiled and uncompiled bots make the same moves.
"""

from typing import Any

from bakenight.core.chance import COMPILED, Rng, zeros
from bakenight.core.codes import NOBODY, WORD, WORST
from bakenight.core.limits import MAX_LEGAL_MOVES
from bakenight.core.position import Position


class Summary:
    """All that a strategy may read: what the seat to move knows, at a fixed size."""

    def __init__(self) -> None:
        self.seat = 0
        self.players = 0
        self.count = 0
        if not COMPILED:
            self.moves = zeros(MAX_LEGAL_MOVES)

    def look(self, position: Position, count: int) -> None:
        """Fills it from a position that has just listed its moves, inside a play-out."""
        self.seat = position.to_move
        self.players = position.players
        self.count = count
        for index in range(self.count):
            self.moves[index] = position.moves[index]
        self.look_closer(position)

    def read(self, view: Any) -> None:
        """Fills it from a view. The result is the same as from the position."""
        self.seat = view.seat
        self.players = view.players
        self.count = len(view.legal_codes)
        for index in range(self.count):
            self.moves[index] = view.legal_codes[index]
        self.read_closer(view)

    def look_closer(self, position: Any) -> None:
        """A game's own part of `look`."""

    def read_closer(self, view: Any) -> None:
        """A game's own part of `read`."""

    def contents(self) -> list[object]:
        """Everything in it, for comparing two summaries."""
        return [self.seat, self.players, [self.moves[index] for index in range(self.count)]]


class Strategy:
    """Rates each legal move from a summary and plays the best, give or take `noise`."""

    def __init__(self, summary: Summary, noise: int, horizon: int) -> None:
        self.summary = summary
        self.noise = noise
        # How many moves a play-out of search runs before it is judged.
        self.horizon = horizon
        # Set while rating for search, which also wants second-best moves told from pointless ones.
        self.exploring = False
        self.rng = Rng()
        if not COMPILED:
            self.worth = zeros(MAX_LEGAL_MOVES)

    def rate(self) -> None:
        """Writes into `worth` how good each of the summary's moves is."""
        raise NotImplementedError

    def is_candidate(self, index: int, best: int) -> bool:
        """After `rate`: whether search should try the move. `best` is the highest worth."""
        raise NotImplementedError

    def spread(self, position: Any) -> int:
        """The lead, in sixteenths of a point, that doubles a seat's prospects. 0 is any lead."""
        raise NotImplementedError

    def choose(self) -> int:
        if self.summary.count == 1:
            return self.summary.moves[0]
        self.rate()
        best = 0
        best_worth = WORST
        # One word is stretched over all the moves, by Numerical Recipes' congruential generator.
        whim = self.rng.next_word()
        for index in range(self.summary.count):
            whim = (whim * 1664525 + 1013904223) & WORD
            noise = (whim >> 16) * self.noise >> 16
            worth = self.worth[index] + noise
            best = index if worth > best_worth else best
            best_worth = max(worth, best_worth)
        return self.summary.moves[best]

    def move_in(self, position: Position) -> int:
        count = position.list_moves()
        if count == 1:
            return position.moves[0]
        self.summary.look(position, count)
        return self.choose()

    def move_from(self, view: Any) -> int:
        self.summary.read(view)
        return self.choose()

    def candidates(self, view: Any) -> list[int]:
        """The moves that search should try, best first."""
        self.summary.read(view)
        self.exploring = True
        self.rate()
        self.exploring = False
        ranked = sorted([(-self.worth[index], index) for index in range(self.summary.count)])
        best = -ranked[0][0]
        return [self.summary.moves[index] for _, index in ranked if self.is_candidate(index, best)]


class RandomStrategy(Strategy):
    """Every legal move is as likely as any other."""

    def __init__(self) -> None:
        Strategy.__init__(self, Summary(), 1, 0)

    def choose(self) -> int:
        return self.summary.moves[self.rng.below(self.summary.count)]

    def move_in(self, position: Position) -> int:
        count = position.list_moves()
        return position.moves[self.rng.below(count)]


class Seating(Strategy):
    """Plays each seat by a strategy of its own. They all draw on this one's generator."""

    def __init__(self, strategies: list[Strategy], rng: Rng) -> None:
        Strategy.__init__(self, Summary(), 1, 0)
        self.strategies = strategies
        self.rng = rng
        for strategy in strategies:
            strategy.rng = rng

    def move_in(self, position: Position) -> int:
        strategy = self.strategies[position.to_move]
        return strategy.move_in(position)


class Sampler:
    """Deals positions that one view cannot tell from the real one. It never sees the real one."""

    def deal(self, position: Any, rng: Rng) -> None:
        """Overwrites `position` with a fresh sample."""
        raise NotImplementedError

    def fill(self, position: Position, rng: Rng) -> None:
        """`deal`, for code that is not compiled."""
        self.deal(position, rng)


def play_out(position: Position, strategy: Strategy, rng: Rng, limit: int) -> int:
    """Plays on, to the end or for `limit` moves. Returns the moves made."""
    if position.turns == 0:
        position.advance()
    position.settle(rng)
    made = 0
    while position.to_move != NOBODY and made < limit:
        position.apply(strategy.move_in(position))
        position.settle(rng)
        made += 1
    return made
