"""An edition of Pie Splat with its cards, pies and mixes numbered."""

from typing import cast

from bakenight.core.game import Game
from bakenight.games.pie_splat.codes import TRICKS
from bakenight.games.pie_splat.edition import PieEdition
from bakenight.games.pie_splat.notation import card_effect
from bakenight.games.pie_splat.rules import PiePosition


class Kitchen:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.players = game.players
        self.edition = edition = cast(PieEdition, game.edition)
        self.card_names = edition.card_names()
        self.card_numbers = {name: card for card, name in enumerate(self.card_names)}
        self.pie_numbers = {points: pie for pie, points in enumerate(sorted(set(edition.pies)))}
        self.book = edition.cookbook()
        # Each mixing move as (card, operation, value).
        self.mixes: dict[int, tuple[str, str, int]] = {}
        for card, name in enumerate(self.card_names):
            action, values = card_effect(name)
            for move, value in enumerate(values, card * 4):
                self.mixes[move] = name, TRICKS[action], value
        self.mix_codes = {(name, value): move for move, (name, _, value) in self.mixes.items()}
        self.announced = frozenset(  # P6
            move for move, (_, op, _) in self.mixes.items() if op in ("add", "subtract")
        )

    def position(self, first: int) -> PiePosition:
        return PiePosition(self.book, self.players, first)

    def cards_that_make(self, total: int, target: int) -> list[int]:
        return sorted({move >> 2 for move in self.mixes if self.book.mix(total, move) == target})
