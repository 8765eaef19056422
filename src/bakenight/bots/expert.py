"""`expert`: it tries the moves that `learnt` likes, until one is clearly best or time is up."""

import time
from collections.abc import Iterator
from math import inf, sqrt
from operator import sub

from bakenight.bots.foresight import Foresight
from bakenight.bots.layers import WORTH
from bakenight.bots.policy import shipped
from bakenight.bots.search import search
from bakenight.core.chance import COMPILED, Rng
from bakenight.core.codes import WIN
from bakenight.core.view import View
from bakenight.parts.tactics import Tactics

MOST_MOVES = 6
# Before any play-out, a move is taken to be this much worse for each 1 that it is rated lower,
# give or take DOUBT. Both are shares of a win.
TRUST, DOUBT = 0.002, 0.012
# A move is dropped once it is this many standard errors behind, or could gain next to nothing.
CLEARLY, TRIFLE = 2.0, 0.001
FIRST_TRIALS = 16


def foresight(view: View, rng: Rng) -> Foresight:
    return Foresight(view, *shipped(view.game).both_sides(view.game), rng)


def ponder(view: View, rng: Rng, simulations: int | None, seconds: float | None = None) -> int:
    """The best move found in up to `simulations` play-outs: by `hard`, where that is the better."""
    deadline = time.monotonic() + (inf if seconds is None else seconds)
    if len(view.legal_codes) == 1:
        return view.legal_codes[0]
    if not (tactics := view.game.part(Tactics)).suits_expert():
        return search(view, rng, simulations or tactics.simulations, seconds)[0]
    sight = foresight(view, rng)
    rated = sight.opinion()[:MOST_MOVES]
    # Uncompiled, the few play-outs that fit in a turn could not outweigh the rating.
    if not COMPILED and (simulations is None or seconds is not None):
        return rated[0][1]
    hunches = {move: TRUST * rating / WORTH for rating, move in rated}
    values: dict[int, list[int]] = {move: [] for move in hunches}
    left, done, best = simulations or tactics.foresights, 0, rated[0][1]
    while len(values) > 1 and left >= len(values) and time.monotonic() < deadline:
        moves = list(values)
        for _ in range(min(max(FIRST_TRIALS, done // 2), left // len(moves))):
            for move, value in zip(moves, sight.trial(moves), strict=True):
                values[move].append(value)
            left, done = left - len(moves), done + 1
            if time.monotonic() > deadline:
                break
        gains = dict(_gains(values, hunches, best))
        best = max(gains, key=lambda move: gains[move][0])
        for move, (gain, error) in _gains(values.copy(), hunches, best):
            if move != best and gain + CLEARLY * error < TRIFLE:
                del values[move]
    return best


def _gains(
    values: dict[int, list[int]], hunches: dict[int, float], over: int
) -> Iterator[tuple[int, tuple[float, float]]]:
    """Each move's gain over one of them, and its standard error: the hunch, then the evidence."""
    for move, found in values.items():
        gaps = list(map(sub, found, values[over]))
        mean = sum(gaps) / len(gaps) / WIN
        # One more trial is imagined, so that a few equal results prove nothing.
        spread = sum(gap * gap for gap in gaps) / WIN**2 - len(gaps) * mean * mean + 0.2**2
        sureness = len(gaps) ** 2 / spread
        total = sureness + 1 / DOUBT**2
        gain = (sureness * mean + (hunches[move] - hunches[over]) / DOUBT**2) / total
        yield move, (gain, sqrt(1 / total))
