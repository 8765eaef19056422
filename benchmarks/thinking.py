"""The processor time that each level takes over a move, beside `hard` on the same positions.

The positions are every third one with a choice, from games between four `learnt` bots.
"""

import argparse
import time
from collections.abc import Iterator
from itertools import islice
from statistics import mean, median, quantiles

import bakenight
from bakenight.games import GAMES

LEVELS = ("hard", "expert", "learnt")


def choices(name: str, games: int) -> Iterator[bakenight.View]:
    for seed in range(games):
        state, player = bakenight.load(name, 4).new(seed), bakenight.bot("learnt", seed)
        while not state.is_over:
            view = state.view(state.to_move)
            if len(state.legal_moves()) > 1:
                yield view
            state.play(player.choose(view))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3)
    args = parser.parse_args()
    print("| Game | Level | Mean | Median | 95th percentile | Mean over `hard`'s |")
    for name in GAMES:
        bots = {level: bakenight.bot(level, 1) for level in LEVELS}
        times: dict[str, list[float]] = {level: [] for level in LEVELS}
        for view in islice(choices(name, args.games), 0, None, 3):
            for level, bot in bots.items():
                began = time.process_time()
                bot.choose(view)
                times[level].append((time.process_time() - began) * 1000)
        for level, took in times.items():
            cells = [f"{ms:.1f} ms" for ms in (mean(took), median(took), quantiles(took, n=20)[-1])]
            ratio = mean(took) / mean(times["hard"])
            print(f"| {name} | `{level}` | {' | '.join(cells)} | {ratio:.2f}× |")


if __name__ == "__main__":
    main()
