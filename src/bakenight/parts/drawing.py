"""A view as text, for the terminal and for `ansi` rendering. Each game's folder holds a subclass.

All words go into rich's Text, never its markup, so a name cannot style or steer a terminal.
"""

import io
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from bakenight.core.errors import printable
from bakenight.core.game import Game
from bakenight.core.messages import Message
from bakenight.core.view import View

WIDTH = 80


class Drawing(ABC):
    def __init__(self, game: Game, names: Sequence[str] | None = None, lang: str = "en") -> None:
        self.game = game
        self.lang = lang
        seats = range(game.players)
        self.names = names or [Message("core.seat", {"number": n}).text(lang) for n in seats]

    def for_readers(self, names: Sequence[str], lang: str) -> Self:
        return type(self)(self.game, names, lang)

    @abstractmethod
    def table(self, view: Any) -> list[RenderableType]:
        """All that a screen shows of the view."""

    @abstractmethod
    def preview(self, option: Mapping[str, Any]) -> Text:
        """What a legal entry of `Game.options` would do, to stand beside its notation."""

    @abstractmethod
    def breakdown(self, result: Mapping[str, Any]) -> Text:
        """How an entry of `State.results` adds up."""

    def words(self, key: str, **params: Any) -> str:
        return self.sentence(Message(key, params))

    def sentence(self, message: Message, reader: int | None = None) -> str:
        return printable(message.text(self.lang, self.names, reader))

    def ansi(self, view: View, colour: bool) -> str:
        page = io.StringIO()
        console = Console(
            file=page, width=WIDTH, force_terminal=colour, color_system="256" if colour else None
        )
        console.print(Group(*self.table(view)))
        return "".join(f"{line.rstrip()}\n" for line in page.getvalue().splitlines())

    def seats(self, view: View, rows: Iterable[Sequence[Text | str]]) -> Table:
        """A line for each seat: its number, name and hand size, then the cells of its row."""
        grid = Table.grid(padding=(0, 2, 0, 0))
        for seat, cells in enumerate(rows):
            is_to_move = seat == view.to_move
            name = f"{'>' if is_to_move else ' '} {seat} {printable(self.names[seat])}"
            grid.add_row(
                Text(name, "bold" if is_to_move else ""),
                Text(self.words("terminal.cards", count=view.hand_sizes[seat]), "dim"),
                *(Text(cell) if isinstance(cell, str) else cell for cell in cells),
            )
        return grid


def card(face: Text | str, colour: str, title: str = "", width: int | None = None) -> Panel:
    return Panel(
        Text(face, f"bold {colour}", justify="center") if isinstance(face, str) else face,
        title=Text(title, "bold") if title else None,
        border_style=colour,
        expand=width is not None,
        width=width,
    )


def side_by_side(cards: Iterable[RenderableType]) -> Columns:
    return Columns(cards, padding=(0, 1))
