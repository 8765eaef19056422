"""Frenemy Pastry Party as numbers. docs/rl.md says what each part means."""

from bakenight.core.game import Game
from bakenight.games.frenemy import codes
from bakenight.games.frenemy.codes import ANIMALS, INGREDIENTS, KINDS
from bakenight.games.frenemy.kitchen import Kitchen
from bakenight.games.frenemy.rl.features import ABSENT, FrenemyFeatures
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
        self._kinds = [kitchen.cake_numbers.get(cake, ABSENT) for cake in self.cakes]
        seats, cakes = game.players, len(self.cakes)
        parts = {
            "to_move": ((seats,), SHARE),
            "animal": ((len(ANIMALS),), SHARE),
            "hand": ((KINDS,), COUNT),
            "market": ((KINDS,), COUNT),
            "discards": ((KINDS,), COUNT),
            "decks": ((2,), COUNT),
            "stall": ((2,), SHARE),
            "cakes": ((cakes,), SHARE),
            "missing": ((cakes,), COUNT),
            "baking": ((cakes,), SHARE),
            "needed": ((KINDS,), COUNT),
            "short": ((KINDS,), COUNT),
            "question": ((KINDS,), SHARE),
            "baker": ((seats,), SHARE),
            "asked": ((seats,), SHARE),
            "refused": ((seats,), SHARE),
            "gifts": ((seats, KINDS), COUNT),
            "hand_sizes": ((seats,), COUNT),
            "let_down": ((seats,), SHARE),
            "baked": ((seats, KINDS), COUNT),
            "known": ((seats, KINDS), COUNT),
            "piles": ((seats, KINDS), COUNT),
            "taken": ((seats, KINDS), COUNT),
            "said_no": ((seats, KINDS), COUNT),
            "answers": ((seats, 2), COUNT),
        }
        draws = {
            codes.INGREDIENT_DECK: [f"ingredient {name}" for name in INGREDIENTS],
            codes.CAKE_DECK: [f"cake {name}" for name in kitchen.cake_ids],
            codes.ANIMAL_DECK: [f"animal {name}" for name in ANIMALS],
        }
        super().__init__(game, parts, draws)

    def _actions(self, seats: list[int]) -> list[str]:
        return [
            *(f"take {name}" for name in INGREDIENTS),
            *(f"take 2 {name}" for name in INGREDIENTS),
            *(f"choose {cake}" for cake in self.cakes),
            *(f"ask {helper} {name}" for helper in seats[1:] for name in INGREDIENTS),
            "bake",
            "abandon",
            "no",
            *(f"give {count}" for count in range(1, self._largest_need + 1)),
        ]

    def features(self) -> FrenemyFeatures:
        return FrenemyFeatures(self.size, self._kinds)
