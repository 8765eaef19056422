"""Fills in the parts that encoding.py lists, in that order."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from bakenight.core.chance import COMPILED, zeros
from bakenight.core.codes import NO_DRAW, NOBODY
from bakenight.core.limits import MAX_SEATS
from bakenight.core.position import Position
from bakenight.games.frenemy.codes import (
    GAVE,
    INGREDIENT_DECK,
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
ABSENT = -2


class FrenemyFeatures(Features):
    def __init__(
        self, size: int, cakes: Sequence[int], animals: Sequence[int], places: int
    ) -> None:
        """`cakes` gives the edition's cake for each place in the layout, or ABSENT. `animals` gives
        the place, out of `places`, for each of the edition's animals."""
        Features.__init__(self, size)
        if not COMPILED:
            self.cakes = zeros(2 * MAX_CAKES)
            self.held, self.missing = zeros(MAX_KINDS), zeros(MAX_KINDS)
            self.shown, self.short_by = zeros(MAX_CAKES), zeros(MAX_CAKES)
        self.animals = tuple(animals)
        self.animal_places = places
        self.kinds = 0
        self.cake_places = len(cakes)
        for place in range(self.cake_places):
            self.cakes[place] = cakes[place]

    def __reduce__(self) -> tuple[object, ...]:
        cakes = [self.cakes[place] for place in range(self.cake_places)]
        return FrenemyFeatures, (self.size, cakes, self.animals, self.animal_places)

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
        self.write_own(position, seat)
        self.write_table(position)
        self.write_bake(position)
        self.write_seats(position)

    def write_own(self, position: FrenemyPosition, seat: int) -> None:
        self.kinds = position.kinds
        animal = NO_ANIMAL if seat == NOBODY else position.animals[seat]
        self.one_of(NO_ANIMAL if animal == NO_ANIMAL else self.animals[animal], self.animal_places)
        for kind in range(self.kinds):
            self.held[kind] = 0 if seat == NOBODY else position.hands[seat * self.kinds + kind]
        self.counts(self.held, 0, self.kinds)

    def write_table(self, position: FrenemyPosition) -> None:
        self.counts(position.market, 0, self.kinds)
        self.counts(position.discards, 0, self.kinds)
        self.count(position.deck_size)
        self.count(position.cakes_left)
        self.share(position.abandoned_in_a_row, position.book.stall_rounds * self.players)
        self.flag(position.must_collect())
        book = position.book
        for cake in range(book.cakes):
            self.shown[cake] = 0
            self.short_by[cake] = 0
        for slot in range(book.cakes_shown):
            cake = position.shown[slot]
            if cake != NO_CAKE:
                self.shown[cake] = 1
                self.short_by[cake] = book.shortfall(book.needs, cake, self.held, self.missing)
        self.by_kind(self.shown, 0, self.cakes, self.cake_places)
        self.by_kind(self.short_by, 0, self.cakes, self.cake_places)

    def write_bake(self, position: FrenemyPosition) -> None:
        is_baking = position.cake != NO_CAKE
        is_asking = is_baking and position.to_move != position.turn_seat
        self.one_kind(position.cake, self.cakes, self.cake_places)
        for kind in range(self.kinds):
            self.count(position.needed[kind] if is_baking else 0)
        position.book.shortfall(position.needed, 0, self.held, self.missing)
        for kind in range(self.kinds):
            self.count(self.missing[kind] if is_baking else 0)
        self.one_of(position.question if is_asking else -1, self.kinds)
        self.one_seat(position.turn_seat if is_baking else NOBODY)
        for place in range(self.players):
            self.flag(position.asked[self.seats[place]])
        for place in range(self.players):
            self.flag(position.refused[self.seats[place]])
        self.by_seat(position.gifts, 0, self.kinds)

    def write_seats(self, position: FrenemyPosition) -> None:
        for place in range(self.players):
            self.count(position.hand_sizes[self.seats[place]])
        for place in range(self.players):
            self.flag(position.let_down[self.seats[place]])
        self.by_seat(position.types, 0, self.kinds)
        self.by_seat(position.known, 0, self.kinds)
        self.by_seat(position.piles, 0, self.kinds)
        self.by_seat(self.memory, TAKEN, MAX_KINDS)
        self.by_seat(self.memory, SAID_NO, MAX_KINDS)
        for place in range(self.players):
            answers = ANSWERS + 2 * (self.seats[0] * MAX_SEATS + self.seats[place])
            self.count(self.memory[answers])
            self.count(self.memory[answers + 1])

    def by_seat(self, counts: list[int], start: int, row: int) -> None:
        for place in range(self.players):
            self.counts(counts, start + self.seats[place] * row, self.kinds)
