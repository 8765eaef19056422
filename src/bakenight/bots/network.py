"""A small network as a strategy. It needs no array library, and no compiler either.

The table's senses and one move's senses meet in a wide layer, and a narrow one then rates the
move. lab/training/ppo.py is the same in NumPy, with layers for a value that only it uses.
"""

from collections.abc import Mapping, Sequence

from bakenight.bots.layers import LAYERS, WORTH
from bakenight.core import limits
from bakenight.core.chance import COMPILED
from bakenight.core.codes import WORST
from bakenight.core.position import Position
from bakenight.core.strategy import Strategy, Summary
from bakenight.parts.senses import ONE, Senses


def _zeros(size: int) -> list[float]:
    return [0.0] * size


class Network:
    def __init__(self, layers: Mapping[str, Sequence[float]]) -> None:
        """Each layer's rows, end to end. `policy.py` has checked their sizes."""
        weights: list[float] = []
        starts = []
        for name in LAYERS:
            starts.append(len(weights))
            weights += layers[name]
        if not COMPILED:
            self.weights = _zeros(len(weights))
            self.base, self.wide = _zeros(limits.WIDE_LAYER), _zeros(limits.WIDE_LAYER)
            self.narrow = _zeros(limits.NARROW_LAYER)
        self.table, self.move, self.rating, self.rating_out = starts[:4]
        for place, weight in enumerate(weights):
            self.weights[place] = weight

    def take_in(self, table: list[int]) -> None:
        for unit in range(limits.WIDE_LAYER):
            self.wide[unit] = 0
        self.widen(self.table, table, limits.MAX_TABLE_SENSES)
        for unit in range(limits.WIDE_LAYER):
            self.base[unit] = self.wide[unit]

    def rate(self, move: list[int]) -> float:
        """After `take_in`: the log of the odds of playing the move, plus a constant."""
        for unit in range(limits.WIDE_LAYER):
            self.wide[unit] = self.base[unit]
        self.widen(self.move, move, limits.MAX_MOVE_SENSES)
        return self.conclude(self.wide, self.rating, self.rating_out)

    def widen(self, layer: int, senses: list[int], count: int) -> None:
        # Most senses are 0, so the sums go row by row.
        for place in range(count + 1):
            sense = senses[place] if place < count else ONE
            if sense:
                size = sense / float(ONE)
                row = layer + place * limits.WIDE_LAYER
                for unit in range(limits.WIDE_LAYER):
                    self.wide[unit] += size * self.weights[row + unit]

    def conclude(self, wide: list[float], layer: int, last: int) -> float:
        for unit in range(limits.NARROW_LAYER):
            self.narrow[unit] = 0
        for place in range(limits.WIDE_LAYER + 1):
            size = wide[place] if place < limits.WIDE_LAYER else 1.0
            if size > 0:
                row = layer + place * limits.NARROW_LAYER
                for unit in range(limits.NARROW_LAYER):
                    self.narrow[unit] += size * self.weights[row + unit]
        total = self.weights[last + limits.NARROW_LAYER]
        for unit in range(limits.NARROW_LAYER):
            total += max(self.narrow[unit], 0.0) * self.weights[last + unit]
        return total


class NetworkStrategy(Strategy):
    """It rates only the moves that `guide` finds sensible, so no edition can make it silly."""

    def __init__(self, network: Network, senses: Senses, guide: Strategy, noise: int) -> None:
        Strategy.__init__(self, Summary(), noise, guide.horizon)
        self.network = network
        self.senses = senses
        self.guide = guide
        self.guide.exploring = True

    def move_in(self, position: Position) -> int:
        if self.shortlist(position) > 1:
            self.take_in(position)
            for index in range(self.summary.count):
                self.worth[index] = self.rate_move(position, index)
        return self.choose()

    def rate(self) -> None:
        """`move_in` has done it."""

    def shortlist(self, position: Position) -> int:
        """Puts the sensible moves in the summary, with `worth` below the guide's favourite."""
        count = position.list_moves()
        self.summary.count = 1
        self.summary.moves[0] = position.moves[0]
        if count == 1:
            return 1
        self.guide.summary.look(position, count)
        self.guide.rate()
        best = WORST
        for index in range(count):
            best = max(best, self.guide.worth[index])
        self.summary.count = 0
        for index in range(count):
            if self.guide.is_candidate(index, best):
                self.summary.moves[self.summary.count] = position.moves[index]
                self.worth[self.summary.count] = self.guide.worth[index] - best
                self.summary.count += 1
        return self.summary.count

    def take_in(self, position: Position) -> None:
        self.senses.look(position)
        self.network.take_in(self.senses.table)

    def rate_move(self, position: Position, index: int) -> int:
        self.senses.look_at(position, self.summary.moves[index])
        self.senses.move[limits.MAX_MOVE_SENSES - 2] = ONE * (self.worth[index] == 0)
        self.senses.move[limits.MAX_MOVE_SENSES - 1] = self.senses.ratio(
            max(self.worth[index], -400), 200
        )
        rating = min(max(self.network.rate(self.senses.move), -1000.0), 1000.0)
        return int(rating * WORTH)

    def choice(self, position: Position) -> int:
        """`move_in`, for code that is not compiled."""
        return self.move_in(position)
