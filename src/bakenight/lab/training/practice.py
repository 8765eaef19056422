"""Games between a learner and its league, with what the learner sensed and chose."""

from collections.abc import Sequence
from math import log
from typing import Any

from bakenight.bots.network import NetworkStrategy
from bakenight.core import limits
from bakenight.core.chance import COMPILED, Rng, zeros
from bakenight.core.codes import NOBODY, WORST
from bakenight.core.position import Position
from bakenight.core.strategy import Strategy
from bakenight.parts.senses import NO_MOVE, Senses

# A game that is not over by then is judged as it stands.
LONGEST = 1_500
# Adding one of these to each rating, and taking the highest, draws a move by its probability.
GUMBEL = [round(-1_000 * log(-log((step + 0.5) / 1024))) for step in range(1024)]


class Practice:
    """`tables` and `moves` hold rows of senses, as signed bytes."""

    def __init__(self, seed: str) -> None:
        if not COMPILED:
            self.last = zeros(limits.MAX_SEATS)
        self.rng = Rng(seed)
        self.tables, self.moves = bytearray(), bytearray()
        # For each decision: its moves, the one made, its cost, and the seat's decision before it.
        self.decisions: list[tuple[int, int, int, int]] = []
        # For each learner of each game: its last decision, its share of the win, and its lead as a
        # share of the top score.
        self.endings: list[tuple[int, int, float]] = []

    def play(
        self, game: Any, learner: NetworkStrategy, seats: Sequence[Any], tempers: Sequence[int]
    ) -> None:
        """One game. A seat is a strategy, or None for the learner. All share its senses."""
        position: Position = game.engine.position(self.rng.below(game.players))
        senses: Senses = learner.senses
        position.listen(senses)
        position.advance()
        position.settle(self.rng)
        outsider = seats.index(None)
        for seat in range(position.players):
            self.last[seat] = -1
        for _ in range(LONGEST):
            if position.to_move == NOBODY:
                break
            other: Strategy = seats[position.to_move]
            if other is None:
                move = self.decide(position, learner)
            else:
                move = senses.tempered(position, tempers[position.to_move], outsider, self.rng)
                if move == NO_MOVE:
                    other.rng = self.rng
                    move = other.move_in(position)
            position.apply(move)
            position.settle(self.rng)
        scores = position.scores()
        for seat in range(position.players):
            if self.last[seat] >= 0:
                lead = scores[seat] - max(scores[:seat] + scores[seat + 1 :])
                margin = lead / float(max(max(scores), 1))
                self.endings.append((self.last[seat], position.share(seat), margin))

    def decide(self, position: Position, learner: NetworkStrategy) -> int:
        count = learner.shortlist(position)
        # Where `medium` leaves no choice but a rude move, the decision before it pays.
        if count == 1:
            self.charge(
                position.to_move, learner.senses.rudeness(position, learner.summary.moves[0])
            )
            return learner.summary.moves[0]
        learner.take_in(position)
        for place in range(limits.MAX_TABLE_SENSES):
            self.tables.append(learner.senses.table[place] & 255)
        chosen = 0
        best = WORST
        for index in range(count):
            worth = learner.rate_move(position, index) + GUMBEL[self.rng.below(1024)]
            chosen = index if worth > best else chosen
            best = max(worth, best)
            for place in range(limits.MAX_MOVE_SENSES):
                self.moves.append(learner.senses.move[place] & 255)
        move = learner.summary.moves[chosen]
        cost = learner.senses.rudeness(position, move)
        self.decisions.append((count, chosen, cost, self.last[position.to_move]))
        self.last[position.to_move] = len(self.decisions) - 1
        return move

    def charge(self, seat: int, cost: int) -> None:
        if cost and self.last[seat] >= 0:
            count, chosen, so_far, before = self.decisions[self.last[seat]]
            self.decisions[self.last[seat]] = count, chosen, so_far + cost, before
