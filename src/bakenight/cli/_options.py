"""Arguments that several commands share."""

from typing import Annotated

from typer import Argument, Option

from bakenight.core.edition.toml import parse_change
from bakenight.core.game import Game
from bakenight.games.loading import load

GameName = Annotated[str, Argument(metavar="GAME", help="frenemy or pie-splat.")]
EditionName = Annotated[
    str | None, Option("--edition", metavar="E", help="A shipped edition's name, or a TOML file.")
]
Changes = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Change one key of the edition. Can be repeated."),
]
Seed = Annotated[str, Option("--seed", help="The same seed gives the same results.")]
Workers = Annotated[
    int | None,
    Option("--workers", min=1, max=256, help="Processes. By default, one for each core."),
]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object.")]


def load_game(name: str, players: int, edition: str | None, changes: list[str] | None) -> Game:
    return load(name, players, edition, dict(map(parse_change, changes or ())))


def split_names(text: str) -> list[str]:
    from bakenight.bots.plugins import is_guest

    return [name.strip() if is_guest(name) else name.strip().lower() for name in text.split(",")]
