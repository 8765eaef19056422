"""Fills in the parts that encoding.py lists, in that order."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from bakenight.core import limits
from bakenight.core.chance import COMPILED, zeros
from bakenight.core.codes import NO_DRAW, NOBODY
from bakenight.core.limits import MAX_SEATS
from bakenight.core.position import Position
from bakenight.games.frenemy.codes import (
    GAVE,
    INGREDIENT_DECK,
    MAX_ANIMALS,
    MAX_CAKES,
    MAX_KINDS,
    NO_ANIMAL,
    NO_CAKE,
    REFUSED,
    TOOK,
)
from bakenight.games.frenemy.knowledge.positions import seen_position
from bakenight.games.frenemy.rules import FrenemyPosition
from bakenight.parts.features import Features

# The memory: `taken` and `said_no` by seat and ingredient, then `answers` by baker and helper.
TAKEN = 0
SAID_NO = MAX_SEATS * MAX_KINDS
ANSWERS = 2 * MAX_SEATS * MAX_KINDS


class FrenemyFeatures(Features):
    def __init__(
        self,
        size: int,
        cakes: Sequence[int],
        cake_places: int,
        animals: Sequence[int],
        animal_places: int,
    ) -> None:
        """Each list gives a place in the layout for each of the edition's own."""
        Features.__init__(self, size)
        if not COMPILED:
            self.cakes, self.animals = zeros(MAX_CAKES), zeros(MAX_ANIMALS)
            self.held = zeros(MAX_KINDS)
        self.made_from = size, cakes, cake_places, animals, animal_places
        self.cake_places = cake_places
        self.animal_places = animal_places
        for cake, place in enumerate(cakes):
            self.cakes[cake] = place
        for animal, place in enumerate(animals):
            self.animals[animal] = place

    def __reduce__(self) -> tuple[object, ...]:
        return FrenemyFeatures, self.made_from

    def position_of(self, view: Any) -> Position:
        is_drawing = view.to_move is None
        settled = structs.replace(view, to_move=view.turn_seat) if is_drawing else view
        position: FrenemyPosition = seen_position(settled)
        position.drawing = INGREDIENT_DECK if is_drawing else NO_DRAW
        position.deck_size = view.deck_size
        for seat in range(position.players):
            position.hand_sizes[seat] = view.hand_sizes[seat]
        return position

    def note(self, kind: int, seat: int, a: int, b: int, c: int) -> None:
        if kind == TOOK:
            self.tally(TAKEN + seat * MAX_KINDS + a, b)
        elif kind == GAVE:
            self.tally(ANSWERS + 2 * (a * MAX_SEATS + seat), 1)
        elif kind == REFUSED:
            self.tally(ANSWERS + 2 * (a * MAX_SEATS + seat) + 1, 1)
            self.tally(SAID_NO + seat * MAX_KINDS + b, 1)

    def write(self, position: Any, seat: int) -> None:
        # The standard game has five ingredients. Told so, a C compiler unrolls the loops.
        table: FrenemyPosition = position
        if table.kinds == 5:
            self.write_parts(table, seat, 5)
        else:
            self.write_parts(table, seat, table.kinds)

    def write_parts(self, position: FrenemyPosition, seat: int, kinds: int) -> None:
        self.write_own(position, seat, kinds)
        self.write_table(position, kinds)
        self.write_bake(position, kinds)
        self.write_seats(position, kinds)

    def write_own(self, position: FrenemyPosition, seat: int, kinds: int) -> None:
        """`animal` to `discards`."""
        animal = NO_ANIMAL if seat == NOBODY else position.animals[seat]
        self.one_of(NO_ANIMAL if animal == NO_ANIMAL else self.animals[animal], self.animal_places)
        row, first = self.row, self.place
        for kind in range(kinds):
            held = 0 if seat == NOBODY else position.hands[seat * kinds + kind]
            self.held[kind] = held
            row[first + kind] = held
            row[first + kinds + kind] = position.market[kind]
            row[first + 2 * kinds + kind] = position.discards[kind]
        self.place = first + 3 * kinds

    def write_table(self, position: FrenemyPosition, kinds: int) -> None:
        """`decks` to `missing`."""
        self.count(position.deck_size)
        self.count(position.cakes_left)
        self.share(position.abandoned_in_a_row, position.book.stall_rounds * self.players)
        self.flag(position.must_collect())
        row, first = self.row, self.place
        for slot in range(position.book.cakes_shown):
            cake = position.shown[slot]
            if cake != NO_CAKE:
                missing = 0
                for kind in range(kinds):
                    missing += max(position.book.needs[cake * kinds + kind] - self.held[kind], 0)
                row[first + self.cakes[cake]] = 1
                row[first + self.cake_places + self.cakes[cake]] = missing
        self.place = first + 2 * self.cake_places

    def write_bake(self, position: FrenemyPosition, kinds: int) -> None:
        """`baking` to `gifts`, which stay 0 between bakes."""
        row, players = self.row, self.players
        baking = self.place
        needed = baking + self.cake_places
        baker = needed + 3 * kinds
        gifts = baker + 3 * players
        self.place = gifts + players * kinds
        if position.cake == NO_CAKE:
            return
        row[baking + self.cakes[position.cake]] = 1
        for kind in range(kinds):
            row[needed + kind] = position.needed[kind]
            row[needed + kinds + kind] = max(position.needed[kind] - self.held[kind], 0)
        row[needed + 2 * kinds + position.question] = position.to_move != position.turn_seat
        for place in range(players):
            seat = self.seats[place]
            row[baker + place] = seat == position.turn_seat
            row[baker + players + place] = position.asked[seat]
            row[baker + 2 * players + place] = position.refused[seat]
            for kind in range(kinds):
                row[gifts + place * kinds + kind] = position.gifts[seat * kinds + kind]

    def write_seats(self, position: FrenemyPosition, kinds: int) -> None:
        """`hand_sizes` to `answers`. One pass over the seats is quicker than one for each part."""
        row, past, first = self.row, self.past, self.place
        players = self.players
        part = players * kinds
        baked = first + 2 * players
        answers = baked + 5 * part
        for place in range(players):
            seat = self.seats[place]
            row[first + place] = min(position.hand_sizes[seat], limits.MAX_COUNT)
            row[first + players + place] = position.let_down[seat]
            for kind in range(kinds):
                at = baked + place * kinds + kind
                row[at] = position.types[seat * kinds + kind]
                row[at + part] = position.known[seat * kinds + kind]
                row[at + 2 * part] = position.piles[seat * kinds + kind]
                row[at + 3 * part] = past[TAKEN + seat * MAX_KINDS + kind]
                row[at + 4 * part] = past[SAID_NO + seat * MAX_KINDS + kind]
            gave = ANSWERS + 2 * (self.seats[0] * MAX_SEATS + seat)
            row[answers + 2 * place] = past[gave]
            row[answers + 2 * place + 1] = past[gave + 1]
        self.place = answers + 2 * players
