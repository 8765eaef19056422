"""How a sensible person plays Frenemy, from what their own seat knows."""

from typing import Any

from bakenight.core.chance import COMPILED, zeros
from bakenight.core.limits import MAX_SEATS
from bakenight.core.strategy import Strategy, Summary
from bakenight.games.frenemy.arrange import counted
from bakenight.games.frenemy.codes import (
    ABANDON,
    ANIMALS,
    ASK,
    BAKE,
    CAKES_SHOWN,
    CHOOSE,
    INGREDIENTS,
    KINDS,
    NO,
    NO_CAKE,
    OTTER,
    TAKE,
    TAKE_TWO,
)
from bakenight.games.frenemy.rules import FrenemyPosition, RecipeBook

SURELY = 100_000
NEVER = -SURELY
WORTH_A_TRY = 1_000
# Not for this strategy, though search may find that it pays.
UNWISE = -WORTH_A_TRY


class FrenemySummary(Summary):
    def __init__(self) -> None:
        Summary.__init__(self)
        if not COMPILED:
            self.hand, self.needed = zeros(KINDS), zeros(KINDS)
            self.known, self.shown = zeros(MAX_SEATS * KINDS), zeros(CAKES_SHOWN)
            self.hand_sizes = zeros(MAX_SEATS)
            self.scores = zeros(MAX_SEATS)
            self.asked = zeros(MAX_SEATS)
            self.refused = zeros(MAX_SEATS)

    def look_closer(self, position: Any) -> None:
        table: FrenemyPosition = position
        self.animal = table.animals[self.seat]
        self.cake = table.cake
        self.baker = table.turn_seat
        self.question = table.question if self.baker != self.seat else 0
        self.cakes_left = table.cakes_left
        self.cards_left = table.deck_size + table.market_size
        self.let_down = table.let_down[self.seat]
        for kind in range(KINDS):
            self.hand[kind] = table.hands[self.seat * KINDS + kind]
            self.needed[kind] = table.needed[kind] if self.cake != NO_CAKE else 0
        for slot in range(CAKES_SHOWN):
            self.shown[slot] = table.shown[slot]
        # Empty seats too, since a copy of a fixed size is quicker.
        for place in range(MAX_SEATS * KINDS):
            self.known[place] = table.known[place]
        for seat in range(MAX_SEATS):
            self.hand_sizes[seat] = table.hand_sizes[seat]
            self.asked[seat] = table.asked[seat]
            self.refused[seat] = table.refused[seat]
        for seat in range(self.players):
            self.scores[seat] = table.open_score(seat)

    def read_closer(self, view: Any) -> None:
        bake, rules, numbers = view.bake, view.edition.rules, view.kitchen.cake_numbers
        self.animal = ANIMALS.index(view.animal)
        self.cake = numbers[bake.cake] if bake else NO_CAKE
        self.baker = view.turn_seat
        self.question = INGREDIENTS.index(bake.question[1]) if bake and bake.question else 0
        self.cakes_left = view.cakes_left
        self.cards_left = view.deck_size + len(view.market)
        self.let_down = int(view.let_down[self.seat])
        for kind, held in enumerate(counted(view.hand)):
            self.hand[kind] = held
            self.needed[kind] = bake.needed[kind] if bake else 0
        for slot, name in enumerate(view.cakes):
            self.shown[slot] = numbers[name]
        for seat in range(self.players):
            for kind, count in enumerate(view.known[seat]):
                self.known[seat * KINDS + kind] = count
            self.hand_sizes[seat] = view.hand_sizes[seat]
            self.scores[seat] = (
                len(view.baked[seat]) * rules.cake_points
                + sum(view.piles[seat]) * rules.help_points
            )
            self.asked[seat] = int(bake is not None and seat in bake.asked)
            self.refused[seat] = int(bake is not None and seat in bake.refused)

    def contents(self) -> list[object]:
        return [
            *Summary.contents(self),
            [self.animal, self.cake, self.baker, self.question],
            [self.cakes_left, self.cards_left, self.let_down],
            [(self.hand[kind], self.needed[kind]) for kind in range(KINDS)],
            [self.shown[slot] for slot in range(CAKES_SHOWN)],
            [self.known[place] for place in range(self.players * KINDS)],
            [
                (self.hand_sizes[seat], self.scores[seat], self.asked[seat], self.refused[seat])
                for seat in range(self.players)
            ],
        ]


