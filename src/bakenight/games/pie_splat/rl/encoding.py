"""Pie Splat as numbers. docs/rl.md says what each part means."""

from bakenight.core.game import Game
from bakenight.games.pie_splat import codes
from bakenight.games.pie_splat.edition.cards import Pie
from bakenight.games.pie_splat.kitchen import Kitchen
from bakenight.games.pie_splat.notation import all_moves, card_order
from bakenight.games.pie_splat.rl.features import PieFeatures
from bakenight.parts.encoding import COUNT, SHARE, Encoding


def _pie_name(pie: Pie) -> str:
    return f"pie {pie.target}" + (f" for {pie.points}" if pie.points != pie.target else "")


class PieEncoding(Encoding):
    version = 1

    def __init__(self, game: Game) -> None:
        kitchen = game.part(Kitchen)
        # The standard kinds always have a place, so leaving a card or a pie out moves nothing.
        standard = game.editions.standard
        self.cards = tuple(sorted({*kitchen.card_names, *standard.card_names()}, key=card_order))
        self._mixes = standard.mixes() | kitchen.choices
        stack = sorted({*kitchen.pies, *standard.stack})
        self.pies = tuple(pie.target for pie in stack)
        self.prizes = tuple(sorted({pie.points for pie in stack}))
        rules = kitchen.edition.rules
        self._most_points = sum(kitchen.edition.pie_points) + rules.bake_off_points
        self._places = (
            [self.cards.index(name) for name in kitchen.card_names],
            [stack.index(pie) for pie in kitchen.pies],
            [self.prizes.index(points) for points in kitchen.prizes],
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
            "stashes": ((seats, len(self.prizes)), COUNT),
            "scores": ((seats,), SHARE),
            "bake_off": ((seats,), SHARE),
            "missed": ((seats, 3), SHARE),
        }
        draws = {
            codes.CARD_DECK: [f"card {name}" for name in kitchen.card_names],
            codes.PIE_DECK: [_pie_name(pie) for pie in kitchen.pies],
        }
        super().__init__(game, parts, draws)

    def _actions(self, seats: list[int]) -> list[str]:
        snatches = [f"snatch {victim} {pie}" for victim in seats[1:] for pie in self.prizes]
        mixes = {name: self._mixes[name] for name in self.cards}
        return [*all_moves(mixes, (), 0).values(), *snatches]

    def features(self) -> PieFeatures:
        sizes = len(self.cards), len(self.pies), len(self.prizes)
        return PieFeatures(self.size, self._places, sizes, self._most_points)
