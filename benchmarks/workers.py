"""How `bakenight simulate` scales with workers and with the number of games.

Two workers are set against two independent processes that each play half of the games, by the
wall clock, start-up included. Memory is the peak resident size of a command and its workers.
"""

import argparse
import subprocess
import sys
import time
from contextlib import suppress

import psutil


def start(game, games, workers):
    options = ["--games", str(games), "--workers", str(workers), "--json"]
    command = [sys.executable, "-m", "bakenight", "simulate", game, *options]
    return psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def measure(game, games, processes, workers):
    """Seconds, and peak megabytes."""
    started, peak = time.perf_counter(), 0
    running = [start(game, games // processes, workers) for _ in range(processes)]
    while any(process.poll() is None for process in running):
        with suppress(psutil.Error):
            family = [member for p in running for member in (p, *p.children())]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.1)
    if any(process.returncode for process in running):
        raise SystemExit("simulate failed")
    return time.perf_counter() - started, peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="pie-splat")
    parser.add_argument("--games", type=int, default=1_000_000)
    args = parser.parse_args()
    runs = [(args.games // 10, 1, 2), (args.games, 1, 2), (args.games, 2, 1)]
    results = [measure(args.game, *run) for run in runs]
    print("| Games | Run as | Seconds | Peak memory |\n|---|---|---|---|")
    for (games, processes, _), (seconds, peak) in zip(runs, results, strict=True):
        how = "two independent processes" if processes == 2 else "`--workers 2`"
        print(f"| {games:,} | {how} | {seconds:.1f} | {peak:.0f} MB |")
    print(f"\nTwo workers reach {results[2][0] / results[1][0]:.0%} of two independent processes.")


if __name__ == "__main__":
    main()
