"""Frenemy Pastry Party as numbers. docs/rl.md says what each part means."""

from bakenight.core.edition.card import in_order
from bakenight.core.game import Game
from bakenight.games.frenemy import codes
from bakenight.games.frenemy.kitchen import Kitchen
from bakenight.games.frenemy.rl.features import FrenemyFeatures
from bakenight.parts.encoding import COUNT, SHARE, Encoding


class FrenemyEncoding(Encoding):
    version = 1

    def __init__(self, game: Game) -> None:
        kitchen = game.part(Kitchen)
        # The standard cakes always have a place, so leaving one out moves nothing.
        standard = game.editions.standard
        every_cake = (*standard.cakes, *kitchen.edition.cakes)
        self.cakes = tuple(sorted({cake.id for cake in every_cake}))
        self._largest_need = max(max(cake.needs) for cake in every_cake)
        self._cake_places = [self.cakes.index(cake) for cake in kitchen.cake_ids]
        usual = [animal.id for animal in standard.animals]
        self.animals = tuple(in_order([*usual, *kitchen.animal_ids], usual))
        self._animal_places = [self.animals.index(animal) for animal in kitchen.animal_ids]
        self._ingredients = kitchen.ingredients
        seats, cakes, kinds = game.players, len(self.cakes), len(kitchen.ingredients)
        parts = {
            "to_move": ((seats,), SHARE),
            "animal": ((len(self.animals),), SHARE),
            "hand": ((kinds,), COUNT),
            "market": ((kinds,), COUNT),
            "discards": ((kinds,), COUNT),
            "decks": ((2,), COUNT),
            "stall": ((2,), SHARE),
            "cakes": ((cakes,), SHARE),
            "missing": ((cakes,), COUNT),
            "baking": ((cakes,), SHARE),
            "needed": ((kinds,), COUNT),
            "short": ((kinds,), COUNT),
            "question": ((kinds,), SHARE),
            "baker": ((seats,), SHARE),
            "asked": ((seats,), SHARE),
            "refused": ((seats,), SHARE),
            "gifts": ((seats, kinds), COUNT),
            "hand_sizes": ((seats,), COUNT),
            "let_down": ((seats,), SHARE),
            "baked": ((seats, kinds), COUNT),
            "known": ((seats, kinds), COUNT),
            "piles": ((seats, kinds), COUNT),
            "taken": ((seats, kinds), COUNT),
            "said_no": ((seats, kinds), COUNT),
            "answers": ((seats, 2), COUNT),
        }
        draws = {
            codes.INGREDIENT_DECK: [f"ingredient {name}" for name in self._ingredients],
            codes.CAKE_DECK: [f"cake {name}" for name in kitchen.cake_ids],
            codes.ANIMAL_DECK: [f"animal {name}" for name in kitchen.animal_ids],
        }
        super().__init__(game, parts, draws)

    def _actions(self, seats: list[int]) -> list[str]:
        return [
            *(f"take {name}" for name in self._ingredients),
            *(f"take 2 {name}" for name in self._ingredients),
            *(f"choose {cake}" for cake in self.cakes),
            *(f"ask {helper} {name}" for helper in seats[1:] for name in self._ingredients),
            "bake",
            "abandon",
            "no",
            *(f"give {count}" for count in range(1, self._largest_need + 1)),
        ]

    def features(self) -> FrenemyFeatures:
        return FrenemyFeatures(
            self.size, self._cake_places, len(self.cakes), self._animal_places, len(self.animals)
        )
