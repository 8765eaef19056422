"""Pie Splat as numbers. docs/rl.md says what each part means."""

from bakenight.core.game import Game
from bakenight.games.pie_splat import codes
from bakenight.games.pie_splat.kitchen import Kitchen
from bakenight.games.pie_splat.notation import all_moves, card_order
from bakenight.games.pie_splat.rl.features import ABSENT, PieFeatures
from bakenight.parts.encoding import COUNT, SHARE, Encoding


class PieEncoding(Encoding):
    version = 1

    def __init__(self, game: Game) -> None:
        kitchen = game.part(Kitchen)
        # The standard kinds always have a place, so leaving a card or a pie out moves nothing.
        standard = game.editions.standard
        self.cards = tuple(sorted({*kitchen.card_names, *standard.card_names()}, key=card_order))
        self.pies = tuple(sorted({*kitchen.edition.pies, *standard.pies}))
        rules = kitchen.edition.rules
        self._most_points = sum(kitchen.edition.pies) + rules.bake_off_points
        self._kinds = (
            [kitchen.card_numbers.get(name, ABSENT) for name in self.cards],
            [kitchen.pie_numbers.get(points, ABSENT) for points in self.pies],
        )
        seats, cards, pies = game.players, len(self.cards), len(self.pies)
        parts = {
            "to_move": ((seats,), SHARE),
            "hand": ((cards,), COUNT),
            "bowl": ((rules.bowl_limit + 1,), SHARE),
            "gap": ((2 * rules.bowl_limit + 1,), SHARE),
            "totals": ((3,), SHARE),
            "pie": ((pies,), SHARE),
            "pies_to_come": ((pies,), COUNT),
            "staleness": ((1,), SHARE),
            "double": ((2,), SHARE),
            "top_card": ((cards,), SHARE),
            "top_seat": ((seats,), SHARE),
            "bowl_cards": ((cards,), COUNT),
            "discards": ((cards,), COUNT),
            "reshuffled": ((cards,), COUNT),
            "unseen": ((cards,), COUNT),
            "deck_size": ((1,), COUNT),
            "hand_sizes": ((seats,), COUNT),
            "known": ((seats, cards), COUNT),
            "stashes": ((seats, pies), COUNT),
            "scores": ((seats,), SHARE),
            "bake_off": ((seats,), SHARE),
            "missed": ((seats, 3), SHARE),
        }
        draws = {
            codes.CARD_DECK: [f"card {name}" for name in kitchen.card_names],
            codes.PIE_DECK: [f"pie {points}" for points in kitchen.pie_numbers],
        }
        super().__init__(game, parts, draws)

    def _actions(self, seats: list[int]) -> list[str]:
        snatches = [f"snatch {victim} {pie}" for victim in seats[1:] for pie in self.pies]
        return [*all_moves(self.cards, (), 0).values(), *snatches]

    def features(self) -> PieFeatures:
        return PieFeatures(self.size, *self._kinds, self._most_points)
