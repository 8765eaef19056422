"""Our `hard` against OpenSpiel's Python IS-MCTS, at an equal number of simulations a move.

One `hard` plays IS-MCTS in every other seat, at each game's smallest table, with its seat
rotated. IS-MCTS has OpenSpiel's usual settings: UCT, one random roll-out for a simulation, and a
fresh `resample_from_infostate` for each. `hard` brings the game's own strategy to its play-outs,
so this compares two bots, not two tree searches. A shared win is split.

The random roll-outs are played by our engine, which picks moves and cards with the same odds as
OpenSpiel's evaluator and is hundreds of times quicker. --python-roll-outs uses OpenSpiel's own.
Needs the rl extra.
"""

import argparse
import time

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

import bakenight
from bakenight.core.chance import Rng
from bakenight.core.limits import MAX_DECISIONS
from bakenight.core.strategy import RandomStrategy, play_out
from bakenight.envs._shared import rewards
from bakenight.envs.openspiel import SpielBot
from bakenight.games import GAMES
from bakenight.lab.machine import cores
from bakenight.lab.wilson import wilson_interval
from bakenight.lab.workers import spread

# Returns span a little over 1, for which this is the textbook constant.
UCT_C = 2**0.5


class RandomRollOuts(mcts.RandomRolloutEvaluator):
    def __init__(self, rng):
        super().__init__(1, rng)
        self.player, self.draws = RandomStrategy(), Rng(rng.randint(2**31))
        self.player.rng.split_from(self.draws)

    def evaluate(self, state):
        end = state.course.state.copy()
        position = end.position
        position.log = None
        play_out(position, self.player, self.draws, MAX_DECISIONS)
        return np.array(rewards(end))


def play(job):
    """`hard`'s share of the win, then the seconds and the moves of `hard` and of IS-MCTS."""
    name, simulations, in_python, number = job
    players, rng = GAMES[name].min_players, np.random.RandomState(number)
    game = pyspiel.load_game(f"bakenight_{name.replace('-', '_')}", {"players": players})
    rollouts = mcts.RandomRolloutEvaluator(1, rng) if in_python else RandomRollOuts(rng)
    theirs = ismcts.ISMCTSBot(game, rollouts, UCT_C, simulations, random_state=rng)
    theirs.set_resampler(lambda state, player: state.resample_from_infostate(player, rng.uniform))
    ours = SpielBot(bakenight.bot("hard", number, simulations=simulations))
    seat, seconds, moves = number % players, [0.0, 0.0], [0, 0]
    state, dealer = game.new_initial_state(), np.random.default_rng(number)
    while not state.is_terminal():
        if state.is_chance_node():
            outcomes, odds = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(dealer.choice(outcomes, p=odds))
            continue
        side, started = int(state.current_player() != seat), time.process_time()
        action = (ours, theirs)[side].step(state)
        seconds[side] += time.process_time() - started
        moves[side] += 1
        state.apply_action(action)
    return (state.returns()[seat] * (players - 1) + 1) / players, *seconds, *moves


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=50, help="of each game")
    parser.add_argument("--simulations", type=int, default=100)
    parser.add_argument("--python-roll-outs", action="store_true")
    parser.add_argument("--workers", type=int, default=cores())
    args = parser.parse_args()

    print(f"{args.simulations} simulations a move, {args.games} games each\n")
    print("| Game | Players | `hard` wins | 95% interval | Even | ms a move: `hard` | IS-MCTS |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, kind in GAMES.items():
        jobs = [
            (name, args.simulations, args.python_roll_outs, number) for number in range(args.games)
        ]
        wins, ours, theirs, our_moves, their_moves = np.sum(
            list(spread(play, jobs, args.workers)), axis=0
        )
        low, high = wilson_interval(wins / args.games, args.games)
        print(
            f"| `{name}` | {kind.min_players} | {wins / args.games:.0%} | {low:.0%} to {high:.0%} "
            f"| {1 / kind.min_players:.0%} | {1000 * ours / our_moves:.1f} "
            f"| {1000 * theirs / their_moves:.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
