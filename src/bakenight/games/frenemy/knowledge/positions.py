"""From a position to what one seat knows of it, and back to positions that fit that knowledge."""

from typing import Any

from bakenight.core.chance import COMPILED, Rng, zeros
from bakenight.core.codes import NOBODY, RawEvent
from bakenight.core.limits import MAX_SEATS
from bakenight.core.strategy import Sampler
from bakenight.games.frenemy.arrange import Layout
from bakenight.games.frenemy.codes import MAX_ANIMALS, MAX_KINDS, NO_ANIMAL, NO_CAKE
from bakenight.games.frenemy.knowledge.memory import animal_odds, card_odds
from bakenight.games.frenemy.rules import FrenemyPosition
from bakenight.games.frenemy.view import Bake, FrenemyView


def counts_at(counts: list[int], row: int, kinds: int) -> tuple[int, ...]:
    found = []
    for place in range(row * kinds, row * kinds + kinds):
        found.append(counts[place])
    return tuple(found)


def names_at(counts: list[int], row: int, names: tuple[str, ...]) -> tuple[str, ...]:
    found = []
    for kind in range(len(names)):
        for _ in range(counts[row * len(names) + kind]):
            found.append(names[kind])
    return tuple(found)


def bake_of(kitchen: Any, position: FrenemyPosition) -> Bake:
    gifts, asked, refused = [], [], []
    for seat in range(position.players):
        gifts.append(counts_at(position.gifts, seat, position.kinds))
        if position.asked[seat]:
            asked.append(seat)
        if position.refused[seat]:
            refused.append(seat)
    is_open = position.to_move != position.turn_seat
    return Bake(
        kitchen.cake_ids[position.cake],
        position.turn_seat,
        counts_at(position.needed, 0, position.kinds),
        tuple(gifts),
        tuple(asked),
        tuple(refused),
        (position.to_move, kitchen.ingredients[position.question]) if is_open else None,
    )


def view_of(
    kitchen: Any,
    position: FrenemyPosition,
    seat: int | None,
    to_move: int | None,
    legal: tuple[int, ...],
    history: tuple[RawEvent, ...],
) -> FrenemyView:
    ids = kitchen.cake_ids
    hand: tuple[str, ...] = ()
    animal = None
    if seat is not None:
        own = seat
        hand = names_at(position.hands, own, kitchen.ingredients)
        if position.animals[own] != NO_ANIMAL:
            animal = kitchen.animal_ids[position.animals[own]]
    hand_sizes, known, piles, baked, let_down, open_scores = [], [], [], [], [], []
    for other in range(position.players):
        hand_sizes.append(position.hand_sizes[other])
        known.append(counts_at(position.known, other, position.kinds))
        piles.append(counts_at(position.piles, other, position.kinds))
        let_down.append(position.let_down[other] != 0)
        open_scores.append(position.open_scores[other])
        cakes = []
        for cake in range(position.book.cakes):
            if position.baker_of[cake] == other:
                cakes.append(ids[cake])
        baked.append(tuple(cakes))
    shown = []
    for slot in range(position.book.cakes_shown):
        if position.shown[slot] != NO_CAKE:
            shown.append(ids[position.shown[slot]])
    return FrenemyView(
        game=kitchen.game,
        seat=seat,
        to_move=to_move,
        turn_seat=position.turn_seat,
        turns=position.turns,
        move_count=position.move_count,
        is_over=position.to_move == NOBODY,
        hand=hand,
        hand_sizes=tuple(hand_sizes),
        deck_size=position.deck_size,
        legal_codes=legal,
        history=history,
        animal=animal,
        market=names_at(position.market, 0, kitchen.ingredients),
        cakes=tuple(shown),
        cakes_left=position.cakes_left,
        bake=None if position.cake == NO_CAKE else bake_of(kitchen, position),
        must_collect=position.must_collect(),
        abandoned_in_a_row=position.abandoned_in_a_row,
        known=tuple(known),
        piles=tuple(piles),
        baked=tuple(baked),
        let_down=tuple(let_down),
        open_scores=tuple(open_scores),
        discards=counts_at(position.discards, 0, position.kinds),
    )


