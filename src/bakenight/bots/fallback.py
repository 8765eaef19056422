"""Where a level is played by another, and why."""

from collections.abc import Iterable

from msgspec import Struct

from bakenight.core.chance import COMPILED
from bakenight.core.game import Game
from bakenight.core.messages import Message
from bakenight.parts.tactics import Tactics


class Fallback(Struct, frozen=True):
    """The bot `level` plays as `plays_as`. `why` is a clause that names the limit crossed."""

    level: str
    plays_as: str
    why: Message

    def to_dict(self) -> dict[str, str]:
        return {"bot": self.level, "plays_as": self.plays_as, "why": str(self.why)}

    def message(self, key: str = "bots.fallback") -> Message:
        """For a player, with the levels under the names that the page gives them."""
        return Message(key, {"level": self.level, "plays_as": self.plays_as, "why": self.why})

    def __str__(self) -> str:
        return f"{self.level} plays as {self.plays_as} here, because {self.why}."


def fallback(game: Game, level: str) -> Fallback | None:
    """Hints and the review are `expert`'s."""
    if level == "learnt" and (limit := game.part(Tactics).limit_crossed()):
        return Fallback(level, "medium", limit)
    if level == "expert" and (limit := game.part(Tactics).search_limit_crossed()):
        return Fallback(level, "hard", limit)
    if level == "expert" and not COMPILED:
        return Fallback(level, "learnt", Message("bots.limit.uncompiled"))
    return None


def fallbacks(game: Game, levels: Iterable[str]) -> list[Fallback]:
    return [found for level in dict.fromkeys(levels) if (found := fallback(game, level))]
