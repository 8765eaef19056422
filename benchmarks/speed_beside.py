"""The work of speed.py beside another checkout's: `python benchmarks/speed_beside.py ITS_PYTHON`.

The two take turns at each piece of work, in many short rounds on the same seeds, timed by the
process's CPU clock. A ratio is the median of the rounds' ratios, with their quartiles.
"""

import argparse
import os
import random
import subprocess
import sys
import time
from functools import partial
from statistics import quantiles

import bakenight
from bakenight.lab.match import Match, Referee

GAMES = ("frenemy", "pie-splat")
WORK = ("Random play-outs", "`medium` bots", "Python loop", "Search")


def python_loop(game):
    random.seed(1)
    for seed in range(60):
        state = game.new(seed)
        while not state.is_over:
            state.play(random.choice(state.legal_moves()))


def search(views):
    for view in views:
        bakenight.bot("hard", 1, simulations=600).choose(view)


def jobs_for(game):
    state, bot, views = game.new(1), bakenight.bot("medium", 1), []
    while not state.is_over:
        views.append(state.view(state.to_move))
        state.play(bot.choose(views[-1]))
    referees = [Referee(Match.checked(game, [level], 1)) for level in ("random", "medium")]
    series = [partial(referee.series, range(800)) for referee in referees]
    return [*series, partial(python_loop, game), partial(search, views[:: len(views) // 8])]


def work_on_request():
    jobs = [job for name in GAMES for job in jobs_for(bakenight.load(name, 4))]
    for line in sys.stdin:
        started = time.process_time()
        jobs[int(line)]()
        print(time.process_time() - started, flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="the Python of the other checkout's environment")
    parser.add_argument("--rounds", type=int, default=31)
    args = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        # Two cores of a shared machine are seldom equally fast.
        os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        subprocess.Popen([sys.executable, __file__, "--worker"], **pipes) as ours,
        subprocess.Popen([args.python, __file__, "--worker"], **pipes) as theirs,
    ):

        def seconds(worker, job):
            print(job, file=worker.stdin, flush=True)
            return float(worker.stdout.readline())

        print(f"| Our speed over theirs | {' | '.join(GAMES)} |\n|---|---|---|")
        for row, work in enumerate(WORK):
            cells = []
            for job in range(row, len(GAMES) * len(WORK), len(WORK)):
                ratios = [seconds(theirs, job) / seconds(ours, job) for _ in range(args.rounds)]
                low, middle, high = quantiles(ratios)
                cells.append(f"{middle:.2f}× ({low:.2f} to {high:.2f})")
            print(f"| {work} | {' | '.join(cells)} |")


if __name__ == "__main__":
    work_on_request() if sys.argv[1:] == ["--worker"] else main()
