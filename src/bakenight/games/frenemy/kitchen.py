"""An edition of Frenemy with its cards numbered."""

from typing import cast

from bakenight.core.game import Game
from bakenight.games.frenemy.edition import Cake, FrenemyEdition
from bakenight.games.frenemy.rules import FrenemyPosition, RecipeBook


class Kitchen:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.players = game.players
        self.edition = edition = cast(FrenemyEdition, game.edition)
        self.cake_ids = tuple(cake.id for cake in edition.cakes)
        self.cake_numbers = {name: cake for cake, name in enumerate(self.cake_ids)}
        self.cake_info = {cake.id: cake.to_dict() for cake in edition.cakes}
        self.book = RecipeBook(edition)

    def position(self, first: int) -> FrenemyPosition:
        return FrenemyPosition(self.book, self.players, first)

    def cake(self, cake_id: str) -> Cake:
        return self.edition.cakes[self.cake_numbers[cake_id]]
