"""How a sensible person plays Frenemy, from what their own seat knows."""

from typing import Any

from bakenight.core.chance import COMPILED, zeros
from bakenight.core.limits import MAX_SEATS
from bakenight.core.strategy import Strategy, Summary
from bakenight.games.frenemy import codes
from bakenight.games.frenemy.codes import (
    ABANDON,
    BAKE,
    CHOOSE,
    FEWEST,
    MAX_CAKES,
    MAX_KINDS,
    MAX_SHOWN,
    NO,
    NO_CAKE,
    NO_KIND,
    OF_INGREDIENTS,
    OF_KINDS,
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
            self.hand, self.needed = zeros(MAX_KINDS), zeros(MAX_KINDS)
            self.known, self.shown = zeros(MAX_SEATS * MAX_KINDS), zeros(MAX_SHOWN)
            self.hand_sizes = zeros(MAX_SEATS)
            self.scores = zeros(MAX_SEATS)
            self.asked = zeros(MAX_SEATS)
            self.refused = zeros(MAX_SEATS)

    def look_closer(self, position: Any) -> None:
        table: FrenemyPosition = position
        self.kinds = table.kinds
        self.cakes_shown = table.book.cakes_shown
        self.animal = table.animals[self.seat]
        self.cake = table.cake
        self.baker = table.turn_seat
        self.question = table.question if self.baker != self.seat else 0
        self.cakes_left = table.cakes_left
        self.cards_left = table.deck_size + table.market_size
        self.let_down = table.let_down[self.seat]
        start = self.seat * self.kinds
        is_baking = self.cake != NO_CAKE
        for kind in range(self.kinds):
            self.hand[kind] = table.hands[start + kind]
            self.needed[kind] = table.needed[kind] * is_baking
        for slot in range(codes.MAX_SHOWN):
            self.shown[slot] = table.shown[slot]
        for place in range(self.players * self.kinds):
            self.known[place] = table.known[place]
        # Empty seats too, since a copy of a fixed size is quicker.
        for seat in range(codes.MAX_SEATS):
            self.hand_sizes[seat] = table.hand_sizes[seat]
            self.asked[seat] = table.asked[seat]
            self.refused[seat] = table.refused[seat]
            self.scores[seat] = table.open_scores[seat]

    def read_closer(self, view: Any) -> None:
        bake, kitchen = view.bake, view.kitchen
        numbers = kitchen.cake_numbers
        self.kinds = len(kitchen.ingredients)
        self.cakes_shown = len(view.cakes)
        self.animal = kitchen.animal_ids.index(view.animal)
        self.cake = numbers[bake.cake] if bake else NO_CAKE
        self.baker = view.turn_seat
        self.question = kitchen.ingredients.index(bake.question[1]) if bake and bake.question else 0
        self.cakes_left = view.cakes_left
        self.cards_left = view.deck_size + len(view.market)
        self.let_down = int(view.let_down[self.seat])
        for kind, held in enumerate(kitchen.counted(view.hand)):
            self.hand[kind] = held
            self.needed[kind] = bake.needed[kind] if bake else 0
        for slot, name in enumerate(view.cakes):
            self.shown[slot] = numbers[name]
        for seat in range(self.players):
            for kind, count in enumerate(view.known[seat]):
                self.known[seat * self.kinds + kind] = count
            self.hand_sizes[seat] = view.hand_sizes[seat]
            self.scores[seat] = view.open_scores[seat]
            self.asked[seat] = int(bake is not None and seat in bake.asked)
            self.refused[seat] = int(bake is not None and seat in bake.refused)

    def contents(self) -> list[object]:
        return [
            *Summary.contents(self),
            [self.animal, self.cake, self.baker, self.question],
            [self.cakes_left, self.cards_left, self.let_down],
            [(self.hand[kind], self.needed[kind]) for kind in range(self.kinds)],
            [self.shown[slot] for slot in range(self.cakes_shown)],
            [self.known[place] for place in range(self.players * self.kinds)],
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
            self.missing, self.pull = zeros(MAX_KINDS), zeros(MAX_SHOWN)
            self.cake_worth, self.chosen = zeros(MAX_SHOWN), zeros(MAX_SEATS)
            self.asks = zeros(MAX_SEATS * 4)
            self.sixteenths = zeros(MAX_CAKES)
        self.book = book
        self.reach: int = style.reach
        self.generosity: int = style.generosity
        self.wariness: int = style.wariness
        self.taste: int = style.taste
        self.remembers: bool = style.remembers
        self.lead: int = style.lead
        self.kinds = self.book.kinds
        self.cakes_shown = self.book.cakes_shown
        # What a usual cake is worth, and each cake beside that.
        self.usual = max(self.book.usual_points, 1)
        for cake in range(self.book.cakes):
            self.sixteenths[cake] = (
                min(16 * self.book.cake_points[cake] // self.usual, 64)
                if self.book.usual_points
                else 16
            )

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
        return max(self.usual, self.book.help_points) * self.lead

    # Collect, or bake?

    def rate_actions(self) -> None:
        for slot in range(self.cakes_shown):
            lacking = self.find_missing(self.me.shown[slot])
            sixteenths = self.sixteenths[self.me.shown[slot]]
            self.pull[slot] = 75 * sixteenths // (lacking * lacking + 4)
            worth = self.rate_cake(lacking)
            self.cake_worth[slot] = worth + 20 * (sixteenths - 16) * (worth > 0)
        takes = self.me.count
        if self.me.moves[takes - 1] >= CHOOSE:
            takes -= self.cakes_shown
            for slot in range(self.cakes_shown):
                self.worth[takes + slot] = self.cake_worth[slot]
        is_keen = self.book.goal[self.me.animal] != FEWEST
        favourite = self.book.goal_of[self.me.animal] if is_keen else NO_KIND
        for index in range(takes):
            is_two = self.me.moves[index] >= TAKE_TWO
            kind = self.book.kind_in[self.me.moves[index]]
            worth = self.taste * (kind == favourite) + 200 * is_two
            for slot in range(self.cakes_shown):
                need = self.book.needs[self.me.shown[slot] * self.kinds + kind]
                worth += self.pull[slot] * (need > self.me.hand[kind])
            self.worth[index] = worth

    def find_missing(self, cake: int) -> int:
        """Fills `missing` with what the hand lacks for a cake, and returns how many cards it is."""
        return self.book.shortfall(self.book.needs, cake, self.me.hand, self.missing)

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
                cards = 0 if self.chosen[seat] else self.could_give(seat)
                best = seat if cards > most else best
                most = max(cards, most)
            lacking -= most
            if most == 0 or lacking == 0:
                break
            self.chosen[best] = 1
            for kind in range(self.kinds):
                self.missing[kind] = max(
                    self.missing[kind] - self.me.known[best * self.kinds + kind], 0
                )
        return lacking

    def could_give(self, seat: int) -> int:
        cards = 0
        for kind in range(self.kinds):
            cards += min(self.missing[kind], self.me.known[seat * self.kinds + kind])
        return cards

    # Whom to ask, and for what?

    def rate_baking(self) -> None:
        self.book.shortfall(self.me.needed, 0, self.me.hand, self.missing)
        ready = self.me.moves[0] == BAKE
        self.worth[0] = WORTH_A_TRY + WORTH_A_TRY // 2
        self.worth[ready] = NEVER if ready else 0  # ABANDON
        rated = -1
        for index in range(ready + 1, self.me.count):
            helper = self.book.helper_in[self.me.moves[index]]
            if helper != rated:
                self.rate_helper(helper, ready)
                rated = helper
            kind = self.book.kind_in[self.me.moves[index]]
            is_missing = self.missing[kind] > 0
            is_known = self.me.known[helper * self.kinds + kind] > 0
            self.worth[index] = self.asks[helper * 4 + is_missing * 2 + is_known]

    def rate_helper(self, helper: int, ready: bool) -> None:
        """Fills four `asks`: add 2 if the card is missing, and 1 if it is known to be there."""
        unseen = self.me.hand_sizes[helper]
        for kind in range(self.kinds):
            unseen -= self.me.known[helper * self.kinds + kind]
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
        lead = (self.me.scores[self.me.baker] + self.book.cake_points[self.me.cake] - own) * 100
        lead = min(max(lead, 0) // self.usual, 400)
        if self.me.cakes_left == 0:
            lead *= 3
        per_card = min(self.book.help_points * 250 // self.usual, 500)
        if self.book.goal_of[self.me.animal] in (kind, OF_INGREDIENTS, OF_KINDS):
            per_card += -self.taste if self.book.goal[self.me.animal] == FEWEST else self.taste
        for index in range(self.me.count):
            count = self.me.moves[index] - NO
            cost = (lead >> 1) + 60 * max(count - spare, 0)
            worth = self.generosity + count * per_card - cost * self.wariness // 100
            self.worth[index] = worth if count else 0

    def spare_cards(self, kind: int) -> int:
        """How many it can give without spoiling a cake of its own that is nearly ready."""
        spare = self.me.hand[kind]
        for slot in range(self.cakes_shown):
            cake = self.me.shown[slot]
            need = self.book.needs[cake * self.kinds + kind]
            if need and cake != self.me.cake and self.find_missing(cake) <= 2:
                spare = min(spare, self.me.hand[kind] - need)
        return max(spare, 0)
