"""The inner loop of search: deal a position that fits a view, try each move, and play on."""

from typing import Any

from bakenight.core.chance import Rng
from bakenight.core.codes import NOBODY, WIN
from bakenight.core.limits import MAX_DECISIONS
from bakenight.core.position import Position
from bakenight.core.strategy import Sampler, Strategy, play_out
from bakenight.parts.tactics import Tactics

# A play-out that has not ended after this many moves is judged as it stands.
LONGEST = MAX_DECISIONS // 20


class PlayOuts:
    """Built from a view alone."""

    def __init__(self, view: Any, rng: Rng) -> None:
        game = view.game
        self.seat: int = NOBODY if view.seat is None else view.seat
        self.rng = rng
        self.sampler: Sampler = game.engine.sampler(view, True)
        self.guide: Strategy = game.part(Tactics).strategy("medium")
        self.world: Position = game.engine.position(0)
        self.scratch: Position = game.engine.position(0)
        self.luck, self.draws, self.whims = Rng(), Rng(), Rng()
        self.guide.rng = self.whims

    def trial(self, moves: list[int], to_the_end: bool) -> list[int]:
        """The seat's prospects after each move, out of WIN. All meet the same hands and luck."""
        self.sampler.deal(self.world, self.rng)
        self.luck.split_from(self.rng)
        values = []
        for move in moves:
            self.begin()
            self.scratch.apply(move)
            if to_the_end:
                play_out(self.scratch, self.guide, self.draws, LONGEST)
                values.append(self.scratch.share(self.seat))
            else:
                play_out(self.scratch, self.guide, self.draws, self.guide.horizon)
                values.append(self.prospects())
        return values

    def wins_at_once(self, move: int) -> bool:
        """Whether, in one more sample, the move ends the game with the seat as its only winner."""
        self.sampler.deal(self.scratch, self.rng)
        self.scratch.apply(move)
        return self.scratch.to_move == NOBODY and self.scratch.share(self.seat) == WIN

    def chances(self, position: Position, count: int) -> list[float]:
        """Each seat's share of `count` games played on from a position."""
        self.world.copy_from(position)
        totals = [0] * position.players
        for _ in range(count):
            self.luck.split_from(self.rng)
            self.begin()
            play_out(self.scratch, self.guide, self.draws, LONGEST)
            for seat in range(position.players):
                totals[seat] += self.scratch.share(seat)
        return [total / float(WIN * count) for total in totals]

    def begin(self) -> None:
        self.scratch.copy_from(self.world)
        self.draws.copy_from(self.luck)
        self.whims.split_from(self.draws)

    def prospects(self) -> int:
        """A smooth stand-in for `share`, which needs far fewer play-outs to tell moves apart.

        Each seat's weight halves for every `spread` sixteenths of a point that it is behind.
        """
        spread = self.guide.spread(self.scratch)
        if spread == 0:
            return self.scratch.share(self.seat)
        top = 0
        for seat in range(self.scratch.players):
            top = max(top, self.scratch.score(seat))
        own = 0
        total = 0
        for seat in range(self.scratch.players):
            halvings = min((top - self.scratch.score(seat)) * 256 // spread, 255)
            weight = ((32 - (halvings & 15)) << 11) >> (halvings >> 4)
            total += weight
            if seat == self.seat:
                own = weight
        return WIN * own // total
