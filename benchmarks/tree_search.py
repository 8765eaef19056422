"""The flat search that `hard` uses, beside information-set MCTS, each against three `medium`.

Both sample positions, prune moves, play out and score in the same way, on the same deals. The tree
is over the seat's own information sets, and `medium` plays the other seats in it. It is written in
Python and takes longer, so the flat search is also run with 2.5 times the play-outs.
"""

import argparse
import math

import bakenight
from bakenight.bots.playouts import PlayOuts
from bakenight.bots.search import candidates
from bakenight.core.chance import Rng
from bakenight.core.codes import NOBODY, WIN
from bakenight.core.origin import Origin
from bakenight.core.state import State
from bakenight.core.strategy import play_out
from bakenight.games import GAMES
from bakenight.lab.match import Match
from bakenight.lab.simulate import run
from bakenight.parts.tactics import Tactics

SIMULATIONS = 500
EXPLORATION = 0.25
# Below the root, a set is left to `medium` until it has been met this often.
VISITS_TO_EXPAND = 8
SEARCHES = {"Tree": "TreeBot", "Flat": "flat_bot", "Flat, 2.5×": "flat_bot_in_the_same_time"}


class Node:
    def __init__(self):
        self.visits, self.moves = 0, []

    def expand(self, view):
        self.moves = candidates(view)
        self.tries, self.totals = [0] * len(self.moves), [0.0] * len(self.moves)

    def select(self):
        """UCB1, which tries each move once first, in `medium`'s order."""
        if 0 in self.tries:
            return self.tries.index(0)
        reach = EXPLORATION * math.sqrt(math.log(sum(self.tries)))
        bounds = [t / n + reach / n**0.5 for t, n in zip(self.totals, self.tries, strict=True)]
        return bounds.index(max(bounds))


class TreeBot:
    def __init__(self, seed):
        self.rng = Rng(seed)

    def choose(self, view):
        game, seat, rng = view.game, view.seat, self.rng
        root = Node()
        root.expand(view)
        judge, sampler = PlayOuts(view, rng), game.engine.sampler(view, True)
        guide = game.part(Tactics).strategy("medium")
        position, guide.rng = judge.scratch, rng
        nodes = {(): root}
        for _ in range(SIMULATIONS if len(root.moves) > 1 else 0):
            position.log = None
            sampler.fill(position, rng)
            position.log, position.secrets = [], []
            state = State(game, Origin("", sampled_from=view), position, rng, {})
            node, path, made = root, [], -1
            while node.moves:
                path.append((node, node.select()))
                state.play(game.engine.by_code[node.moves[path[-1][1]]])
                made += 1
                while position.to_move not in (seat, NOBODY):
                    made += play_out(position, guide, rng, 1)
                if position.to_move == NOBODY:
                    break
                node = nodes.setdefault(position.history(seat), Node())
                node.visits += 1
                if node.visits == VISITS_TO_EXPAND:
                    node.expand(state.view(seat))
            position.log = None
            play_out(position, guide, rng, max(guide.horizon - made, 0))
            value = judge.prospects() / WIN
            for node, index in path:
                node.tries[index] += 1
                node.totals[index] += value
        return game.engine.by_code[root.moves[root.tries.index(max(root.tries))]]


def flat_bot(seed):
    return bakenight.bot("hard", seed, simulations=SIMULATIONS)


def flat_bot_in_the_same_time(seed):
    return bakenight.bot("hard", seed, simulations=SIMULATIONS * 5 // 2)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--seed", default="measured")
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    print(f"{SIMULATIONS} play-outs a move, {args.games:,} games each\n")
    print("| Game | Search | Wins | 95% interval | Seconds |\n|---|---|--:|--:|--:|")
    for name in GAMES:
        for search, bot in SEARCHES.items():
            bots = [f"tree_search:{bot}", *["medium"] * 3]
            match = Match.checked(bakenight.load(name, 4), bots, args.seed)
            tally = run(match, args.games, args.workers)
            result = tally.to_dict()
            low, high = result["win_interval"][0]
            print(
                f"| `{name}` | {search} | {result['win_share'][0]:.1%} | {low:.1%} to {high:.1%} "
                f"| {tally.seconds:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
