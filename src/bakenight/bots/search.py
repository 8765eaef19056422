"""`hard`: sampled play-outs of the plausible moves, with the worse half dropped at each stage."""

import time
from operator import add

from bakenight.bots.playouts import PlayOuts
from bakenight.core.chance import Rng
from bakenight.core.codes import WIN
from bakenight.core.view import View
from bakenight.parts.tactics import Tactics

# A move must win at once in this many samples to be played with no further search.
SURE_AFTER = 40


def candidates(view: View) -> list[int]:
    """The moves worth searching, with the one that `medium` likes best first."""
    return view.game.part(Tactics).strategy("medium").candidates(view)


def search(view: View, rng: Rng, simulations: int, seconds: float | None = None) -> tuple[int, int]:
    """The best move found, and how many play-outs were run."""
    deadline = None if seconds is None else time.monotonic() + seconds
    moves = candidates(view)
    if len(moves) == 1:
        return moves[0], 0
    play_outs = PlayOuts(view, rng)
    for move in moves:
        if all(play_outs.wins_at_once(move) for _ in range(SURE_AFTER)):
            return move, 0
    guide = moves[0]
    # With few play-outs, noise would pick the move, so `medium`'s choice starts a win ahead.
    totals = [WIN * (move == guide) for move in moves]
    run = 0
    for stages_left in range((len(moves) - 1).bit_length(), 0, -1):
        stage_ends = None
        if deadline is not None:
            stage_ends = time.monotonic() + (deadline - time.monotonic()) / stages_left
        for _ in range((simulations - run) // stages_left // len(moves)):
            if stage_ends is not None and time.monotonic() > stage_ends:
                break
            totals = list(map(add, totals, play_outs.trial(moves, False)))
            run += len(moves)
        kept = sorted(range(len(moves)), key=lambda index: -totals[index])[: (len(moves) + 1) // 2]
        moves, totals = [moves[index] for index in kept], [totals[index] for index in kept]
    return moves[0], run
