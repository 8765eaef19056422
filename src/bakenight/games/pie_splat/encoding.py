"""Pie Splat as numbers. docs/rl.md says what each part means."""

from array import array
from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from bakenight.core.codes import TURN, RawEvent
from bakenight.core.encoding import COUNT, SHARE, Encoding
from bakenight.games.pie_splat import codes
from bakenight.games.pie_splat.edition import PieEdition
from bakenight.games.pie_splat.notation import all_moves, card_order
from bakenight.games.pie_splat.view import PieView

if TYPE_CHECKING:
    from bakenight.games.pie_splat.game import PieSplat

# The memory: the bowl and the pie now, and as the turn began; then three numbers for each seat.
BOWL, PIE, BOWL_AT_TURN, PIE_AT_TURN, SEATS = range(5)
_MISSES = frozenset({codes.MIXED, codes.RUINED, codes.SKIPPED, codes.REWOUND})
_EMPTIES_BOWL = frozenset({codes.RUINED, codes.BAKED, codes.WENT_STALE, codes.BAKE_OFF_BEGAN})


class PieEncoding(Encoding):
    version = 1

    def __init__(self, game: "PieSplat") -> None:
        # The standard kinds always have a place, so leaving a card or a pie out moves nothing.
        standard = cast(PieEdition, game.shipped_edition("standard"))
        self.cards = tuple(sorted({*game.card_names, *standard._card_names()}, key=card_order))
        self.pies = tuple(sorted({*game.edition.pies, *standard.pies}))
        self._rules = rules = game.edition.rules
        self._most_points = sum(game.edition.pies) + rules.bake_off_points
        self._card_at = {name: place for place, name in enumerate(self.cards)}
        self._pie_at = {points: place for place, points in enumerate(self.pies)}
        self._own_cards = [self._card_at[name] for name in game.card_names]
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
        for name, copies in game.edition.cards:
            self._blank[self._starts["unseen"] + self._card_at[name]] = copies

    def _actions(self, seats: list[int]) -> list[str]:
        snatches = [f"snatch {victim} {pie}" for victim in seats[1:] for pie in self.pies]
        return [*all_moves(self.cards, (), 0).values(), *snatches]

    def observation(self, view: PieView) -> "array[float]":
        row = self._blank[:]
        self._put_table(row, view)
        self._put_cards(row, view)
        self._put_seats(row, view)
        return row

    def _put_table(self, row: "array[float]", view: PieView) -> None:
        at, limit = self._starts, self._rules.bowl_limit
        row[at["bowl"] + view.bowl] = 1
        row[at["totals"]] = view.bowl / limit
        if view.pie is not None:
            row[at["gap"] + limit + view.pie - view.bowl] = 1
            row[at["totals"] + 1] = view.pie / limit
            if view.bake_off is None:
                row[at["pie"] + self._pie_at[view.pie]] = 1
        for pie in view.pies_to_come:
            row[at["pies_to_come"] + self._pie_at[pie]] += 1
        if self._rules.stale_after:
            row[at["staleness"]] = view.pie_turns / self._rules.stale_after
        if view.double:
            row[at["double"] + view.double - 1] = 1
        if view.bowl_cards:
            top = view.bowl_cards[-1]
            row[at["totals"] + 2] = top.before / limit
            row[at["top_card"] + self._card_at[top.card]] = 1
            row[at["top_seat"] + self._places[view.seat or 0][top.seat]] = 1

    def _put_cards(self, row: "array[float]", view: PieView) -> None:
        at, card_at = self._starts, self._card_at
        hand, bowl, discards, unseen = at["hand"], at["bowl_cards"], at["discards"], at["unseen"]
        for name in view.hand:
            row[hand + card_at[name]] += 1
            row[unseen + card_at[name]] -= 1
        for mixed in view.bowl_cards:
            row[bowl + card_at[mixed.card]] += 1
            row[unseen + card_at[mixed.card]] -= 1
        for card, copies in zip(self._own_cards, view.discards, strict=True):
            if copies:
                row[discards + card] = copies
                row[unseen + card] -= copies
        if any(view.reshuffled):
            reshuffled = at["reshuffled"]
            for card, copies in zip(self._own_cards, view.reshuffled, strict=True):
                row[reshuffled + card] = copies
        row[at["deck_size"]] = view.deck_size

    def _put_seats(self, row: "array[float]", view: PieView) -> None:
        at, limit = self._starts, self._rules.bowl_limit
        places = self._places[view.seat or 0]
        memory = self._memory(view, SEATS + 3 * len(places))
        if view.to_move is not None:
            row[at["to_move"] + places[view.to_move]] = 1
        for seat in view.bake_off or ():
            row[at["bake_off"] + places[seat]] = 1
        hand_sizes, scores, missed = at["hand_sizes"], at["scores"], at["missed"]
        for seat, place in enumerate(places):
            row[hand_sizes + place] = view.hand_sizes[seat]
            row[scores + place] = view.scores[seat] / self._most_points
            for name in view.known[seat]:
                row[at["known"] + place * len(self.cards) + self._card_at[name]] += 1
                row[at["unseen"] + self._card_at[name]] -= seat != view.seat
            for pie in view.stashes[seat]:
                row[at["stashes"] + place * len(self.pies) + self._pie_at[pie]] += 1
            source, target = SEATS + 3 * seat, missed + 3 * place
            row[target] = memory[source] / limit
            row[target + 1] = memory[source + 1] / limit
            row[target + 2] = memory[source + 2]

    def _note(self, memory: list[int], events: Sequence[RawEvent]) -> None:
        for _, kind, seat, a, _, c in events:
            if kind == codes.DREW:
                continue
            if kind == TURN:
                memory[BOWL_AT_TURN], memory[PIE_AT_TURN] = memory[BOWL], memory[PIE]
                continue
            start = SEATS + 3 * seat
            if kind in _MISSES:
                skipped = kind == codes.SKIPPED
                memory[start : start + 3] = memory[BOWL_AT_TURN], memory[PIE_AT_TURN], skipped
            elif kind in (codes.BAKED, codes.BAKE_OFF_WON):
                memory[start : start + 3] = 0, 0, 0
            elif kind in (codes.PIE_SHOWN, codes.BAKE_OFF_BEGAN):
                memory[PIE] = a
            if kind in (codes.MIXED, codes.REWOUND):
                memory[BOWL] = c % (codes.MAX_BOWL + 1)
            elif kind in _EMPTIES_BOWL:
                memory[BOWL] = 0