def lay_out(kitchen: Any, position: FrenemyPosition, layout: Any) -> None:
    """Takes cards from full decks to the places that a Layout names. The cards must exist."""
    for name in layout.cakes:
        position.show_cake(kitchen.cake_numbers[name])
    for name in layout.market:
        position.stock(kitchen.ingredients.index(name))
    spent = list(layout.discards)
    for seat in range(position.players):
        if layout.hands[seat] is not None:
            position.to_deal[seat] = 0
            for name in layout.hands[seat]:
                position.deal_card(seat, kitchen.ingredients.index(name))
        if layout.animals[seat] is not None:
            position.deal_animal(seat, kitchen.animal_ids.index(layout.animals[seat]))
        for kind in range(position.kinds):
            position.put_in_pile(seat, kind, layout.piles[seat][kind])
            spent[kind] += layout.piles[seat][kind]
        for name in layout.baked[seat]:
            position.award(seat, kitchen.cake_numbers[name])
            position.cake_deck[kitchen.cake_numbers[name]] = 0
            position.cakes_left -= 1
    for kind in range(position.kinds):
        position.discards[kind] = layout.discards[kind]
        position.deck[kind] -= spent[kind]
    position.deck_size -= sum(spent)


def seen_position(view: Any) -> FrenemyPosition:
    """The view as a position. Every card and animal that it has not seen is still in its deck."""
    position: FrenemyPosition = view.kitchen.position(view.turn_seat)
    lay_out(view.kitchen, position, Layout.seen_in(view))
    for seat in range(position.players):
        position.let_down[seat] = view.let_down[seat]
        for kind in range(position.kinds):
            place = seat * position.kinds + kind
            position.known[place] = min(view.known[seat][kind], position.hands[place])
    position.dealing = False
    position.abandoned_in_a_row = view.abandoned_in_a_row
    position.to_move = NOBODY if view.is_over else view.to_move
    position.turns = view.turns
    position.move_count = view.move_count
    bake = view.bake
    if bake is None:
        return position
    position.cake = view.kitchen.cake_numbers[bake.cake]
    position.helpers = len(bake.asked)
    position.question = view.kitchen.ingredients.index(bake.question[1]) if bake.question else 0
    for kind in range(position.kinds):
        position.needed[kind] = bake.needed[kind]
    for seat in range(position.players):
        position.asked[seat] = seat in bake.asked
        position.refused[seat] = seat in bake.refused
        for kind in range(position.kinds):
            given = bake.gifts[seat][kind]
            position.put_on_cake(seat, kind, given)
            position.deck[kind] -= given
            position.deck_size -= given
    position.take_stock()
    return position


class FrenemySampler(Sampler):
    def __init__(self, view: Any, reading: bool) -> None:
        if not COMPILED:
            self.unseen, self.weights = zeros(MAX_SEATS), zeros(MAX_KINDS + MAX_ANIMALS)
            self.card_odds = zeros(MAX_SEATS * MAX_KINDS)
            self.animal_odds = zeros(MAX_SEATS * MAX_ANIMALS)
        self.seen = seen_position(view)
        self.kinds = self.seen.kinds
        self.animals = self.seen.book.animals
        cards = card_odds(view) if reading else None
        animals = animal_odds(view) if reading else None
        for seat in range(self.seen.players):
            self.unseen[seat] = view.hand_sizes[seat] - self.seen.hand_sizes[seat]
            for kind in range(self.kinds):
                self.card_odds[seat * self.kinds + kind] = cards[seat][kind] if cards else 1
            for animal in range(self.animals):
                odds = animals[seat][animal] if animals else 1
                self.animal_odds[seat * self.animals + animal] = odds

    def deal(self, position: Any, rng: Rng) -> None:
        sample: FrenemyPosition = position
        sample.copy_from(self.seen)
        for seat in range(sample.players):
            for _ in range(self.unseen[seat]):
                kind = self.weighted(rng, sample.deck, self.card_odds, seat, self.kinds)
                sample.deal_card(seat, kind)
            if sample.animals[seat] == NO_ANIMAL:
                animal = self.weighted(
                    rng, sample.animal_deck, self.animal_odds, seat, self.animals
                )
                sample.deal_animal(seat, animal)
        if sample.cake != NO_CAKE:
            sample.take_stock()

    def weighted(self, rng: Rng, deck: list[int], odds: list[int], seat: int, kinds: int) -> int:
        total = 0
        for kind in range(kinds):
            self.weights[kind] = deck[kind] * odds[seat * kinds + kind]
            total += self.weights[kind]
        return rng.pick(self.weights, total)
