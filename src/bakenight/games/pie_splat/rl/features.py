"""Fills in the parts that encoding.py lists, in that order."""

from collections.abc import Sequence
from typing import Any

from bakenight.core.chance import COMPILED, zeros
from bakenight.core.codes import NO_DRAW, NOBODY, TURN
from bakenight.core.position import Position
from bakenight.games.pie_splat.codes import (
    BAKE_OFF_BEGAN,
    BAKE_OFF_WON,
    BAKED,
    CARD_DECK,
    MAX_KINDS,
    MAX_PIES,
    MIXED,
    NO_PIE,
    PIE_SHOWN,
    REWOUND,
    ROOM,
    RUINED,
    SKIPPED,
    WENT_STALE,
)
from bakenight.games.pie_splat.knowledge.positions import seen_position
from bakenight.games.pie_splat.rules import PiePosition
from bakenight.parts.features import Features

# The memory: the bowl and the pie, now and as the turn began; then `missed` for each seat.
BOWL, PIE, BOWL_AT_TURN, PIE_AT_TURN, MISSED = range(5)
ABSENT = -1


class PieFeatures(Features):
    def __init__(
        self,
        size: int,
        cards: Sequence[int],
        pies: Sequence[int],
        prizes: Sequence[int],
        points: int,
    ) -> None:
        """Each list gives the edition's kind for each place in the layout, or ABSENT."""
        Features.__init__(self, size)
        if not COMPILED:
            self.cards = zeros(2 * MAX_KINDS)
            self.pies, self.prizes = zeros(2 * MAX_PIES), zeros(2 * MAX_PIES)
            self.held = zeros(MAX_KINDS)
            self.in_bowl = zeros(MAX_KINDS)
            self.unseen = zeros(MAX_KINDS)
        self.card_places = len(cards)
        self.pie_places = len(pies)
        self.prize_places = len(prizes)
        self.most_points = points
        for place in range(self.card_places):
            self.cards[place] = cards[place]
        for place in range(self.pie_places):
            self.pies[place] = pies[place]
        for place in range(self.prize_places):
            self.prizes[place] = prizes[place]

    def __reduce__(self) -> tuple[object, ...]:
        cards = [self.cards[place] for place in range(self.card_places)]
        pies = [self.pies[place] for place in range(self.pie_places)]
        prizes = [self.prizes[place] for place in range(self.prize_places)]
        return PieFeatures, (self.size, cards, pies, prizes, self.most_points)

    def position_of(self, view: Any) -> Position:
        position: PiePosition = seen_position(view)
        position.drawing = CARD_DECK if view.to_move is None else NO_DRAW
        position.deck_size = view.deck_size
        for seat in range(position.players):
            position.hand_sizes[seat] = view.hand_sizes[seat]
        return position

    def note(self, kind: int, seat: int, a: int, b: int, c: int) -> None:
        missed = MISSED + 3 * seat
        if kind == TURN:
            self.memory[BOWL_AT_TURN] = self.memory[BOWL]
            self.memory[PIE_AT_TURN] = self.memory[PIE]
        elif kind in (MIXED, RUINED, SKIPPED, REWOUND):
            self.memory[missed] = self.memory[BOWL_AT_TURN]
            self.memory[missed + 1] = self.memory[PIE_AT_TURN]
            self.memory[missed + 2] = kind == SKIPPED
        elif kind in (BAKED, BAKE_OFF_WON):
            self.memory[missed] = 0
            self.memory[missed + 1] = 0
        elif kind in (PIE_SHOWN, BAKE_OFF_BEGAN):
            self.memory[PIE] = a
        if kind in (MIXED, REWOUND):
            self.memory[BOWL] = c
        elif kind in (RUINED, BAKED, WENT_STALE):
            self.memory[BOWL] = 0

    def write(self, position: Any, seat: int) -> None:
        self.count_cards(position, seat)
        self.by_card(self.held, 0)
        self.write_table(position)
        self.write_cards(position)
        self.write_seats(position)

    def count_cards(self, position: PiePosition, seat: int) -> None:
        kinds = position.book.kinds
        for card in range(kinds):
            self.in_bowl[card] = 0
            self.held[card] = 0
        for place in range(position.bowl_size):
            self.in_bowl[position.book.card_in[position.bowl_move[place]]] += 1
        for place in range(0 if seat == NOBODY else position.hand_sizes[seat]):
            self.held[position.hands[seat * ROOM + place]] += 1
        for card in range(kinds):
            seen = self.held[card] + self.in_bowl[card] + position.discards[card]
            self.unseen[card] = position.book.copies[card] - seen
        for other in range(self.players):
            for card in range(kinds if other != seat else 0):
                self.unseen[card] -= position.known[other * MAX_KINDS + card]

    def write_table(self, position: PiePosition) -> None:
        limit = position.book.bowl_limit
        has_pie = position.pie != NO_PIE
        target = position.book.target[position.pie] if has_pie else 0
        self.one_of(position.total, limit + 1)
        self.one_of(limit + target - position.total if has_pie else -1, 2 * limit + 1)
        self.share(position.total, limit)
        self.share(target, limit)
        self.share(position.bowl_before[position.bowl_size - 1] if position.bowl_size else 0, limit)
        self.one_kind(position.pie, self.pies, self.pie_places)
        self.by_kind(position.pie_stack, 0, self.pies, self.pie_places)
        self.share(position.pie_turns, position.book.stale_after)
        self.one_of(position.mixes_owed - 1, 2)

    def write_cards(self, position: PiePosition) -> None:
        top = position.bowl_size - 1
        card = position.book.card_in[position.bowl_move[top]] if top >= 0 else -1
        self.one_kind(card, self.cards, self.card_places)
        self.one_seat(position.bowl_seat[top] if top >= 0 else NOBODY)
        self.by_card(self.in_bowl, 0)
        self.by_card(position.discards, 0)
        self.by_card(position.reshuffled, 0)
        self.by_card(self.unseen, 0)
        self.count(position.deck_size)

    def write_seats(self, position: PiePosition) -> None:
        for place in range(self.players):
            self.count(position.hand_sizes[self.seats[place]])
        for place in range(self.players):
            self.by_card(position.known, self.seats[place] * MAX_KINDS)
        for place in range(self.players):
            self.by_kind(
                position.stashes, self.seats[place] * MAX_PIES, self.prizes, self.prize_places
            )
        for place in range(self.players):
            self.share(position.score(self.seats[place]), self.most_points)
        for place in range(self.players):
            self.flag(position.tied[self.seats[place]])
        for place in range(self.players):
            missed = MISSED + 3 * self.seats[place]
            self.share(self.memory[missed], position.book.bowl_limit)
            self.share(self.memory[missed + 1], position.book.bowl_limit)
            self.flag(self.memory[missed + 2])

    def by_card(self, counts: list[int], start: int) -> None:
        self.by_kind(counts, start, self.cards, self.card_places)
