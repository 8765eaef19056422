"""After a game: each seat's chance of winning as it went, and each seat's costliest moves."""

import time
from collections.abc import Iterator
from math import sqrt
from statistics import fmean, stdev
from typing import Any

from bakenight.bots.coach import reason_for
from bakenight.bots.playouts import PlayOuts
from bakenight.bots.search import search
from bakenight.core.chance import COMPILED, Rng
from bakenight.core.codes import WIN
from bakenight.core.state import State, begin
from bakenight.core.view import View
from bakenight.parts.coach import Coach
from bakenight.parts.tactics import Tactics

MISTAKES_SHOWN = 3
# Play-outs for a point of the graph, and pairs of them to measure a loss.
CHANCE_PLAY_OUTS = 300
LOSS_PLAY_OUTS = 800
FEWEST_PAIRS = 20
# A mistake costs at least this much chance of winning, and this many standard errors of it. Over
# the hundred or so moves of a game, noise alone passes 3 standard errors about one time in eight.
LEAST_LOSS = 0.02
STANDARD_ERRORS = 3
GRAPH_SHARE_OF_TIME = 0.3


def review(state: State, seconds: float = 8.0) -> dict[str, Any]:
    """JSON-ready: `chances` for each position from the deal on, and `mistakes` for each seat.

    The graph sees all hands. A move is judged only from the view of the seat that made it.
    Where time is short, fewer games are played out.
    """
    started = time.monotonic()
    chances = _chances(state, started + seconds * GRAPH_SHARE_OF_TIME)
    mistakes: list[list[dict[str, Any]]] = [[] for _ in range(state.game.players)]
    for position, move in zip(_positions(state), state.played, strict=False):
        left = started + seconds - time.monotonic()
        if left <= 0:
            break
        view = position.view(position.to_move)
        # Forced moves take no time, so the others may take more than an even share.
        allowed = min(1.5 * left / (state.move_count - position.move_count), left)
        if mistake := judge(view, move, allowed):
            mistakes[mistake["seat"]].append(mistake)
    worst = [sorted(found, key=lambda m: -m["loss"])[:MISTAKES_SHOWN] for found in mistakes]
    return {"chances": chances, "mistakes": worst}


def judge(view: View, move: str, seconds: float) -> dict[str, Any] | None:
    """The move as a mistake, or None if no other is better beyond the noise."""
    game = view.game
    played = game.engine.codes[move]
    deadline = time.monotonic() + seconds
    rng = Rng(f"review {view.move_count}")
    better, _ = search(view, rng, game.part(Tactics).simulations // 2, seconds / 2)
    if better == played:
        return None
    # Fresh play-outs, since those that picked the better move flatter it.
    play_outs = PlayOuts(view, rng)
    gaps: list[float] = []
    while len(gaps) < LOSS_PLAY_OUTS and time.monotonic() < deadline:
        theirs, ours = play_outs.trial([played, better], True)
        gaps.append((ours - theirs) / WIN)
    if len(gaps) < FEWEST_PAIRS:
        return None
    loss = fmean(gaps)
    if loss < max(LEAST_LOSS, STANDARD_ERRORS * stdev(gaps) / sqrt(len(gaps))):
        return None
    return {
        "number": view.move_count + 1,
        "seat": view.seat,
        "move": str(move),
        "move_text": game.part(Coach).move_text(view, played).to_dict(),
        "better": str(game.engine.by_code[better]),
        "better_text": game.part(Coach).move_text(view, better).to_dict(),
        "loss": round(loss, 3),
        "reason": reason_for(view, better, played).to_dict(),
    }


def _positions(state: State) -> Iterator[State]:
    """One state, at each point of the game in turn."""
    position = begin(state.game, state.origin)
    yield position
    for move in state.played:
        position.play(move)
        yield position


def _chances(state: State, deadline: float) -> list[list[float]]:
    """Every position meets the same luck, so that the graph moves with the game and not with it.

    Rounds of play-outs go over the whole game until time is up. A position that the first round
    does not reach in time repeats the one before it.
    """
    players = state.game.players
    opening = next(_positions(state)).view(None)
    batch = CHANCE_PLAY_OUTS // 10 if COMPILED else 1
    rounds: list[list[list[float]]] = [[] for _ in range(state.move_count + 1)]
    for number in range(CHANCE_PLAY_OUTS // batch):
        rng = Rng()
        play_outs = PlayOuts(opening, rng)
        for found, position in zip(rounds, _positions(state), strict=True):
            if time.monotonic() > deadline:
                break
            rng.seed(f"chances {number}")
            found.append(play_outs.chances(position.position, batch))
        if time.monotonic() > deadline:
            break
    chances = []
    latest = [1 / players] * players
    for found in rounds:
        latest = [round(fmean(shares), 3) for shares in zip(*found, strict=True)] or latest
        chances.append(latest)
    if winners := state.winners():
        chances[-1] = [round((seat in winners) / len(winners), 3) for seat in range(players)]
    return chances
