"""`expert` against `hard`, and against players that it never met in training.

Those are `normal`, the styles of _strangers.py, and the policies in rivals/, whose `made` says how
each was trained. Search runs its default number of play-outs, so the results do not depend on the
machine. A game takes 2 to 16 seconds, so each is written to the ledger, and a later run goes on
from there. A row's file has a digit for each game: how many shared the win, or 0 if it was lost.
Empty the ledger when a bot changes.

    python benchmarks/expert.py --games 0      # the table, from the ledger
    python benchmarks/expert.py --ledger afresh --only frenemy-3-hard
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from _strangers import STRANGERS

import bakenight
from bakenight.core.codes import WIN
from bakenight.lab.match import Match
from bakenight.lab.runners import local
from bakenight.lab.simulate import play_batch
from bakenight.lab.wilson import wilson_interval

HERE = Path(__file__).parent


def rows() -> Iterator[tuple[str, int, str, str]]:
    """The game, the players, and the rivals' label and bot."""
    for name, strangers in STRANGERS.items():
        for kind in strangers:
            yield name, 4, kind.__name__.lower(), f"_strangers:{kind.__name__}"
        for path in sorted(HERE.glob(f"rivals/{name}-*.json")):
            yield name, 4, path.stem.removeprefix(f"{name}-"), str(path)
    yield "frenemy", 4, "normal", "normal"
    for name, players in [("pie-splat", 2), ("pie-splat", 4), ("frenemy", 4)]:
        yield name, players, "hard", "hard"


def shares_of(match: Match, games: int, page: Path, workers: int | None) -> list[float]:
    """The first bot's share of each game, playing those that the ledger's page lacks."""
    digits = page.read_text(encoding="ascii") if page.exists() else ""
    jobs = ((match, range(number, number + 1)) for number in range(len(digits), games))
    for tally in local(workers)(play_batch, jobs):
        digits += str(tally.wins[0] and WIN // tally.wins[0])
        with page.open("a", encoding="ascii") as file:
            file.write(digits[-1])
    return [int(digit) and 1 / int(digit) for digit in digits]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ledger", type=Path, default=HERE / "ledger", help="a folder")
    parser.add_argument("--bot", default="expert")
    parser.add_argument("--games", type=int, default=1000, help="0 only reads the ledger")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--seed", default="measured")
    parser.add_argument("--only", default="", help="only rows with this text, such as 3-hard")
    args = parser.parse_args()
    args.ledger.mkdir(exist_ok=True)
    print("| Row | Games | Wins | 95% interval |\n|---|--:|--:|---|")
    for name, players, label, rival in rows():
        row = f"{Path(args.bot).stem}-{name}-{players - 1}-{label}-{args.seed}"
        if args.only not in row:
            continue
        bots = [args.bot, *[rival] * (players - 1)]
        match = Match.checked(bakenight.load(name, players), bots, args.seed)
        if shares := shares_of(match, args.games, args.ledger / f"{row}.txt", args.workers):
            share = sum(shares) / len(shares)
            low, high = wilson_interval(share, len(shares))
            print(
                f"| {row} | {len(shares):,} | {share:.1%} | {low:.1%} to {high:.1%} |", flush=True
            )


if __name__ == "__main__":
    main()
