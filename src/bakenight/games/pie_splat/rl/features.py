"""Fills in the parts that encoding.py lists, in that order."""

from collections.abc import Sequence
from typing import Any

from bakenight.core.chance import COMPILED, zeros
from bakenight.core.codes import NO_DRAW, NOBODY, TURN
from bakenight.core.limits import MAX_SEATS
from bakenight.core.position import Memory, Position
from bakenight.games.pie_splat import codes
from bakenight.games.pie_splat.codes import (
    BAKE_OFF_BEGAN,
    BAKE_OFF_WON,
    BAKED,
    CARD_DECK,
    MIXED,
    NO_PIE,
    PIE_SHOWN,
    REWOUND,
    RUINED,
    SKIPPED,
    WENT_STALE,
)
from bakenight.games.pie_splat.knowledge.positions import seen_position
from bakenight.games.pie_splat.rules import PiePosition
from bakenight.parts.features import WHOLE, Features

# The memory: the bowl and the pie, now and as the turn began; then `missed` for each seat.
BOWL, PIE, BOWL_AT_TURN, PIE_AT_TURN, MISSED = range(5)
# And for each seat, whether it may hold a card that everyone saw rewound. Few ever do.
MAY_BE_KNOWN = MISSED + 3 * MAX_SEATS
PARTS, PART = float(WHOLE), 1.0 / WHOLE


def share(part: int, scale: float) -> float:
    """As `Features.share`, with no division. `scale` is PARTS over the whole."""
    # The nudge is above any rounding error, and below any true fraction of a part.
    parts = int(part * scale + 1e-9)
    return parts * PART


