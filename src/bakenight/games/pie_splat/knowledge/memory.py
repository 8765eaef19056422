"""What a seat with a perfect memory can work out about the other hands."""

from collections import Counter

from bakenight.core.codes import TURN
from bakenight.games.pie_splat import codes
from bakenight.games.pie_splat.view import PieView


def unseen_cards(view: PieView) -> Counter[int]:
    """The draw pile and the unknown part of the other hands, taken together."""
    numbers = view.kitchen.card_numbers
    unseen = Counter({numbers[name]: copies for name, copies in view.kitchen.edition.cards})
    unseen.subtract(dict(enumerate(view.discards)))
    unseen.subtract(numbers[mixed.card] for mixed in view.bowl_cards)
    for seat, known in enumerate(view.known):
        unseen.subtract(numbers[name] for name in (view.hand if seat == view.seat else known))
    return unseen


def still_in_other_hands(view: PieView) -> list[int]:
    """Unseen cards that the draw pile cannot hold, because the last reshuffle left them out."""
    if not any(view.reshuffled):
        return []
    unseen = unseen_cards(view)
    stranded = unseen.copy()
    stranded.subtract(dict(enumerate(view.reshuffled)))
    for _, kind, seat, card, _, _ in reversed(view.history):
        if kind == codes.RESHUFFLED:
            break
        if kind == codes.DREW and seat == view.seat:
            stranded[card] += 1
    return sorted((stranded & unseen).elements())


def missed_bakes(view: PieView) -> dict[int, tuple[list[int], int]]:
    """For each other seat: the cards it would have baked with on its last turn, had it held one,
    and how many cards it has drawn since."""
    faced: dict[int, tuple[int, int]] = {}
    drawn: Counter[int] = Counter()
    total, pie = None, None
    chance = None
    for _, kind, seat, a, _, c in view.history:
        if kind == TURN:
            chance = None if total is None or pie is None else (total, pie)
        elif kind == codes.DREW:
            drawn[seat] += 1
        elif kind == codes.BAKED:
            faced.pop(seat, None)
        elif kind in (codes.MIXED, codes.RUINED, codes.SKIPPED, codes.REWOUND) and chance:
            faced[seat], drawn[seat], chance = chance, 0, None
        if kind in (codes.MIXED, codes.REWOUND):
            total = c
        elif kind in (codes.RUINED, codes.BAKED, codes.WENT_STALE):
            total = 0
        elif kind == codes.PIE_SHOWN:
            pie = a
        elif kind == codes.BAKE_OFF_BEGAN:
            total, pie = 0, a
            faced.clear()
    return {
        seat: (view.kitchen.cards_that_make(*faced[seat]), drawn[seat])
        for seat in faced
        if seat != view.seat
    }
