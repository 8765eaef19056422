"""Pie Splat as numbers. docs/rl.md says what each part means."""

from typing import TYPE_CHECKING, cast

from bakenight.core.encoding import COUNT, SHARE, Encoding
from bakenight.games.pie_splat import codes
from bakenight.games.pie_splat.edition import PieEdition
from bakenight.games.pie_splat.features import ABSENT, PieFeatures
from bakenight.games.pie_splat.notation import all_moves, card_order

if TYPE_CHECKING:
    from bakenight.games.pie_splat.game import PieSplat


class PieEncoding(Encoding):
    version = 1

    def __init__(self, game: "PieSplat") -> None:
        # The standard kinds always have a place, so leaving a card or a pie out moves nothing.
        standard = cast(PieEdition, game._shipped_edition("standard"))
        self.cards = tuple(sorted({*game.card_names, *standard._card_names()}, key=card_order))
        self.pies = tuple(sorted({*game.edition.pies, *standard.pies}))
        rules = game.edition.rules
        self._most_points = sum(game.edition.pies) + rules.bake_off_points
        self._kinds = (
            [game._card_numbers.get(name, ABSENT) for name in self.cards],
            [game._pie_numbers.get(points, ABSENT) for points in self.pies],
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
            codes.CARD_DECK: [f"card {name}" for name in game.card_names],
            codes.PIE_DECK: [f"pie {points}" for points in game._pie_numbers],
        }
        super().__init__(game, parts, draws)

    def _actions(self, seats: list[int]) -> list[str]:
        snatches = [f"snatch {victim} {pie}" for victim in seats[1:] for pie in self.pies]
        return [*all_moves(self.cards, (), 0).values(), *snatches]

    def _features(self) -> PieFeatures:
        return PieFeatures(self.size, *self._kinds, self._most_points)
