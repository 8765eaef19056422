"""After a game: each seat's chance of winning as it went, and each seat's costliest moves.

The work is fixed by the record and not by the clock, and each position is looked at on its own.
So a review can be done in pieces of any size, and always comes out the same.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from operator import itemgetter
from typing import Any, Literal

from msgspec import Struct, structs

from bakenight.bots.coach import reason_for
from bakenight.bots.judge import LEAST_LOSS, cost, falls_behind, propose
from bakenight.bots.playouts import PlayOuts
from bakenight.core.chance import COMPILED, Rng
from bakenight.core.state import State, begin
from bakenight.core.view import View
from bakenight.parts.coach import Coach
from bakenight.parts.tactics import Tactics

MISTAKES_SHOWN = 3
# In choosing which to show, passing up points counts for this much more: a child can see it.
POINTS_WEIGHT = 0.15
# A seat that lost is praised only if this share of its choices were the coach's too.
AGREEMENT = 0.5
# A game's size is its moves times the moves of a play-out. Four at Frenemy make about 30,000.
LONGEST_TRIAL = 1_000
LARGEST_THOROUGH = 80_000
LARGEST_WHOLE = 400_000 if COMPILED else 60_000

Shares = list[float]


class Effort(Struct, frozen=True):
    #: Why less is done than in a thorough review.
    hurry: Literal["slow_device", "long_game"] | None
    #: The share of `expert`'s play-outs that look for a better move, and the pairs that test it.
    search: float
    pairs: int
    #: Games played on from a point of the graph, and moves from one point to the next.
    games: int
    stride: int
    #: How many positions make a piece of work that is soon done.
    piece: int
    #: Of this many moves, one is judged.
    one_in: int = 1


THOROUGH = Effort(None, search=0.2, pairs=320, games=300, stride=1, piece=10)
SLOW_DEVICE = Effort("slow_device", search=0, pairs=96, games=48, stride=6, piece=2)
LONG_GAME = Effort("long_game", search=0, pairs=160, games=100, stride=4, piece=40)


class Look(Struct):
    """What was found at one position."""

    #: Points of the graph, by the number of moves made.
    chances: dict[int, Shares]
    #: The seat to move, if it had a choice.
    chooser: int | None = None
    judged: bool = False
    agreed: bool = False
    #: If another move was clearly better: the tip, and the chance lost as far as the seat knew.
    tip: dict[str, Any] | None = None
    cost: float = 0


def review(state: State, effort: Effort | None = None) -> dict[str, Any]:
    """All the pieces at once."""
    effort = effort or effort_for(state)
    return sum_up(state.game.players, state.winners(), effort, look(state, effort))


def effort_for(state: State) -> Effort:
    trial = begin(state.game, state.origin)
    trial.autoplay(state.game.part(Tactics).strategy("medium"), LONGEST_TRIAL)
    size = state.move_count * trial.move_count
    if COMPILED and size <= LARGEST_THOROUGH:
        return THOROUGH
    effort, one_in = LONG_GAME if COMPILED else SLOW_DEVICE, max(ceil(size / LARGEST_WHOLE), 1)
    return structs.replace(effort, one_in=one_in, stride=effort.stride * one_in)


def look(state: State, effort: Effort, start: int = 0, stop: int | None = None) -> list[Look]:
    """At the positions after `start` moves, up to but without that after `stop`."""
    position = begin(state.game, state.origin)
    rng = Rng()
    play_outs = PlayOuts(position.view(None), rng)

    def chances(point: State) -> Shares:
        # Every point meets the same luck, so that the graph moves with the game and not with it.
        rng.seed("chances")
        return [round(share, 3) for share in play_outs.chances(point.position, effort.games)]

    for made in state.played[:start]:
        position.play(made)
    looks = []
    for move in [*state.played, None][start:stop]:
        here = position.move_count
        found = _judge(position, move, effort) if move else Look({})
        if move and found.tip:
            # `medium` may overlook the better move too, but the chance was there.
            lines = position, _after(position, found.tip["better"])
            found.chances[here] = max(map(chances, lines), key=itemgetter(found.tip["seat"]))
            found.chances[here + 1] = chances(_after(position, move))
        elif not move or here % effort.stride == 0:
            found.chances[here] = chances(position)
        looks.append(found)
        if move:
            position.play(move)
    return looks


def sum_up(
    players: int, winners: Sequence[int], effort: Effort, looks: Sequence[Look]
) -> dict[str, Any]:
    """JSON-ready, from a look at every position. The fields are in docs/learning.md."""
    chances = _joined({n: shares for found in looks for n, shares in found.chances.items()})
    choices = [[found for found in looks if found.chooser == seat] for seat in range(players)]
    return {
        "chances": chances,
        "mistakes": [_costliest(own, chances) for own in choices],
        "hurry": effort.hurry,
        "seats": [
            {
                "choices": len(own),
                "judged": sum(found.judged for found in own),
                "flawless": not effort.hurry and _is_flawless(own, seat in winners),
            }
            for seat, own in enumerate(choices)
        ],
    }


def _judge(position: State, move: str, effort: Effort) -> Look:
    if len(position.legal_moves()) == 1:
        return Look({})
    if Rng(f"judged {position.move_count}").below(effort.one_in):
        return Look({}, position.to_move)
    view = position.view(position.to_move)
    engine = view.game.engine
    played, better = engine.codes[move], propose(view, effort.search)
    found = Look({}, view.seat, judged=True, agreed=better == played)
    if found.agreed:
        return found
    thorough = not effort.hurry
    found.cost = cost(view, played, better, effort.pairs, thorough=thorough)
    points = _points_passed_up(position, move, engine.by_code[better])
    # Points that are passed up are named even where they hardly change who wins.
    if found.cost or (
        points and falls_behind(view, played, better, 2 * effort.pairs, thorough=thorough)
    ):
        found.tip = _tip(view, played, better, points)
    return found


def _after(position: State, move: str) -> State:
    after = position.copy()
    after.play(move)
    return after


def _points_passed_up(position: State, move: str, better: str) -> int:
    """What the better move scores at once, beyond a move that lets the turn go."""
    seat, made = position.position.turn_seat, _after(position, move)
    if seat != position.to_move or made.position.turns == position.position.turns:
        return 0
    return max(_after(position, better).scores()[seat] - made.scores()[seat], 0)


def _tip(view: View, played: int, better: int, points: int) -> dict[str, Any]:
    by_code, coach = view.game.engine.by_code, view.game.part(Coach)
    return {
        "number": view.move_count + 1,
        "seat": view.seat,
        "move": str(by_code[played]),
        "move_text": coach.move_text(view, played).to_dict(),
        "better": str(by_code[better]),
        "better_text": coach.move_text(view, better).to_dict(),
        "reason": reason_for(view, better, played).to_dict(),
        "points": points,
    }


def _joined(points: dict[int, Shares]) -> list[Shares]:
    """A row for every position, on straight lines from point to point."""
    rows = [points[0]]
    for start, stop in pairwise(sorted(points)):
        for step in range(1, stop - start + 1):
            ends = zip(points[start], points[stop], strict=True)
            rows.append([round(a + (b - a) * step / (stop - start), 3) for a, b in ends])
    return rows


def _costliest(choices: Sequence[Look], chances: Sequence[Shares]) -> list[dict[str, Any]]:
    """A tip's loss is the graph's own fall. A poor move that happened to do no harm is left out."""
    weighed = []
    for found in choices:
        if tip := found.tip:
            before, after = (chances[tip["number"] + step][tip["seat"]] for step in (-1, 0))
            loss = round(max(before - after, 0), 3)
            if loss >= LEAST_LOSS or tip["points"]:
                weight = min(loss, found.cost) + POINTS_WEIGHT * bool(tip["points"])
                weighed.append((weight, {**tip, "loss": loss}))
    worst = sorted(weighed, key=lambda pair: -pair[0])[:MISTAKES_SHOWN]
    return sorted((tip for _, tip in worst), key=lambda tip: -tip["loss"])


def _is_flawless(choices: Sequence[Look], won: bool) -> bool:
    """Far enough behind, no move costs anything. So finding no mistake is not enough."""
    if not choices or any(found.tip for found in choices):
        return False
    return won or sum(found.agreed for found in choices) >= AGREEMENT * len(choices)
