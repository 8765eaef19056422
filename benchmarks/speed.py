"""The engine beside OpenSpiel, with 4 players, on one core and in one run.

A shared machine's speed drifts, so each piece of work is timed in many short rounds, ours just
after the peer's. A ratio is the median of the rounds' ratios, with their quartiles.

- Play-outs: `bakenight simulate --workers 1`, as decisions over its own `seconds`. The peer is
  OpenSpiel's C++ `RandomRolloutEvaluator`, run from the first decision by an `MCTSBot` with two
  simulations. Its decisions are the roll-outs times the mean length of a random game from there.
- Python loop: whole random games through `legal_moves()` and `play()`, or `legal_actions()` and
  `apply_action()`, with the deal on both clocks. OpenSpiel deals through chance steps in the same
  loop, which are not counted as decisions. A second row leaves those off its clock, and still has
  our dealing on ours.
- Search: play-outs a second from mid-game, all set-up included. The peer is the C++ `ISMCTSBot`
  with one random roll-out to a simulation, which `crazy_eights` does not support.
"""

import argparse
import json
import random
import subprocess
import sys
import time
from collections import defaultdict
from operator import truediv
from statistics import fmean, median, quantiles

import pyspiel

import bakenight
from bakenight.bots.search import search
from bakenight.core.chance import Rng
from bakenight.games import GAMES
from bakenight.parts.tactics import Tactics

PEERS = {"hearts": "hearts", "crazy_eights": "crazy_eights(players=4)"}
LOOPS = ("Python loop", "Python loop, the peer's deal untimed")
# Each piece of work, with the peer's work that it is set against.
WORK = {
    "Random play-outs": "Random play-outs",
    "`medium` bots": "Random play-outs",
    **{work: work for work in LOOPS},
    "Search": "Search",
}


def peer_advance(state, decisions):
    """Plays at random up to the next decision after so many. Returns how many it made."""
    made = 0
    while not state.is_terminal() and (state.is_chance_node() or made < decisions):
        if state.is_chance_node():
            actions, odds = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(random.choices(actions, odds)[0])
        else:
            state.apply_action(random.choice(state.legal_actions()))
            made += 1
    return made


def peer_play_outs(game, roll_outs):
    decisions = seconds = 0
    for _ in range(8):
        state = game.new_initial_state()
        peer_advance(state, 0)
        length = fmean(peer_advance(state.clone(), 10**6) for _ in range(10))
        evaluator = pyspiel.RandomRolloutEvaluator(roll_outs // 8, 1)
        bot = pyspiel.MCTSBot(game, evaluator, 2.0, 2, 1000, False, 1, False)
        started = time.perf_counter()
        bot.mcts_search(state)
        seconds += time.perf_counter() - started
        decisions += (roll_outs // 8) * (2 * length - 1)
    return decisions / seconds


def peer_loop(game, games):
    """Decisions a second, with and without the time of the chance steps."""
    decisions = seconds = 0
    begun = time.perf_counter()
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            # Picking evenly from the legal outcomes is the quickest way to deal from Python.
            while state.is_chance_node():
                state.apply_action(random.choice(state.legal_actions()))
            started = time.perf_counter()
            while state.current_player() >= 0:
                state.apply_action(random.choice(state.legal_actions()))
                decisions += 1
            seconds += time.perf_counter() - started
    return decisions / (time.perf_counter() - begun), decisions / seconds


def peer_search(game, positions, simulations):
    seconds = searched = 0
    while searched < positions:
        state = game.new_initial_state()
        peer_advance(state, 36)
        if len(state.legal_actions()) > 1:
            bot = pyspiel.ISMCTSBot(1, pyspiel.RandomRolloutEvaluator(1, 1), 2.0, simulations)
            started = time.perf_counter()
            bot.step(state)
            seconds += time.perf_counter() - started
            searched += 1
    return positions * simulations / seconds


def our_play_outs(name, bots, games):
    options = ["--players", "4", "--bots", bots, "--games", str(games), "--workers", "1", "--json"]
    command = [sys.executable, "-m", "bakenight", "simulate", name, *options]
    result = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return result["decisions"] / result["seconds"]


def our_loop(game, games):
    decisions, started = 0, time.perf_counter()
    for seed in range(games):
        state = game.new(seed)
        while not state.is_over:
            state.play(random.choice(state.legal_moves()))
            decisions += 1
    return decisions / (time.perf_counter() - started)


def mid_game_views(game, count):
    views = []
    for seed in range(count):
        state, bot, seen = game.new(seed), bakenight.bot("medium", seed), []
        while not state.is_over:
            seen.append(state.view(state.to_move))
            state.play(bot.choose(seen[-1]))
        views.append(seen[len(seen) // 2])
    return views


def our_search(views):
    """Play-outs a second, and the median seconds of a move that needed any."""
    timed = []
    for view in views:
        started = time.perf_counter()
        _, run = search(view, Rng(1), view.game.part(Tactics).simulations)
        timed.append((run, time.perf_counter() - started))
    runs, seconds = zip(*timed, strict=True)
    return sum(runs) / sum(seconds), median(took for run, took in timed if run)


def one_round(size):
    """(work, game, rate) for everything once, with the timings that are compared side by side."""
    peers = {name: pyspiel.load_game(spec) for name, spec in PEERS.items()}
    ours = {name: bakenight.load(name, 4) for name in GAMES}
    for name, peer in peers.items():
        yield "Random play-outs", name, peer_play_outs(peer, size // 4)
    for work, bots in (("Random play-outs", "random"), ("`medium` bots", "medium")):
        for name in ours:
            yield work, name, our_play_outs(name, bots, size)
    for name, peer in peers.items():
        yield from zip(LOOPS, [name, name], peer_loop(peer, size // 50), strict=True)
    for name, game in ours.items():
        yield from zip(LOOPS, [name, name], [our_loop(game, size // 50)] * 2, strict=True)
    yield "Search", "hearts", peer_search(peers["hearts"], 6, 1000)
    for name, game in ours.items():
        yield from zip(
            ("Search", "move"), [name, name], our_search(mid_game_views(game, 10)), strict=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--games", type=int, default=10_000, help="for each timing of play-outs")
    args = parser.parse_args()
    random.seed(1)
    rates = defaultdict(list)
    for _ in range(max(args.rounds, 3)):
        for work, name, rate in one_round(args.games):
            rates[work, name].append(rate)
    print(f"| Work, a second | {' | '.join(f'`{name}`' for name in (*PEERS, *GAMES))} |")
    print("|---" * (1 + len(PEERS) + len(GAMES)) + "|")
    for work, against in WORK.items():
        cells = [f"{median(rates[work, name]):,.0f}" if rates[work, name] else "" for name in PEERS]
        for name in GAMES:
            low, ratio, high = quantiles(map(truediv, rates[work, name], rates[against, "hearts"]))
            cells.append(
                f"{median(rates[work, name]):,.0f}: {ratio:.2f}× ({low:.2f} to {high:.2f})"
            )
        print(f"| {work} | {' | '.join(cells)} |")
    print()
    for name in GAMES:
        print(f"{name}: a default `hard` move takes {median(rates['move', name]) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
