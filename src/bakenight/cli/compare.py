"""`bakenight compare`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from bakenight.cli import _lab
from bakenight.cli._lab import Bots, Games, Pace, Scheduler
from bakenight.cli._options import AsJson, Seed, Workers, split_names
from bakenight.core.edition.edition import Edition, game_id
from bakenight.core.errors import printable, quoted, suggestion
from bakenight.games import GAMES
from bakenight.games.loading import read_edition


def compare(
    editions: Annotated[
        list[str],
        Argument(
            metavar="[GAME] A [B]",
            help="Each is a TOML file, a shipped edition's name, or a game for its standard one.",
        ),
    ],
    changes: Annotated[
        list[str] | None,
        Option("--set", metavar="KEY=VALUE", help="Change one key of B. Can be repeated."),
    ] = None,
    players: Annotated[
        str | None, Option(help="Table sizes, such as 4, 2,4 or 2-6. By default, 4.")
    ] = None,
    bots: Bots = "medium",
    games: Games = 10_000,
    seed: Seed = "1",
    seed_b: Annotated[
        str | None, Option(help="Another seed for B, to see what chance alone does.")
    ] = None,
    everything: Annotated[bool, Option("--all", help="List every figure.")] = False,
    out: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Also write a .json or .csv file.")
    ] = None,
    pace: Pace = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Play two editions on the same seeds, and show what differs.

    Example: bakenight compare pie-splat --set cards.snatch=0
    """
    from bakenight.lab.compare import Comparison, plan_comparison

    sides = _sides(editions)
    if len(sides) == 1 and not (changes or seed_b):
        raise ValueError("Name a second edition, or change this one with --set KEY=VALUE.")
    before, after = sides[0], _lab.with_changes(sides[-1], changes)
    for target in out or ():
        _lab.check_target(target, ".json", ".csv")
    names = split_names(bots)
    sizes = _lab.table_sizes(players) or _lab.usual_size(names, before, after)
    study = plan_comparison(before, after, sizes, names, games, (seed, seed_b or seed), pace)
    _lab.play(study, workers, scheduler)

    result = Comparison(study)
    for target in out or ():
        is_csv = target.suffix.lower() == ".csv"
        _lab.write(target, result.to_csv() if is_csv else json.dumps(result.to_dict()))
    if as_json:
        print(json.dumps(result.to_dict()))
    else:
        print(f"A: {before.name}")
        print(printable(f"B: {after.name}{' with ' if changes else ''}{', '.join(changes or ())}"))
        print(result.to_text(everything))
    if not study.is_complete:
        raise Exit(_lab.INTERRUPTED)


def _sides(words: list[str]) -> list[Edition]:
    """One edition or two. A shipped edition's game is that of the other words, where it can be."""
    known = {word: found for word in words if (found := _on_its_own(word))}
    games = {edition.game for edition in known.values()}
    if len(words) == 3 and game_id(words[0]) in GAMES:
        words = words[1:]
    if len(words) > 2:
        raise ValueError("Name two editions at most.")
    shipped = [word.strip().lower() for word in words if word not in known]
    kinds = [GAMES[game] for game in games] or [
        kind for kind in GAMES.values() if set(shipped) <= set(kind.shipped())
    ]
    if len(games) > 1:
        raise ValueError(f"These are of different games: {' and '.join(sorted(games))}.")
    if len(kinds) > 1:
        raise ValueError(f"Name the game first, as in: compare {kinds[0].id} {' '.join(shipped)}")
    if not kinds:
        names = dict.fromkeys(
            [*GAMES, *(name for kind in GAMES.values() for name in kind.shipped())]
        )
        odd = next((word for word in shipped if word not in names), shipped[-1])
        raise ValueError(f"No game or edition is called {quoted(odd)}. {suggestion(odd, names)}")
    return [known.get(word) or kinds[0].editions.shipped(word) for word in words]


def _on_its_own(word: str) -> Edition | None:
    if game_id(word) in GAMES:
        return GAMES[game_id(word)].of().edition
    path = Path(word)
    return read_edition(path) if path.suffix or path.name != word or path.is_file() else None
