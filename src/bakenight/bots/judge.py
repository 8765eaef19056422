"""Was there a clearly better move? It is judged from the view of the seat that had to choose."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from math import sqrt
from statistics import fmean, stdev

from bakenight.bots.expert import foresight, ponder
from bakenight.bots.playouts import PlayOuts
from bakenight.bots.search import candidates
from bakenight.core.chance import Rng
from bakenight.core.codes import WIN
from bakenight.core.view import View
from bakenight.parts.tactics import Tactics

# A mistake costs at least this much chance of winning, and this many standard errors of it. Over
# the hundred or so moves of a game, noise alone passes 3 standard errors about one time in eight.
LEAST_LOSS = 0.02
STANDARD_ERRORS = 3
# A measurement starts with this part of its play-outs, and doubles them while it is in doubt.
FIRST_PART = 8


def propose(view: View, share: float) -> int:
    """`expert`'s move with that share of its play-outs. With none, its first thought."""
    rng, tactics = Rng(f"review {view.move_count}"), view.game.part(Tactics)
    if share:
        return ponder(view, rng, int(tactics.foresights * share))
    return foresight(view, rng).opinion()[0][1] if tactics.suits_expert() else candidates(view)[0]


def cost(view: View, played: int, better: int, pairs: int, *, thorough: bool = True) -> float:
    """The chance of winning that the move gave up, or 0 if that is lost in the noise."""
    trials, gaps = _gaps(view, [played, better], thorough, to_the_end=True), list[float]()
    while len(gaps) < pairs:
        gaps += islice(trials, len(gaps) or pairs // FIRST_PART)
        if fmean(gaps) <= max(LEAST_LOSS - 2 * _error(gaps), 0):
            return 0
    return fmean(gaps) if fmean(gaps) > max(LEAST_LOSS, STANDARD_ERRORS * _error(gaps)) else 0


def falls_behind(view: View, played: int, better: int, pairs: int, *, thorough: bool) -> bool:
    """By a finer measure, which tells moves apart even for a seat with little chance."""
    gaps = list(islice(_gaps(view, [played, better], thorough, to_the_end=False), pairs))
    return fmean(gaps) > _error(gaps)


def _gaps(view: View, moves: list[int], thorough: bool, *, to_the_end: bool) -> Iterator[float]:
    """From fresh play-outs, since those that picked the better move flatter it.

    They are `expert`'s if the look is thorough, or else `medium`'s, which cost far less.
    """
    rng = Rng(f"measure {view.move_count}")
    if thorough and view.game.part(Tactics).suits_expert():
        sight = foresight(view, rng)
        sight.polite = False
        trial = partial(sight.trial, moves)
    else:
        trial = partial(PlayOuts(view, rng).trial, moves, to_the_end)
    while True:
        theirs, ours = trial()
        yield (ours - theirs) / WIN


def _error(gaps: list[float]) -> float:
    return stdev(gaps) / sqrt(len(gaps))
