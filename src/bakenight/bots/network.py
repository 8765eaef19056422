"""A small network as a strategy. It needs no array library, and no compiler either.

The table's senses and one move's senses meet in a wide layer, and a narrow one then rates the
move. lab/training/ppo.py is the same in NumPy.
"""

from itertools import accumulate
from math import log

from bakenight.bots.layers import PARTS, RATING_LAYERS, VALUE_LAYERS, WORTH
from bakenight.core import limits
from bakenight.core.chance import COMPILED, zeros
from bakenight.core.codes import WIN, WORD, WORST
from bakenight.core.position import Position
from bakenight.core.strategy import Strategy, Summary
from bakenight.parts.senses import ONE, Senses

# Adding one of these to each rating, and taking the highest, draws a move by its probability.
GUMBEL = [round(-WORTH * log(-log((step + 0.5) / 1024))) for step in range(1024)]


class Network:
    def __init__(self, weights: list[int]) -> None:
        """From `whole_weights`."""
        if not COMPILED:
            self.weights = weights + zeros(limits.MAX_WEIGHTS - len(weights))
            self.base, self.wide = zeros(limits.WIDE_LAYER), zeros(limits.WIDE_LAYER)
            self.narrow = zeros(limits.NARROW_LAYER)
            self.active, self.sizes = zeros(limits.WIDE_LAYER + 1), zeros(limits.WIDE_LAYER + 1)
        else:
            for place in range(min(len(weights), limits.MAX_WEIGHTS)):
                self.weights[place] = weights[place]
        shapes = (RATING_LAYERS | VALUE_LAYERS).values()
        starts = [0, *accumulate([(inputs + 1) * outputs for inputs, outputs in shapes])][:6]
        self.table, self.move, self.rating, self.rating_out, self.value, self.value_out = starts

    def take_in(self, table: list[int]) -> None:
        for unit in range(limits.WIDE_LAYER):
            self.wide[unit] = 0
        self.widen(self.table, table, limits.MAX_TABLE_SENSES)
        for unit in range(limits.WIDE_LAYER):
            self.base[unit] = self.wide[unit]

    def rate(self, move: list[int]) -> int:
        """After `take_in`: the log of the odds of playing the move, plus a constant, in WORTH."""
        for unit in range(limits.WIDE_LAYER):
            self.wide[unit] = self.base[unit]
        self.widen(self.move, move, limits.MAX_MOVE_SENSES)
        return self.conclude(self.wide, self.rating, self.rating_out, WORTH)

    def expect(self) -> int:
        """After `take_in`: the `reward` that the seat to move may expect."""
        return self.conclude(self.base, self.value, self.value_out, WIN)

    def widen(self, layer: int, senses: list[int], count: int) -> None:
        # Most inputs are 0. Listing the rest first spares a branch that no processor can foresee.
        used = 0
        for place in range(count):
            self.active[used] = place
            self.sizes[used] = senses[place]
            used += senses[place] != 0
        self.active[used] = count
        self.sizes[used] = limits.SENSE_OF_ONE
        for index in range(used + 1):
            size = self.sizes[index]
            row = layer + self.active[index] * limits.WIDE_LAYER
            for unit in range(limits.WIDE_LAYER):
                self.wide[unit] += size * self.weights[row + unit]

    def conclude(self, wide: list[int], layer: int, last: int, whole: int) -> int:
        used = 0
        for place in range(limits.WIDE_LAYER):
            level = int(wide[place])
            level += limits.SENSE_OF_ONE >> 1
            self.active[used] = place
            self.sizes[used] = level // limits.SENSE_OF_ONE
            used += level >= limits.SENSE_OF_ONE
        self.active[used] = limits.WIDE_LAYER
        self.sizes[used] = PARTS
        for unit in range(limits.NARROW_LAYER):
            self.narrow[unit] = 0
        for index in range(used + 1):
            size = self.sizes[index]
            row = layer + self.active[index] * limits.NARROW_LAYER
            for unit in range(limits.NARROW_LAYER):
                self.narrow[unit] += size * self.weights[row + unit]
        total = int(self.weights[last + limits.NARROW_LAYER])
        total *= PARTS * PARTS
        for unit in range(limits.NARROW_LAYER):
            height = int(self.narrow[unit])
            weight = int(self.weights[last + unit])
            total += max(height, 0) * weight
        return min(max((total >> 8) * whole >> 16, -1000 * whole), 1000 * whole)


def reward(position: Position, seat: int) -> int:
    """For a finished game, out of WIN: 70% for the win, and 30% for the margin.

    The margin tells near misses from routs.
    """
    own = position.score(seat)
    best = 0
    for other in range(position.players):
        if other != seat:
            best = max(best, position.score(other))
    top = max(own, best, 1)
    margin = (top + own - best) * 3_000 // top
    return (7 * position.share(seat) + 3 * margin) // 10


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
            self.rate_moves(position)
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
        for index in range(count):
            if self.guide.worth[index] == best and self.senses.clinches(
                position, position.moves[index]
            ):
                self.summary.moves[0] = position.moves[index]
                return 1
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

    def look_at(self, position: Position, index: int) -> None:
        """After `shortlist`. The last two senses of a move are the guide's opinion of it."""
        self.senses.look_at(position, self.summary.moves[index])
        self.senses.move[limits.MAX_MOVE_SENSES - 2] = ONE * (self.worth[index] == 0)
        self.senses.move[limits.MAX_MOVE_SENSES - 1] = self.senses.ratio(
            max(self.worth[index], -400), 200
        )

    def rate_moves(self, position: Position) -> None:
        for index in range(self.summary.count):
            self.look_at(position, index)
            self.worth[index] = self.network.rate(self.senses.move)

    def best(self) -> int:
        """After `rate_moves`: the index of the move that is rated highest."""
        chosen = 0
        for index in range(self.summary.count):
            chosen = index if self.worth[index] > self.worth[chosen] else chosen
        return chosen

    def draw(self, whim: int) -> int:
        """As `best`, but each move by its probability. One whim gives one move the same luck."""
        for index in range(self.summary.count):
            word = ((whim ^ self.summary.moves[index]) * 1_935_289_751) & WORD
            word = ((word ^ word >> 15) * 1_540_483_477) & WORD
            word = ((word ^ word >> 13) * 1_935_289_751) & WORD
            luck = GUMBEL[word >> 22]
            self.worth[index] += luck
        return self.best()

    def choice(self, position: Position) -> int:
        """`move_in`, for code that is not compiled."""
        return self.move_in(position)
