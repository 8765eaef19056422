"""Pie Splat as the rest of the package sees it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar

from bakenight.core.edition.shelf import Shelf
from bakenight.core.game import Game
from bakenight.core.messages import Message
from bakenight.games.pie_splat import explain
from bakenight.games.pie_splat.edition import MIN_PLAYERS, PieEdition
from bakenight.games.pie_splat.kitchen import Kitchen

SHORT_GAME_PIES = 3


def _short(edition: PieEdition) -> Mapping[str, Any]:
    pies = edition.pies
    return {"pies": pies[:: max((len(pies) - 1) // SHORT_GAME_PIES, 1)][:SHORT_GAME_PIES]}


class PieSplat(Game):
    id = "pie-splat"
    rules_version = 1
    min_players = MIN_PLAYERS
    max_players = 6
    editions = Shelf(
        PieEdition,
        Path(__file__).with_name("editions"),
        presets={"short": _short, "no_snatch": lambda _: {"cards.snatch": 0}},
        house_rules=("rules.stale_after",),
    )
    _homes: ClassVar[Mapping[str, str]] = {
        "Kitchen": "kitchen:Kitchen",
        "Engine": "engine:engine",
        "Tactics": "bot.styles:PieTactics",
        "Coach": "bot.advice:COACH",
        "Drawing": "drawing:PieDrawing",
        "Metrics": "lab.metrics:METRICS",
        "Spreadsheet": "lab.spreadsheet:SPREADSHEET",
        "Box": "lab.cards:box",
        "Encoding": "rl.encoding:PieEncoding",
        "Lesson": "learn.lesson:LESSON",
        "Puzzles": "learn.puzzles:PUZZLES",
    }
    edition: PieEdition

    @property
    def card_names(self) -> tuple[str, ...]:
        return self.part(Kitchen).card_names

    def rules_text(self) -> list[Message]:
        return explain.rules_text(self.edition)

    def differences(self) -> list[Message]:
        return explain.differences(self.edition, self.editions.standard)
