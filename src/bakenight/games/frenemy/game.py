"""Frenemy Pastry Party as the rest of the package sees it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar

from bakenight.core.edition.shelf import Shelf
from bakenight.core.game import Game
from bakenight.core.messages import Message
from bakenight.games.frenemy import explain
from bakenight.games.frenemy.codes import INGREDIENTS
from bakenight.games.frenemy.edition import MIN_PLAYERS, FrenemyEdition

SHORT_GAME_CAKES = 6


def _short(edition: FrenemyEdition) -> Mapping[str, Any]:
    """A short game keeps a cake of each type before it keeps a second of any."""
    cakes = edition.cakes
    ranked = sorted(cakes, key=lambda c: [k for k in cakes if k.type == c.type].index(c))
    return {"cakes": {cake.id: cake.to_dict() for cake in ranked[:SHORT_GAME_CAKES]}}


class Frenemy(Game):
    id = "frenemy"
    rules_version = 1
    min_players = MIN_PLAYERS
    max_players = 6
    editions = Shelf(
        FrenemyEdition,
        Path(__file__).with_name("editions"),
        presets={"short": _short},
        house_rules=("rules.stall_rounds", "rules.cake_type_counts"),
    )
    _homes: ClassVar[Mapping[str, str]] = {
        "Kitchen": "kitchen:Kitchen",
        "Engine": "engine:engine",
        "Tactics": "bot.styles:FrenemyTactics",
        "Coach": "bot.advice:COACH",
        "Drawing": "drawing:FrenemyDrawing",
        "Metrics": "lab.metrics:METRICS",
        "Spreadsheet": "lab.spreadsheet:SPREADSHEET",
        "Box": "lab.cards:box",
        "Encoding": "rl.encoding:FrenemyEncoding",
        "Lesson": "learn.lesson:LESSON",
    }
    edition: FrenemyEdition
    ingredient_names = INGREDIENTS

    def rules_text(self) -> list[Message]:
        return explain.rules_text(self.edition)

    def differences(self) -> list[Message]:
        return explain.differences(self.edition, self.editions.standard)
