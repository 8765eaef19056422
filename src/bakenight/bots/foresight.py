"""The inner loop of `expert`: try a move, play on a little way by a policy, and take its value."""

from typing import Any

from bakenight.bots.network import NetworkStrategy, reward
from bakenight.core import limits
from bakenight.core.chance import Rng
from bakenight.core.codes import NOBODY
from bakenight.core.position import Position
from bakenight.core.strategy import Sampler
from bakenight.parts.senses import Senses
from bakenight.parts.tactics import Tactics

# If the seat has had no choice by this many moves past the horizon, the game counts as it stands.
OVERTIME = 400


class Foresight:
    """Built from a view alone. The seat plays its best, and each rival as it is foretold to."""

    def __init__(self, view: Any, own: NetworkStrategy, theirs: NetworkStrategy, rng: Rng) -> None:
        """`own` and `theirs` share their senses, and play-outs overwrite what those remember."""
        game = view.game
        self.seat: int = view.seat
        self.rng = rng
        self.horizon: int = game.part(Tactics).horizon
        self.sampler: Sampler = game.engine.sampler(view, True)
        self.own, self.theirs = own, theirs
        self.past: Senses = game.part(Tactics).senses()
        self.past.catch_up(view.history)
        self.world: Position = game.engine.position(0)
        self.scratch: Position = game.engine.position(0)
        self.scratch.listen(self.own.senses)
        self.luck, self.draws = Rng(), Rng()
        # Whether the seat pays for its dull moves. Half of what training charged is enough.
        self.polite = True

    def opinion(self) -> list[tuple[int, int]]:
        """The sensible moves as (rating, move), the best first."""
        self.sampler.deal(self.world, self.rng)
        self.begin()
        self.own.worth[0] = 0
        if self.own.shortlist(self.scratch) > 1:
            self.own.take_in(self.scratch)
            self.own.rate_moves(self.scratch)
        count = self.own.summary.count
        rated = [(self.own.worth[index], self.own.summary.moves[index]) for index in range(count)]
        return sorted(rated, reverse=True)

    def trial(self, moves: list[int]) -> list[int]:
        """The seat's expected `reward` after each move. All meet the same hands and luck."""
        self.sampler.deal(self.world, self.rng)
        self.luck.split_from(self.rng)
        return [self.value_of(move) for move in moves]

    def begin(self) -> None:
        self.scratch.copy_from(self.world)
        self.draws.copy_from(self.luck)
        for place in range(limits.MAX_REMEMBERED):
            self.own.senses.memory[place] = self.past.memory[place]

    def value_of(self, move: int) -> int:
        self.begin()
        whim = self.draws.next_word()
        cost = 0
        for made in range(self.horizon + OVERTIME):
            if self.polite and self.scratch.to_move == self.seat:
                cost += self.own.senses.rudeness(self.scratch, move) >> 1
            self.scratch.apply(move)
            self.scratch.settle(self.draws)
            if self.scratch.to_move == NOBODY:
                break
            player = self.own if self.scratch.to_move == self.seat else self.theirs
            chosen = 0
            if player.shortlist(self.scratch) > 1:
                player.take_in(self.scratch)
                if player is self.own and made >= self.horizon:
                    return player.network.expect() - cost
                player.rate_moves(self.scratch)
                # Keyed to the turn, a rival's whims stay the same whichever move is on trial.
                turn = self.scratch.turns * limits.MAX_SEATS + self.scratch.to_move
                chosen = player.best() if player is self.own else player.draw(whim ^ turn << 12)
            move = player.summary.moves[chosen]
        return reward(self.scratch, self.seat) - cost
