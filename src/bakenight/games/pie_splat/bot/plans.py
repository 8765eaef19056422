"""The totals from which a hand could bake the pie: with one card, or with two in a Double Mix."""

from bakenight.core.chance import COMPILED, zeros
from bakenight.games.pie_splat import codes
from bakenight.games.pie_splat.rules import Cookbook, PiePosition

# The places in a hand that have a bit. The next bit stands for every other place, and for none.
PLACES = 24


class Plans:
    """By total, `by_one` and `by_two` have the bit of each card that the bake can do without."""

    def __init__(self, book: Cookbook) -> None:
        if not COMPILED:
            self.by_one, self.by_two = zeros(book.bowl_limit + 1), zeros(book.bowl_limit + 1)
            self.totals, self.bit = zeros(book.bowl_limit + 1), zeros(codes.MAX_KINDS)
        self.book = book
        # How many `totals` are listed. They are those with any bit.
        self.count = 0
        self.no_card = 1 << PLACES

    def look(self, here: PiePosition) -> None:
        """At the hand of the seat to move."""
        for index in range(self.count):
            self.by_one[self.totals[index]] = 0
            self.by_two[self.totals[index]] = 0
        self.count = 0
        start = here.hand_start()
        for place in range(here.hand_end() - start - 1, -1, -1):
            self.bit[here.hands[start + place]] = 1 << min(place, PLACES)
        for place in range(min(here.hand_end() - start, PLACES)):
            card = here.hands[start + place]
            others = (2 * self.no_card - 1) ^ 1 << place
            for move in range(self.book.first_play[card], self.book.mixes_end[card]):
                total = self.source(self.book.target[here.pie], move)
                if total >= 0:
                    self.note(total, others, 0)
                    self.look_back(here, total, others)

    def look_back(self, here: PiePosition, after: int, others: int) -> None:
        """Notes the totals from which one of the `others` leads to `after`."""
        start = here.hand_start()
        for place in range(min(here.hand_end() - start, PLACES)):
            if others >> place & 1:
                card = here.hands[start + place]
                for move in range(self.book.first_play[card], self.book.mixes_end[card]):
                    total = self.source(after, move)
                    if total >= 0:
                        self.note(total, 0, others ^ 1 << place)

    def source(self, after: int, move: int) -> int:
        """The total that the move turns into `after`, or -1. A splat leads nowhere."""
        times = self.book.times[move]
        before = after - self.book.plus[move]
        if times == 0 or before < 0 or before % times:
            return -1
        total = before // times * self.book.parts[move]
        return total if total <= self.book.bowl_limit else -1

    def note(self, total: int, by_one: int, by_two: int) -> None:
        if self.by_one[total] | self.by_two[total] == 0:
            self.totals[self.count] = total
            self.count += 1
        self.by_one[total] |= by_one
        self.by_two[total] |= by_two
