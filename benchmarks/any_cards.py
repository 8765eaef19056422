"""How a trained bot does among `medium` on cards that it may not know.

The rows are every shipped edition, and made-up ones that `bakenight train --spread` keeps out of
training. A cell is the bot's wins as a multiple of an even share. A star marks a table where a
level plays as another. Win rates do not depend on the machine.

With `--beside`, a second bot sits at the same tables, and a row gives the games that each of the
two won, over all three sizes, and the first one's share of those. `hard` knows exactly how
`medium` plays, so `--pairs` is the fairer test: the two bots then take every seat but an odd one.

    python benchmarks/any_cards.py --bot mine.json --only frenemy
    python benchmarks/any_cards.py --bot expert --beside hard --games 20
"""

import argparse
from collections import Counter
from collections.abc import Iterator

from bakenight.core.game import Game
from bakenight.games import GAMES
from bakenight.lab.match import Match
from bakenight.lab.simulate import run
from bakenight.lab.training.variety import kept_out
from bakenight.lab.wilson import wilson_interval

SIZES = (4, 5, 6)


def tables(args: argparse.Namespace) -> Iterator[list[Game]]:
    for kind in [GAMES[args.only]] if args.only else GAMES.values():
        shipped = map(kind.editions.shipped, kind.shipped())
        for edition in [*shipped, *kept_out(kind, args.kept_out)]:
            yield [kind.of(size, edition) for size in SIZES]


def seated(players: int, args: argparse.Namespace) -> list[str]:
    named = [args.bot, args.beside] if args.beside else [args.bot]
    named *= players // 2 if args.pairs else 1
    return named + [args.among] * (players - len(named))


def cells(games: list[Game], args: argparse.Namespace) -> list[str]:
    matches = [Match.checked(game, seated(game.players, args), "measured") for game in games]
    shares = [run(match, args.games, args.workers).to_dict()["win_share"] for match in matches]
    star = "*" * any(match.fallbacks() for match in matches)
    if args.beside:
        won = Counter[str]()
        for match, share in zip(matches, shares, strict=True):
            for bot, part in zip(match.bots, share, strict=True):
                won[bot] += args.games * part
        ours, theirs = won[args.bot], won[args.beside]
        part = ours / (ours + theirs)
        low, high = wilson_interval(part, ours + theirs)
        return [f"{ours:.1f}", f"{theirs:.1f}", f"{part:.0%} ({low:.0%} to {high:.0%}){star}"]
    return [f"{share[0] * len(share):.2f}×{star}" for share in shares]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", default="learnt", help="a level, or a policy's file with --only")
    parser.add_argument("--beside")
    parser.add_argument("--pairs", action="store_true")
    parser.add_argument("--among", default="medium")
    parser.add_argument("--only", choices=list(GAMES))
    parser.add_argument("--kept-out", type=int, default=6)
    parser.add_argument("--games", type=int, default=6000, help="at each size")
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    sizes = [f"{size} players" for size in SIZES]
    heads = [args.bot, args.beside, "Share"] if args.beside else sizes
    print(f"| Game | Edition | {' | '.join(heads)} |\n|---|---|" + "--:|" * len(heads))
    for games in tables(args):
        row = [games[0].id, games[0].edition.name, *cells(games, args)]
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
