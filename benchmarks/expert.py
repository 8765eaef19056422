"""`expert` against `hard`, and against players that it never met in training.

Those are `normal`, the styles of _strangers.py, and any policy files that are named. Search runs
its default number of play-outs, so the results do not depend on the machine. `hard` makes this
slow: a game against three takes 4 to 10 seconds. Each game is therefore written to a ledger, and
the same command goes on from there. Start a new ledger when a bot changes.

    python benchmarks/expert.py --ledger games.jsonl rival-frenemy.json rival-pie-splat.json
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from _strangers import STRANGERS

import bakenight
from bakenight.bots.policy import read_policy
from bakenight.core.codes import WIN
from bakenight.lab.match import Match
from bakenight.lab.runners import local
from bakenight.lab.simulate import play_batch
from bakenight.lab.wilson import wilson_interval


def rows(policies: list[Path]) -> Iterator[tuple[str, int, str]]:
    for name, strangers in STRANGERS.items():
        yield from ((name, 4, f"_strangers:{kind.__name__}") for kind in strangers)
    yield "frenemy", 4, "normal"
    yield from ((read_policy(path).game, 4, str(path)) for path in policies)
    yield from [("pie-splat", 2, "hard"), ("pie-splat", 4, "hard"), ("frenemy", 4, "hard")]


def shares_of(match: Match, row: str, games: int, ledger: Path, workers: int | None) -> list[float]:
    """The first bot's share of each game, playing those that the ledger lacks."""
    lines = map(json.loads, ledger.read_text(encoding="utf-8").splitlines())
    shares = {number: share for found, number, share in lines if found == row}
    missing = [number for number in range(games) if number not in shares]
    jobs = ((match, range(number, number + 1)) for number in missing)
    for number, tally in zip(missing, local(workers)(play_batch, jobs), strict=True):
        shares[number] = tally.wins[0] / WIN
        with ledger.open("a", encoding="utf-8") as file:
            print(json.dumps([row, number, shares[number]]), file=file)
    return list(shares.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("policies", nargs="*", type=Path)
    parser.add_argument("--ledger", type=Path, required=True)
    parser.add_argument("--bot", default="expert")
    parser.add_argument("--games", type=int, default=1000, help="0 only reads the ledger")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--seed", default="measured")
    parser.add_argument("--only", default="", help="only rows with this text, such as '3 hard'")
    args = parser.parse_args()
    args.ledger.touch()
    print("| Row | Games | Wins | 95% interval |\n|---|--:|--:|---|")
    for name, players, rival in rows(args.policies):
        row = f"{args.bot} {name} {players - 1} {Path(rival).name} {args.seed}"
        if args.only not in row:
            continue
        bots = [args.bot, *[rival] * (players - 1)]
        match = Match.checked(bakenight.load(name, players), bots, args.seed)
        if shares := shares_of(match, row, args.games, args.ledger, args.workers):
            share = sum(shares) / len(shares)
            low, high = wilson_interval(share, len(shares))
            print(
                f"| {row} | {len(shares):,} | {share:.1%} | {low:.1%} to {high:.1%} |", flush=True
            )


if __name__ == "__main__":
    main()
