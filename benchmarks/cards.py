"""The standard cards beside those that a lobby suggests, by `medium` and by `learnt`.

Each table is of one bot, on a seed that no edition was chosen on. A cell holds the standard
edition's figure, then the other's. Shares are in percent.
"""

import argparse

from bakenight.games import GAMES
from bakenight.lab.match import Match
from bakenight.lab.runners import local
from bakenight.lab.statistics import estimates
from bakenight.lab.study import Study, Table
from bakenight.parts.metrics import Readings

FIGURES = {
    "frenemy": {"ties": "Ties", "abandoned": "Bakes abandoned", "animal_wins.fox": "Fox wins"},
    "pie-splat": {"ties": "Ties", "skips": "Turns skipped", "snatch_decides": "Snatch decides"},
}
SHARED = {"scoreless": "No points", "minutes": "Minutes"}


def cells(match: Match, games: int, workers: int | None) -> list[str]:
    study = Study.of([Table((match,), games)])
    study.run(local(workers))
    readings = Readings(estimates(study.results()))
    seats = readings.each("seat_wins")
    others = [readings.each(name)[0] for name in FIGURES[match.game.id] | SHARED]
    return [str(estimate).removesuffix("%") for estimate in (seats[0], seats[-1], *others)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--medium", type=int, default=20_000, help="games at each table")
    parser.add_argument("--learnt", type=int, default=5_000, help="games at each table")
    parser.add_argument("--seed", default="judged")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    for kind in map(GAMES.__getitem__, options.games):
        editions = [kind.editions.shipped(name) for name in ("standard", *kind.editions.suggested)]
        headings = ["First seat wins", "Last seat wins", *(FIGURES[kind.id] | SHARED).values()]
        print(f"\n| {kind.id} | Bot | {' | '.join(headings)} |\n|--:|---|{'--:|' * len(headings)}")
        for players in range(kind.min_players, kind.max_players + 1):
            for bot, games in (("medium", options.medium), ("learnt", options.learnt)):
                matches = [
                    Match.checked(kind.of(players, e), [bot], options.seed) for e in editions
                ]
                found = zip(*(cells(m, games, options.workers) for m in matches), strict=True)
                row = " | ".join(" → ".join(values) for values in found)
                print(f"| {players} | `{bot}` | {row} |", flush=True)


if __name__ == "__main__":
    main()