class PieFeatures(Features):
    def __init__(
        self, size: int, places: Sequence[Sequence[int]], sizes: Sequence[int], points: int
    ) -> None:
        """For cards, pies and prizes: where each of the edition's kinds is, in how many places."""
        Features.__init__(self, size)
        if not COMPILED:
            self.cards = zeros(codes.MAX_KINDS)
            self.pies, self.prizes = zeros(codes.MAX_PIES), zeros(codes.MAX_PIES)
            self.unseen = zeros(codes.MAX_KINDS)
        self.made_from = size, places, sizes, points
        self.kinds = len(places[0])
        self.card_places, self.pie_places, self.prize_places = sizes
        self.most_points = points
        for card, place in enumerate(places[0]):
            self.cards[card] = place
        for pie, place in enumerate(places[1]):
            self.pies[pie] = place
        for prize, place in enumerate(places[2]):
            self.prizes[prize] = place

    def __reduce__(self) -> tuple[object, ...]:
        return PieFeatures, self.made_from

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
        if kind == REWOUND:
            self.tally(MAY_BE_KNOWN + b, 1)
        if kind in (MIXED, REWOUND):
            self.memory[BOWL] = c
        elif kind in (RUINED, BAKED, WENT_STALE):
            self.memory[BOWL] = 0

    def warm(self, position: Any, memory: Memory) -> int:
        cold: PiePosition = position
        read = cold.moves[0] | cold.total | cold.tied[0] | cold.deck[0] | cold.pie_stack[0]
        read |= cold.bowl_move[0] | cold.bowl_seat[0] | cold.bowl_before[0]
        for card in range(0, 32, 15):
            read |= cold.discards[card] | cold.reshuffled[card] | memory.memory[card]
            read |= cold.known[cold.to_move * codes.MAX_KINDS + card]
        for seat in range(cold.players):
            read |= cold.hands[seat * codes.ROOM] | cold.stashes[seat * codes.MAX_PIES]
        return read

    def write(self, position: Any, seat: int) -> None:
        self.write_hand(position, seat)
        self.write_table(position)
        self.write_cards(position, seat)
        self.write_seats(position)

    def write_hand(self, position: PiePosition, seat: int) -> None:
        for card in range(self.kinds):
            self.unseen[card] = position.book.copies[card] - position.discards[card]
        hand = self.place
        for place in range(0 if seat == NOBODY else position.hand_sizes[seat]):
            self.show(hand, position.hands[seat * codes.ROOM + place])
        self.place = hand + self.card_places

    def write_table(self, position: PiePosition) -> None:
        """`bowl` to `double`."""
        row, bowl, limit = self.row, self.place, position.book.bowl_limit
        totals = bowl + 3 * limit + 2
        pies = totals + 3
        scale = PARTS / limit
        row[bowl + position.total] = 1
        row[totals] = share(position.total, scale)
        if position.pie != NO_PIE:
            target = position.book.target[position.pie]
            row[bowl + 2 * limit + 1 + target - position.total] = 1
            row[totals + 1] = share(target, scale)
            if position.pie < position.book.pie_kinds:
                row[pies + self.pies[position.pie]] = 1
        if position.bowl_size:
            row[totals + 2] = share(position.bowl_before[position.bowl_size - 1], scale)
        for pie in range(position.book.pie_kinds):
            row[pies + self.pie_places + self.pies[pie]] = position.pie_stack[pie]
        self.place = pies + 2 * self.pie_places
        self.share(position.pie_turns, position.book.stale_after)
        self.one_of(position.mixes_owed - 1, 2)

    def write_cards(self, position: PiePosition, seat: int) -> None:
        """`top_card` to `deck_size`."""
        row, top_card, part = self.row, self.place, self.card_places
        top_seat = top_card + part
        bowl = top_seat + self.players
        if position.bowl_size:
            top = position.bowl_size - 1
            row[top_card + self.cards[position.book.card_in[position.bowl_move[top]]]] = 1
            for place in range(self.players):
                row[top_seat + place] = self.seats[place] == position.bowl_seat[top]
            for place in range(position.bowl_size):
                self.show(bowl, position.book.card_in[position.bowl_move[place]])
        for place in range(self.players):
            if self.past[MAY_BE_KNOWN + self.seats[place]]:
                self.count_known(position, self.seats[place], seat)
        self.by_card(bowl + part, position.discards, 0)
        self.by_card(bowl + 2 * part, position.reshuffled, 0)
        self.by_card(bowl + 3 * part, self.unseen, 0)
        row[bowl + 4 * part] = position.deck_size
        self.place = bowl + 4 * part + 1

    def write_seats(self, position: PiePosition) -> None:
        """`hand_sizes` to `missed`. One pass over the seats is quicker than one for each part."""
        row, past, first, players = self.row, self.past, self.place, self.players
        known = first + players
        stashes = known + players * self.card_places
        scores = stashes + players * self.prize_places
        missed = scores + 2 * players
        totals, points = PARTS / position.book.bowl_limit, PARTS / max(self.most_points, 1)
        for place in range(players):
            seat = self.seats[place]
            row[first + place] = position.hand_sizes[seat]
            if past[MAY_BE_KNOWN + seat]:
                start = seat * codes.MAX_KINDS
                self.by_card(known + place * self.card_places, position.known, start)
            stash = stashes + place * self.prize_places
            for prize in range(position.book.prizes):
                row[stash + self.prizes[prize]] = position.stashes[seat * codes.MAX_PIES + prize]
            row[scores + place] = share(position.score(seat), points)
            row[scores + players + place] = position.tied[seat]
            row[missed + 3 * place] = share(past[MISSED + 3 * seat], totals)
            row[missed + 3 * place + 1] = share(past[MISSED + 3 * seat + 1], totals)
            row[missed + 3 * place + 2] = past[MISSED + 3 * seat + 2]
        self.place = missed + 3 * players

    def count_known(self, position: PiePosition, holder: int, seat: int) -> None:
        cards = 0
        for card in range(self.kinds):
            copies = position.known[holder * codes.MAX_KINDS + card]
            cards += copies
            self.unseen[card] -= 0 if holder == seat else copies
        self.past[MAY_BE_KNOWN + holder] = cards

    def show(self, part: int, card: int) -> None:
        """Counts one card into the part that begins there, and so as seen."""
        self.row[part + self.cards[card]] += 1
        self.unseen[card] -= 1

    def by_card(self, part: int, counts: list[int], start: int) -> None:
        row, kinds = self.row, self.kinds
        # Where the edition leaves no kind out, a C compiler converts several at once.
        if kinds == self.card_places:
            for card in range(kinds):
                row[part + card] = counts[start + card]
        else:
            for card in range(kinds):
                row[part + self.cards[card]] = counts[start + card]
