"""`bakenight report`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from bakenight.cli import _lab
from bakenight.cli._lab import Bots, Games, Pace, Scheduler
from bakenight.cli._options import (
    AsJson,
    Changes,
    EditionName,
    GameName,
    Seed,
    Workers,
    split_names,
)

if TYPE_CHECKING:
    from bakenight.core.edition.edition import Edition
    from bakenight.lab.people import People


def report(
    game: GameName,
    out: Annotated[
        list[Path] | None,
        Option(
            metavar="FILE",
            help="A .html, .json or .csv file. Can be repeated. By default, GAME-report.html.",
        ),
    ] = None,
    edition: EditionName = None,
    changes: Changes = None,
    players: Annotated[
        str | None, Option(help="Table sizes, such as 4, 2,4 or 3-5. By default, all.")
    ] = None,
    bots: Bots = "medium",
    games: Games = 10_000,
    seed: Seed = "1",
    pace: Pace = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
    records: Annotated[
        Path | None,
        Option(
            metavar="FOLDER",
            help="Saved games, or a server's data folder: sets people's figures beside the bots'.",
        ),
    ] = None,
) -> None:
    """Playtest an edition with bots, and write findings and charts.

    Example: bakenight report pie-splat --set cards.snatch=0 --out no-snatch.html
    """
    from bakenight.lab.report import Report, plan_report, table_sizes
    from bakenight.lab.report_page import to_html

    chosen = _lab.load_edition(game, edition, changes)
    targets = out or ([] if as_json else [Path(f"{chosen.game}-report.html")])
    for target in targets:
        _lab.check_target(target, ".html", ".json", ".csv")
    wanted, names = _lab.table_sizes(players), split_names(bots)
    people = _people(records, chosen, table_sizes([chosen], wanted, names)) if records else None
    pace = pace or (people.pace if people else None)
    study = plan_report(chosen, wanted, names, games, seed, pace)
    _lab.play(study, workers, scheduler)

    result = Report(study, people)
    for target in targets:
        match target.suffix.lower():
            case ".html":
                _lab.write(target, to_html(result))
            case ".csv":
                _lab.write(target, result.to_csv())
            case _:
                _lab.write(target, json.dumps(result.to_dict()))
    print(json.dumps(result.to_dict()) if as_json else result.to_text())
    if not study.is_complete:
        raise Exit(_lab.INTERRUPTED)


def _people(records: Path, edition: "Edition", sizes: list[int]) -> "People":
    from bakenight.cli._records import records_in
    from bakenight.lab.people import People

    people = People(records_in(records), edition, sizes)
    for error in people.errors:
        _lab.say(f"Left out: {error}")
    if not people.records:
        raise ValueError(f"{records} has {people.summary()}")
    return people
