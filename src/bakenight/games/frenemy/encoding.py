"""Frenemy Pastry Party as numbers. docs/rl.md says what each part means."""

from array import array
from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from bakenight.core.codes import RawEvent
from bakenight.core.encoding import COUNT, SHARE, Encoding
from bakenight.games.frenemy import codes
from bakenight.games.frenemy.codes import ANIMALS, INGREDIENTS, KINDS
from bakenight.games.frenemy.edition import FrenemyEdition
from bakenight.games.frenemy.view import Bake, FrenemyView

if TYPE_CHECKING:
    from bakenight.games.frenemy.game import Frenemy

_KIND = {name: kind for kind, name in enumerate(INGREDIENTS)}


class FrenemyEncoding(Encoding):
    version = 1

    def __init__(self, game: "Frenemy") -> None:
        # The standard cakes always have a place, so leaving one out moves nothing.
        standard = cast(FrenemyEdition, game.shipped_edition("standard"))
        every_cake = (*standard.cakes, *game.edition.cakes)
        self.cakes = tuple(sorted({cake.id for cake in every_cake}))
        self._largest_need = max(max(cake.needs) for cake in every_cake)
        self._cake_at = {name: place for place, name in enumerate(self.cakes)}
        self._needs = {
            cake.id: [(kind, need) for kind, need in enumerate(cake.needs) if need]
            for cake in game.edition.cakes
        }
        self._type = {cake.id: _KIND[cake.type] for cake in game.edition.cakes}
        self._stall = game.edition.rules.stall_rounds * game.players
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
            codes.CAKE_DECK: [f"cake {name}" for name in game.cake_ids],
            codes.ANIMAL_DECK: [f"animal {name}" for name in ANIMALS],
        }
        super().__init__(game, parts, draws)
        # The memory: `taken` and `said_no` by seat, then `answers` by baker and helper.
        self._noes_from = seats * KINDS
        self._answers_from = 2 * seats * KINDS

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

    def observation(self, view: FrenemyView) -> "array[float]":
        row = self._blank[:]
        hand = [view.hand.count(name) for name in INGREDIENTS]
        self._put_table(row, view, hand)
        if view.bake:
            self._put_bake(row, view, view.bake, hand)
        self._put_seats(row, view)
        return row

    def _put_table(self, row: "array[float]", view: FrenemyView, hand: list[int]) -> None:
        at = self._starts
        if view.animal:
            row[at["animal"] + ANIMALS.index(view.animal)] = 1
        market = [view.market.count(name) for name in INGREDIENTS]
        stall = view.abandoned_in_a_row / self._stall if self._stall else 0
        decks = view.deck_size, view.cakes_left
        row[at["hand"] : at["cakes"]] = array(
            "f", [*hand, *market, *view.discards, *decks, stall, view.must_collect]
        )
        for cake in view.cakes:
            missing = 0
            for kind, need in self._needs[cake]:
                if need > hand[kind]:
                    missing += need - hand[kind]
            row[at["cakes"] + self._cake_at[cake]] = 1
            row[at["missing"] + self._cake_at[cake]] = missing

    def _put_bake(
        self, row: "array[float]", view: FrenemyView, bake: Bake, hand: list[int]
    ) -> None:
        at, places = self._starts, self._places[view.seat or 0]
        row[at["baking"] + self._cake_at[bake.cake]] = 1
        row[at["baker"] + places[bake.baker]] = 1
        for kind, need in enumerate(bake.needed):
            if need:
                row[at["needed"] + kind] = need
                if need > hand[kind]:
                    row[at["short"] + kind] = need - hand[kind]
        if bake.question:
            row[at["question"] + _KIND[bake.question[1]]] = 1
        for seat in bake.refused:
            row[at["refused"] + places[seat]] = 1
        for seat in bake.asked:
            row[at["asked"] + places[seat]] = 1
            start = at["gifts"] + places[seat] * KINDS
            row[start : start + KINDS] = array("f", bake.gifts[seat])

    def _put_seats(self, row: "array[float]", view: FrenemyView) -> None:
        at, viewer, seats = self._starts, view.seat or 0, len(view.hand_sizes)
        if view.to_move is not None:
            row[at["to_move"] + self._places[viewer][view.to_move]] = 1
        known: list[int] = []
        piles: list[int] = []
        for place, seat in enumerate(self._orders[viewer]):
            row[at["hand_sizes"] + place] = view.hand_sizes[seat]
            row[at["let_down"] + place] = view.let_down[seat]
            for cake in view.baked[seat]:
                row[at["baked"] + place * KINDS + self._type[cake]] += 1
            known += view.known[seat]
            piles += view.piles[seat]
        memory = self._memory(view, self._answers_from + 2 * seats * seats)
        counts = known + piles
        own_answers = self._answers_from + 2 * seats * viewer
        for start, width in ((0, KINDS), (self._noes_from, KINDS), (own_answers, 2)):
            middle = start + viewer * width
            counts += memory[middle : start + seats * width]
            counts += memory[start:middle]
        row[at["known"] :] = array("f", counts)

    def _note(self, memory: list[int], events: Sequence[RawEvent]) -> None:
        seats = self.game.players
        for _, kind, seat, a, b, _ in events:
            if kind == codes.TOOK:
                memory[seat * KINDS + a] += b
            elif kind == codes.GAVE:
                _count(memory, self._answers_from + 2 * (a * seats + seat))
            elif kind == codes.REFUSED:
                _count(memory, self._answers_from + 2 * (a * seats + seat) + 1)
                _count(memory, self._noes_from + seat * KINDS + b)


def _count(memory: list[int], place: int) -> None:
    """Asking can go on for ever, but an observation has bounds."""
    memory[place] += memory[place] < COUNT
