"""What a trained policy is told of Pie Splat. Any change here needs new weights."""

from typing import Any

from bakenight.core import limits
from bakenight.core.chance import COMPILED, Rng, zeros
from bakenight.core.codes import TURN
from bakenight.games.pie_splat import codes
from bakenight.games.pie_splat.bot.plans import Plans
from bakenight.games.pie_splat.bot.strategy import Outlook
from bakenight.games.pie_splat.rules import PiePosition
from bakenight.parts.senses import GANGING, GRUDGING, NO_MOVE, ONE, Senses

# The memory: the bowl, and the same as the turn began. Then for each seat: its turns, its skips,
# how often the next seat baked at once, who last snatched from it, and the last two totals at
# which it did not bake. Those last three are one more than their value, so that 0 is none.
BOWL, BOWL_AT_TURN, LAST_MOVER = range(3)
TURNS, SKIPS, SET_UPS, THIEF, PASSED, PASSED_BEFORE = range(6, 42, limits.MAX_SEATS)


class PieSenses(Senses):
    def __init__(self, outlook: Outlook) -> None:
        Senses.__init__(self)
        if not COMPILED:
            self.unseen, self.held = zeros(codes.MAX_KINDS), zeros(codes.MAX_KINDS)
            self.hidden, self.ready = zeros(limits.MAX_SEATS), zeros(codes.MAX_PIES + 1)
        self.outlook = outlook
        self.book = self.outlook.book
        self.double_card = self.book.snatch_card + codes.DOUBLE - codes.SNATCH
        self.plans = Plans(self.book)
        # Two by pie and total, and one by pie and card. A pie's are filled when it is `ready`.
        self.near = bytearray((self.book.pie_kinds + 1) * (self.book.bowl_limit + 1))
        self.ease = bytearray(len(self.near))
        self.reach = bytearray((self.book.pie_kinds + 1) * self.book.kinds)

    def note(self, kind: int, seat: int, a: int, b: int, c: int) -> None:
        if kind == TURN:
            self.tally(TURNS + seat, 1)
            self.memory[BOWL_AT_TURN] = self.memory[BOWL] + 1
        elif kind in (codes.MIXED, codes.RUINED, codes.SKIPPED, codes.REWOUND):
            self.tally(SKIPS + seat, kind == codes.SKIPPED)
            if self.memory[BOWL_AT_TURN]:
                self.memory[PASSED_BEFORE + seat] = self.memory[PASSED + seat]
                self.memory[PASSED + seat] = self.memory[BOWL_AT_TURN]
                self.memory[BOWL_AT_TURN] = 0
            if kind != codes.SKIPPED:
                self.memory[BOWL] = c
        elif kind == codes.SNATCHED:
            self.tally(THIEF + a, -1000)
            self.tally(THIEF + a, seat + 1)
        elif kind == codes.BAKED:
            self.tally(SET_UPS + self.memory[LAST_MOVER], 1)
        elif kind == codes.DREW:
            self.memory[LAST_MOVER] = seat
        elif kind in (codes.PIE_SHOWN, codes.BAKE_OFF_BEGAN):
            self.memory[BOWL] = 0
            for other in range(limits.MAX_SEATS):
                self.memory[PASSED + other] = 0
                self.memory[PASSED_BEFORE + other] = 0

    def sense_table(self, position: Any) -> None:
        here: PiePosition = position
        seat = here.to_move
        self.row = self.outlook.row(here.pie)
        self.target = self.book.target[here.pie]
        self.usual = self.book.points[self.book.prizes >> 1]
        self.reach_row = min(here.pie, self.book.pie_kinds) * self.book.kinds
        if not self.ready[here.pie]:
            self.count_pairs()
            self.count_reach()
            self.ready[here.pie] = 1
        self.count_cards(here, seat)
        self.sense_seats(here, seat)
        own = here.stash_points[seat]
        to_come = 0
        for pie in range(self.book.pie_kinds):
            to_come += here.pie_stack[pie] * self.book.points[self.book.prize[pie]]
        self.table[12] = self.ratio(own - self.best, self.usual)
        self.table[13] = self.ratio(own, 2 * self.usual)
        self.table[14] = self.ratio(here.pie_points(), self.usual)
        self.table[15] = self.ratio(to_come, 4 * self.usual)
        self.table[16] = ONE * (here.pies_left == 0)
        self.table[17] = ONE * (here.pies_left == 1)
        self.table[18] = ONE * (own + here.pie_points() > self.best)
        self.table[19] = ONE * (own > self.best)
        self.table[20] = ONE * (own > self.best + here.pie_points())
        self.table[21] = ONE * here.in_bake_off
        self.table[22] = self.ratio(here.pie_turns, 16)
        self.table[23] = self.ratio(here.mixes_owed, 2)
        self.table[24] = self.ratio(here.players - 4, 2)
        self.table[25] = ONE * (here.players == 2)
        self.table[26 + min(self.outlook.steps[self.row + here.total], 3)] = ONE
        self.table[30] = self.ratio(self.target, 20)
        for trick in range(3):
            card = self.book.snatch_card + trick
            self.table[31 + trick] = self.ratio(self.held[card], 1)
            self.table[34 + trick] = self.ratio(self.unseen[card] * 20, self.unseen_total)
        reach = 0
        for place in range(here.hand_start(), here.hand_end()):
            card = here.hands[place]
            self.table[37 + self.sort_of(card)] += 2 * ONE // here.hand_sizes[seat]
            self.table[46] = max(self.table[46], ONE * self.finishes(here.total, card))
            reach += self.reach[self.reach_row + card] // self.held[card]
        self.table[44] = self.habit(SKIPS, seat)
        self.table[45] = self.habit(SET_UPS, seat)
        self.table[47] = self.ratio(reach, 3 * ONE)
        self.plans.look(here)
        self.cover(self.plans.no_card)
        self.table[48] = self.by_one
        self.table[49] = self.by_two
        self.table[50] = self.by_two * (self.held[self.double_card] > 0)
        self.table[51] = self.ease[self.row + here.total] >> 1
        self.table[52] = self.next_doubles = self.chance_of_double(here, here.next_seat(seat))
        self.table[53] = ONE * (here.pie_turns >= codes.PATIENCE - here.players)
        self.table[54] = self.ratio(here.hand_sizes[seat] - self.book.hand_size, 1)
        self.table[55] = self.ratio(own - self.best, to_come + here.pie_points() >> 1)

    def count_pairs(self) -> None:
        """`near` grows with how many pairs of cards bake the pie from a total, up to 127.

        `ease` is how readily a careful player leaves that total, up to 64.
        """
        for total in range(self.book.bowl_limit + 1):
            pairs = 0
            for card in range(self.book.kinds if self.outlook.steps[self.row + total] <= 2 else 0):
                for move in range(self.book.first_play[card], self.book.mixes_end[card]):
                    after = self.book.mix(total, move)
                    if after >= 0:
                        pairs += self.book.copies[card] * self.outlook.risk[self.row + after]
            self.near[self.row + total] = min(pairs // (6 * self.book.cards), 127)
            danger = self.near[self.row + total] + (self.outlook.risk[self.row + total] >> 2)
            ease = 1024 // (16 + danger) >> 2 * (total > 2 * self.target)
            self.ease[self.row + total] = ease * (total != self.target)

    def count_reach(self) -> None:
        """A card's `reach` grows with the totals that it bakes from, the more if they look safe."""
        for card in range(self.book.kinds):
            reach = 0
            for total in range(min(2 * self.target, self.book.bowl_limit) + 1):
                safe = (1024 - self.outlook.risk[self.row + total]) >> 5
                reach += self.finishes(total, card) * safe * safe >> 4
            self.reach[self.reach_row + card] = min(reach, 127)

    def count_cards(self, here: PiePosition, seat: int) -> None:
        for card in range(self.book.kinds):
            self.unseen[card] = self.book.copies[card] - here.discards[card]
            self.held[card] = 0
        for place in range(here.bowl_size):
            self.unseen[self.book.card_in[here.bowl_move[place]]] -= 1
        for place in range(here.hand_start(), here.hand_end()):
            self.unseen[here.hands[place]] -= 1
            self.held[here.hands[place]] += 1
        self.unseen_total = here.deck_size
        for other in range(here.players):
            if other != seat:
                self.hidden[other] = here.hand_sizes[other]
                for card in range(self.book.kinds):
                    self.unseen[card] -= here.known[other * codes.MAX_KINDS + card]
                    self.hidden[other] -= here.known[other * codes.MAX_KINDS + card]
                self.unseen_total += self.hidden[other]

    def sense_seats(self, here: PiePosition, seat: int) -> None:
        after = here.next_seat(seat)
        before = seat - 1 if seat else here.players - 1
        self.best = 0
        points = 0
        for other in range(here.players):
            if other != seat:
                self.best = max(self.best, here.stash_points[other])
                points += here.stash_points[other]
                self.table[0] += self.habit(SKIPS, other) // (here.players - 1)
                self.table[1] += self.habit(SET_UPS, other) // (here.players - 1)
            for prize in range(self.book.prizes):
                if here.stashes[other * codes.MAX_PIES + prize]:
                    place = 2 + (other == seat)
                    worth = self.ratio(self.book.points[prize], self.usual)
                    self.table[place] = max(self.table[place], worth)
        self.table[4] = self.habit(SKIPS, after)
        self.table[5] = self.habit(SKIPS, before)
        self.table[6] = self.habit(SET_UPS, before)
        self.table[7] = self.ratio(here.stash_points[after] - here.stash_points[seat], self.usual)
        self.table[8] = ONE * (here.stash_points[after] == self.best)
        self.table[9] = self.ratio(
            here.stash_points[seat] - points // (here.players - 1), self.usual
        )
        self.table[10] = self.ratio(self.memory[TURNS + seat], 10)
        self.table[11] = ONE * (
            here.stash_points[after] + here.pie_points() > here.stash_points[seat]
        )

    def habit(self, what: int, seat: int) -> int:
        return self.ratio(3 * self.memory[what + seat] + 1, self.memory[TURNS + seat] + 4)

    def sort_of(self, card: int) -> int:
        """0 to 6: a small or large +, a −, a ×, a ÷, a choice, or a card that is not mixed."""
        move = self.book.first_play[card]
        if self.book.mixes_end[card] != move + 1:
            return 6 if self.book.mixes_end[card] == move else 5
        if self.book.plus[move]:
            return (
                2
                if self.book.plus[move] < 0
                else 1
                if self.book.plus[move] * 3 > self.target
                else 0
            )
        return 4 if self.book.parts[move] > 1 else 3

    def sense_move(self, position: Any, move: int) -> None:
        here: PiePosition = position
        card = self.book.card_in[move]
        total = here.total
        if self.book.is_skip[move]:
            self.move[0] = ONE
        else:
            self.move[1 + self.book.action[card]] = ONE
            if self.book.action[card] == codes.MIX:
                total = self.book.result(total, move)
            elif self.book.action[card] == codes.REWIND:
                total = here.bowl_before[here.bowl_size - 1]
                self.move[5] = ONE * (here.bowl_seat[here.bowl_size - 1] == here.to_move)
            elif self.book.action[card] == codes.SNATCH:
                self.sense_snatch(here, self.book.victim_in[move], self.book.prize_in[move])
        self.move[10 + self.sort_of(card)] = ONE
        self.move[17] = self.ratio(self.outlook.usefulness[card], 100)
        self.move[18] = ONE * (self.held[card] > 1)
        self.move[19] = ONE * (card == self.double_card)
        self.move[39] = self.reach[self.reach_row + card]
        self.move[40] = self.move[39] * (self.held[card] == 1)
        self.move[20 + min(self.outlook.steps[self.row + total], 3)] = ONE
        if total != self.target:
            self.held[card] -= 1
            self.sense_chances(here, total)
            self.sense_risks(here, total)
            self.sense_replies(total, self.plans.bit[card])
            self.held[card] += 1

    def sense_snatch(self, here: PiePosition, victim: int, prize: int) -> None:
        own = here.stash_points[here.to_move] + self.book.points[prize]
        best = 0
        for other in range(here.players):
            if other != here.to_move:
                best = max(
                    best, here.stash_points[other] - self.book.points[prize] * (other == victim)
                )
        self.move[6] = self.ratio(self.book.points[prize], self.usual)
        self.move[7] = self.ratio(own - best, self.usual)
        self.move[8] = self.ratio(self.best - best, self.usual)
        self.move[9] = ONE * (own > best)

    def sense_chances(self, here: PiePosition, total: int) -> None:
        """What the cards left in hand could do from that total, or from near it."""
        self.move[24] = self.ratio(self.target - total, self.target)
        self.move[25] = ONE * (total == 0)
        self.move[26] = ONE * (total > self.target)
        self.move[27] = ONE * (total == here.total)
        pairs = 0
        for place in range(here.hand_start(), here.hand_end()):
            card = here.hands[place]
            if not self.held[card]:
                continue
            self.move[28] = max(self.move[28], ONE * self.finishes(total, card))
            self.held[card] -= 1
            for move in range(self.book.first_play[card], self.book.mixes_end[card]):
                after = self.book.mix(total, move)
                if after >= 0 and self.outlook.steps[self.row + after] == 1:
                    for second in range(here.hand_start(), here.hand_end()):
                        pairs += self.finishes(after, here.hands[second]) * (
                            self.held[here.hands[second]] > 0
                        )
            self.held[card] += 1
        self.move[29] = ONE * (pairs > 0)
        self.move[30] = self.move[29] * (self.held[self.double_card] > 0)
        self.move[31] = self.move[28] * (here.mixes_owed == 2)
        self.move[41] = self.ratio(pairs, 4)

    def sense_risks(self, here: PiePosition, total: int) -> None:
        """How likely each of the others is to bake from that total, in the order of play."""
        steps = self.outlook.steps[self.row + total]
        if steps > 2:
            return
        self.move[32] = self.near[self.row + total]
        survives = 1024
        other = here.to_move
        for turn in range(here.players - 1 if steps == 1 else 0):
            other = here.next_seat(other)
            baked = survives * self.chance_to_bake(here, other, total) >> 10
            survives -= baked
            self.move[33 + min(turn, 2)] += baked >> 4
            self.move[36] += (baked >> 4) * (here.stash_points[other] == self.best)
        self.move[37] = survives >> 5
        self.move[38] = self.move[28] * survives >> 9
        self.move[42] = self.move[30] * survives >> 9

    def sense_replies(self, total: int, spent: int) -> None:
        """Where the next player's card may take that total, and who could then bake."""
        has_double = self.held[self.double_card] > 0
        self.cover(spent)
        self.move[43] = self.by_one
        self.move[44] = self.by_two
        self.move[45] = self.by_two * has_double
        replies = 0
        by_one = 0
        by_two = 0
        threat = 0
        for card in range(self.book.kinds):
            for move in range(self.book.first_play[card], self.book.mixes_end[card]):
                after = self.book.mix(total, move)
                if after >= 0:
                    weight = self.unseen[card] * self.ease[self.row + after]
                    replies += weight
                    by_one += weight * (self.plans.by_one[after] & spent != 0)
                    by_two += weight * (self.plans.by_two[after] & spent != 0)
                    threat += self.unseen[card] * self.outlook.risk[self.row + after]
        self.move[46] = self.ratio(8 * by_one, replies)
        self.move[47] = self.ratio(3 * by_two, replies)
        self.move[48] = self.move[47] * has_double
        self.move[49] = self.ratio(replies, 24 * self.unseen_total)
        self.move[50] = self.ratio(threat >> 7, self.unseen_total)
        self.move[51] = min(self.move[50] * self.next_doubles >> 4, 127)
        self.move[52] = self.ease[self.row + total] >> 1

    def cover(self, spent: int) -> None:
        """Sets `by_one` and `by_two`: how often people leave totals that the rest can bake from."""
        by_one = 0
        by_two = 0
        for index in range(self.plans.count):
            total = self.plans.totals[index]
            by_one += self.ease[self.row + total] * (self.plans.by_one[total] & spent != 0)
            by_two += self.ease[self.row + total] * (self.plans.by_two[total] & spent != 0)
        self.by_one = self.ratio(by_one, 50)
        self.by_two = self.ratio(by_two, 200)

    def chance_of_double(self, here: PiePosition, seat: int) -> int:
        if here.known[seat * codes.MAX_KINDS + self.double_card]:
            return ONE
        chances = self.hidden[seat] * self.unseen[self.double_card]
        return min(self.ratio(chances, self.unseen_total), ONE)

    def chance_to_bake(self, here: PiePosition, seat: int, total: int) -> int:
        """Out of 1024. A card that it could have baked with lately can only be a new one."""
        outs = 0
        for card in range(self.book.kinds):
            if self.finishes(total, card):
                if here.known[seat * codes.MAX_KINDS + card]:
                    return 1024
                chances = self.hidden[seat]
                if self.passed_up(self.memory[PASSED + seat] - 1, card):
                    chances = min(chances, 1)
                elif self.passed_up(self.memory[PASSED_BEFORE + seat] - 1, card):
                    chances = min(chances, 2)
                outs += chances * self.unseen[card]
        # For few cards, 1 - exp(-x) is near enough x / (1 + x / 2).
        return min(1024 * outs // max(self.unseen_total + (outs >> 1), 1), 1024)

    def passed_up(self, total: int, card: int) -> bool:
        return 0 <= total <= self.book.bowl_limit and self.finishes(total, card) != 0

    def finishes(self, total: int, card: int) -> int:
        return self.outlook.finishers[(self.row + total) * self.book.kinds + card]

    def clinches(self, position: Any, move: int) -> bool:
        here: PiePosition = position
        if here.pies_left or move >= codes.FIRST_SNATCH or self.book.is_skip[move]:
            return False
        if self.book.action[self.book.card_in[move]] != codes.MIX:
            return False
        if self.book.mix(here.total, move) != self.book.target[here.pie]:
            return False
        own = here.stash_points[here.to_move] + here.pie_points()
        for other in range(here.players):
            if other != here.to_move and here.stash_points[other] >= own:
                return here.in_bake_off
        return True

    def tempered(self, position: Any, temper: int, outsider: int, rng: Rng) -> int:
        here: PiePosition = position
        victim = outsider if temper == GANGING else self.memory[THIEF + here.to_move] - 1
        if temper in (GANGING, GRUDGING) and victim >= 0:
            for prize in range(self.book.prizes - 1, -1, -1):
                if here.refusal(self.book.first_snatch[victim] + prize) == 0:
                    return self.book.first_snatch[victim] + prize
        return NO_MOVE

    def rudeness(self, position: Any, move: int) -> int:
        return 12 * self.book.is_skip[move]