class FrenemyStrategy(Strategy):
    def __init__(self, book: RecipeBook, style: Any) -> None:
        self.me = FrenemySummary()
        Strategy.__init__(self, self.me, style.noise, style.horizon)
        if not COMPILED:
            self.missing, self.wanted = zeros(KINDS), zeros(KINDS)
            self.cake_worth, self.chosen = zeros(CAKES_SHOWN), zeros(MAX_SEATS)
            self.asks = zeros(MAX_SEATS * 4)
        self.book = book
        self.reach: int = style.reach
        self.generosity: int = style.generosity
        self.wariness: int = style.wariness
        self.taste: int = style.taste
        self.remembers: bool = style.remembers
        self.lead: int = style.lead

    def rate(self) -> None:
        if self.me.baker != self.me.seat:
            self.rate_answers()
        elif self.me.cake == NO_CAKE:
            self.rate_actions()
        else:
            self.rate_baking()

    def is_candidate(self, index: int, best: int) -> bool:
        if self.me.moves[index] == ABANDON:
            return self.worth[index] == best
        return self.worth[index] > NEVER or self.worth[index] == best

    def spread(self, position: Any) -> int:
        return max(self.book.cake_points, self.book.help_points, 1) * self.lead

    # Collect, or bake?

    def rate_actions(self) -> None:
        for kind in range(KINDS):
            self.wanted[kind] = 0
        for slot in range(CAKES_SHOWN):
            lacking = self.find_missing(self.me.shown[slot])
            pull = 1200 // (lacking * lacking + 4)
            for kind in range(KINDS):
                self.wanted[kind] += pull * (self.missing[kind] > 0)
            self.cake_worth[slot] = self.rate_cake(lacking)
        takes = self.me.count
        if self.me.moves[takes - 1] >= CHOOSE:
            takes -= CAKES_SHOWN
            for slot in range(CAKES_SHOWN):
                self.worth[takes + slot] = self.cake_worth[slot]
        for index in range(takes):
            is_two = self.me.moves[index] >= TAKE_TWO
            kind = self.me.moves[index] - TAKE - KINDS * is_two
            taste = self.taste * (kind == self.me.animal)
            self.worth[index] = self.wanted[kind] + taste + 200 * is_two

    def find_missing(self, cake: int) -> int:
        """Fills `missing` with what the hand lacks for a cake, and returns how many cards it is."""
        lacking = 0
        for kind in range(KINDS):
            self.missing[kind] = max(self.book.needs[cake * KINDS + kind] - self.me.hand[kind], 0)
            lacking += self.missing[kind]
        return lacking

    def rate_cake(self, lacking: int) -> int:
        if lacking == 0:
            return SURELY
        # With the market about to run out, a card is worth nothing and any try is free.
        last_chance = self.me.cards_left < self.me.players
        if self.reach == 0 or self.book.max_helpers == 0 or self.me.let_down:
            return NEVER
        if lacking > self.reach and not last_chance and not self.exploring:
            return UNWISE
        if self.remembers:
            unsure = self.left_after_help(lacking)
            if unsure > last_chance:
                return UNWISE if unsure == 1 else NEVER
        if lacking > self.reach and not last_chance:
            return UNWISE
        return WORTH_A_TRY + 100 * max(self.reach - lacking, 0)

    def left_after_help(self, lacking: int) -> int:
        """Uses up `missing` with the cards that the best helpers are known to hold."""
        for seat in range(self.me.players):
            self.chosen[seat] = seat == self.me.seat
        for _ in range(self.book.max_helpers):
            best = 0
            most = 0
            for seat in range(self.me.players):
                cards = self.could_give(seat) * (1 - self.chosen[seat])
                best = seat if cards > most else best
                most = max(cards, most)
            lacking -= most
            if most == 0 or lacking == 0:
                break
            self.chosen[best] = 1
            for kind in range(KINDS):
                self.missing[kind] = max(self.missing[kind] - self.me.known[best * KINDS + kind], 0)
        return lacking

    def could_give(self, seat: int) -> int:
        cards = 0
        for kind in range(KINDS):
            cards += min(self.missing[kind], self.me.known[seat * KINDS + kind])
        return cards

    # Whom to ask, and for what?

    def rate_baking(self) -> None:
        for kind in range(KINDS):
            self.missing[kind] = max(self.me.needed[kind] - self.me.hand[kind], 0)
        ready = self.me.moves[0] == BAKE
        self.worth[0] = WORTH_A_TRY + WORTH_A_TRY // 2
        self.worth[ready] = NEVER if ready else 0  # ABANDON
        for helper in range(self.me.players):
            self.rate_helper(helper, ready)
        for index in range(ready + 1, self.me.count):
            place = self.me.moves[index] - ASK
            is_missing = self.missing[place % KINDS] > 0
            is_known = self.me.known[place] > 0
            self.worth[index] = self.asks[place // KINDS * 4 + is_missing * 2 + is_known]

    def rate_helper(self, helper: int, ready: bool) -> None:
        """Fills four `asks`: add 2 if the card is missing, and 1 if it is known to be there."""
        unseen = self.me.hand_sizes[helper]
        for kind in range(KINDS):
            unseen -= self.me.known[helper * KINDS + kind]
        behind = min(max(self.me.scores[self.me.seat] - self.me.scores[helper], -10), 10)
        sure = 3 * WORTH_A_TRY + 200 * self.could_give(helper) + 5 * behind
        guess = WORTH_A_TRY + 20 * min(unseen, 10) if unseen else NEVER
        if not self.remembers:
            sure = WORTH_A_TRY + 50 * self.me.asked[helper]
            guess = sure if self.me.hand_sizes[helper] else NEVER
        self.asks[helper * 4] = NEVER
        # Asking for a card that it holds saves its own, but only once the cake is safe.
        self.asks[helper * 4 + 1] = UNWISE if self.reach and ready else NEVER
        self.asks[helper * 4 + 2] = guess if self.reach else NEVER
        self.asks[helper * 4 + 3] = sure if self.reach else NEVER

    # Help, or not?

    def rate_answers(self) -> None:
        kind = self.me.question
        spare = self.spare_cards(kind)
        own = self.me.scores[self.me.seat]
        # The lead that this cake would give the baker, in hundredths of a cake.
        lead = (self.me.scores[self.me.baker] + self.book.cake_points - own) * 100
        lead = min(max(lead, 0) // max(self.book.cake_points, 1), 400)
        if self.me.cakes_left == 0:
            lead *= 3
        per_card = min(self.book.help_points * 250 // max(self.book.cake_points, 1), 500)
        if self.me.animal in (kind, OTTER):
            per_card += self.taste
        for index in range(self.me.count):
            count = self.me.moves[index] - NO
            cost = (lead >> 1) + 60 * max(count - spare, 0)
            worth = self.generosity + count * per_card - cost * self.wariness // 100
            self.worth[index] = worth if count else 0

    def spare_cards(self, kind: int) -> int:
        """How many it can give without spoiling a cake of its own that is nearly ready."""
        spare = self.me.hand[kind]
        for slot in range(CAKES_SHOWN):
            cake = self.me.shown[slot]
            if cake != self.me.cake and self.find_missing(cake) <= 2:
                spare = min(spare, self.me.hand[kind] - self.book.needs[cake * KINDS + kind])
        return max(spare, 0)
