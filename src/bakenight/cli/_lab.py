"""What the lab's commands share."""

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from bakenight.core.edition.edition import Edition
from bakenight.core.edition.toml import parse_change
from bakenight.core.errors import printable, quoted
from bakenight.games import game_named

if TYPE_CHECKING:
    from bakenight.lab.study import Study

INTERRUPTED = 130

Bots = Annotated[
    str, Option(help="A bot for each player, or one for all: a level, or module:Class.")
]
Games = Annotated[int, Option(min=2, max=100_000_000, help="Games for each table size.")]
Pace = Annotated[
    float | None,
    Option(
        "--seconds-per-move", min=0.1, max=3_600, help="How long people take, to estimate minutes."
    ),
]
Scheduler = Annotated[
    str | None,
    Option(metavar="ADDRESS", help="Play on a Dask cluster, such as tcp://127.0.0.1:8786."),
]


def load_edition(game: str, edition: str | None, changes: list[str] | None) -> Edition:
    return with_changes(game_named(game).editions.resolve(edition), changes)


def with_changes(edition: Edition, changes: list[str] | None) -> Edition:
    return edition.changed(dict(map(parse_change, changes))) if changes else edition


def table_sizes(text: str | None) -> list[int]:
    """`4`, `2,4` or `3-5`."""
    sizes: list[int] = []
    for part in text.split(",") if text else ():
        span = re.fullmatch(r"(\d\d?)(?:(?:-|\.\.)(\d\d?))?", part.strip())
        if not span or int(span[1]) > int(span[2] or span[1]):
            raise ValueError(f"--players looks like 4, 2,4 or 3-5, not {quoted(text)}.")
        sizes += range(int(span[1]), int(span[2] or span[1]) + 1)
    return sorted(set(sizes))


def check_target(out: Path, *suffixes: str) -> None:
    """Before the work is done. A slip such as `--out mine.toml` must not destroy that file."""
    if out.suffix.lower() not in suffixes:
        raise ValueError(f"{out}: the name after --out should end in {' or '.join(suffixes)}.")
    if out.is_dir():
        raise ValueError(f"{out}: that is a folder.")
    if not out.parent.is_dir():
        raise ValueError(f"{out}: there is no folder {out.parent}.")


def write(out: Path, content: str | bytes) -> None:
    write_whole(out, content)
    say(f"Wrote {out}.")


def write_whole(out: Path, content: str | bytes) -> None:
    """Whole or not at all, so a full disk leaves an older file as it was."""
    draft = out.with_name(f".{out.name}.part")
    try:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        draft.replace(out)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise ValueError(f"{out}: it cannot be written: {error.strerror}.") from None


def write_or_print(out: Path | None, content: bytes) -> None:
    """Bytes, so that a redirected file is UTF-8 whatever the console's encoding."""
    if out:
        write(out, content)
    else:
        sys.stdout.buffer.write(content)


def say(text: str) -> None:
    print(printable(text), file=sys.stderr)


def play(study: "Study", workers: int | None, scheduler: str | None) -> None:
    try_to_play(study, workers, scheduler, "games")
    if not study.played:
        raise Exit(INTERRUPTED)


def try_to_play(study: "Study", workers: int | None, scheduler: str | None, unit: str) -> None:
    from bakenight.cli._progress import progress_line
    from bakenight.lab.runners import open_runner

    with open_runner(workers, scheduler) as runner, progress_line(study.planned, unit) as show:
        study.run(runner, show)
    if not study.is_complete:
        say(f"Stopped after {study.played:,} of {study.planned:,} {unit}.")


def usual_size(bots: list[str], *editions: Edition) -> list[int]:
    """A seat for each of several bots, or else the nearest to four that can be dealt."""
    from bakenight.lab.report import table_sizes as possible

    return [min(possible(editions, (), bots), key=lambda size: abs(size - 4))]
