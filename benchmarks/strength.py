"""How often each bot beats a table of another, and how lively a table of one level is.

Seats are rotated, a shared win is split, and intervals are Wilson's at 95%. `hard` runs its
default number of play-outs, so the results do not depend on the machine. The seed is one that
no bot was tuned on. The full run takes about two hours of one core.
"""

import argparse
from collections import Counter
from statistics import median

import bakenight
from bakenight.bots.levels import STYLE_PREFIX
from bakenight.games import GAMES
from bakenight.lab.match import Match, Referee
from bakenight.lab.simulate import run
from bakenight.parts.tactics import Tactics

LADDER = [("medium", "random"), ("easy", "random"), ("medium", "easy"), ("hard", "medium")]
LADDER += [("learnt", "medium"), ("normal", "medium")]


def liveliness(name: str, level: str, games: int, seed: str) -> str:
    referee = Referee(Match.checked(bakenight.load(name), [level], seed))
    turns, seen = [], Counter()
    for number in range(games):
        view = referee.play(number).view(None)
        turns.append(view.turns)
        seen.update(event.kind for event in view.events)
    if name == "pie-splat":
        shares = f"{seen['skip'] / sum(turns):.1%} skips, {seen['stale'] / seen['pie']:.1%} stale"
        return f"{name}, {level}: a median of {median(turns):.0f} turns, {shares}"
    each = ", ".join(f"{seen[kind] / games:.1f} {kind}" for kind in ("bake", "ask", "give", "no"))
    abandoned = seen["abandon"] / seen["choose"]
    return f"{name}, {level}: per game {each}; {abandoned:.1%} of bakes abandoned"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--style-games", type=int, default=300)
    parser.add_argument("--expert-games", type=int, default=30, help="at a table of four of them")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--seed", default="measured")
    parser.add_argument("--only", default="", help="only rows with this text, as medium- or lively")
    args = parser.parse_args()
    for name in GAMES:
        for level in ("medium", "learnt", "expert"):
            games = args.expert_games if level == "expert" else args.games
            if args.only in f"{name} {level} lively":
                print(liveliness(name, level, games, args.seed), flush=True)
    names = sorted(GAMES, reverse=True)
    rows = [(name, 4, *pair, args.games) for pair in LADDER for name in names]
    rows.append(("pie-splat", 2, "hard", "medium", args.games))
    for name in names:
        styles = GAMES[name].of().part(Tactics).styles
        for one, games in (("hard", args.style_games), ("learnt", args.games)):
            rows += [(name, 4, one, STYLE_PREFIX + style, games) for style in styles]
    print("\n| Game | One | Against | Games | Wins | 95% interval |\n|---|---|---|---|---|---|")
    for name, players, one, others, games in rows:
        if args.only not in f"{name} {one} {players - 1} {others}":
            continue
        bots = [one, *[others] * (players - 1)]
        match = Match.checked(bakenight.load(name, players), bots, args.seed)
        result = run(match, games, args.workers).to_dict()
        low, high = result["win_interval"][0]
        print(
            f"| {name} | `{one}` | {players - 1} `{others}` | {result['games']:,} "
            f"| {result['win_share'][0]:.1%} | {low:.1%} to {high:.1%} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
