"""The ways in which Frenemy's strategy can be told to play. Weights are in the same points."""

from pathlib import Path
from statistics import fmean

from msgspec import Struct, structs

from bakenight.core.game import Game
from bakenight.core.messages import Message
from bakenight.games.frenemy.bot.refusals import without_refusers
from bakenight.games.frenemy.bot.senses import FrenemySenses
from bakenight.games.frenemy.bot.strategy import FrenemyStrategy
from bakenight.games.frenemy.kitchen import Kitchen
from bakenight.games.frenemy.view import FrenemyView
from bakenight.parts.tactics import Tactics


class Style(Struct, frozen=True):
    noise: int = 60
    # The most cards it will ask for to finish a cake.
    reach: int = 4
    # How much it likes giving, before it weighs what it and the baker gain.
    generosity: int = 40
    # How much, in percent, the scores and its own plans sway a gift.
    wariness: int = 100
    # The pull of its animal's objective.
    taste: int = 25
    # Whether it recalls which cards each player took.
    remembers: bool = True
    # For search: how many moves a play-out runs, and the lead, in sixteenths of a cake, that then
    # doubles a seat's prospects.
    horizon: int = 1000
    lead: int = 5


MEDIUM = Style()
STYLES = {
    "medium": MEDIUM,
    "guide": MEDIUM,
    "easy": Style(noise=150, reach=3, generosity=60, wariness=0, taste=0, remembers=False),
    "always-helps": structs.replace(MEDIUM, generosity=10_000_000),
    "never-helps": structs.replace(MEDIUM, generosity=-10_000_000),
    "never-asks": structs.replace(MEDIUM, reach=0),
}


class FrenemyTactics(Tactics):
    styles = ("always-helps", "never-helps", "never-asks")
    simulations = 4_000
    policy = Path(__file__).with_name("learnt.json")
    foresights, horizon = 1_800, 20

    def __init__(self, game: Game) -> None:
        kitchen = game.part(Kitchen)
        self._book, self._edition = kitchen.book, kitchen.edition

    def strategy(self, style: str) -> FrenemyStrategy:
        return FrenemyStrategy(self._book, STYLES[style])

    def senses(self) -> FrenemySenses:
        return FrenemySenses()

    def limit_crossed(self) -> Message | None:
        edition = self._edition
        copies = [count for count in edition.ingredients if count]
        cards_a_cake = sum(sum(cake.needs) for cake in edition.cakes) / len(edition.cakes)
        for name, limit, is_crossed in (
            ("copies", 7, min(copies) < 7),
            ("small_cakes", 2, cards_a_cake < 2),
        ):
            if is_crossed:
                return Message(f"bots.limit.{name}", {"limit": limit})
        return None

    def search_limit_crossed(self) -> Message | None:
        # `hard` plays on to the end, so it counts the animals' points, which `expert` only guesses.
        edition = self._edition
        goal, cake = (fmean(map(edition.points_of, of)) for of in (edition.animals, edition.cakes))
        is_crossed = goal > 2 * cake
        return self.limit_crossed() or (Message("bots.limit.goals") if is_crossed else None)

    def heeded(self, view: FrenemyView) -> FrenemyView:
        return without_refusers(view)
