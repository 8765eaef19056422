"""Starts Pie Splat from an arranged position. Its keys are in docs/python.md."""

from collections import Counter

from bakenight.core.edition.fields import Fields
from bakenight.core.errors import quoted
from bakenight.core.limits import MAX_POINTS
from bakenight.games.pie_splat.codes import CARD_DECK, MAX_CARDS, MAX_PIES, PIE_DECK
from bakenight.games.pie_splat.edition.cards import Pie, read_pies
from bakenight.games.pie_splat.kitchen import Kitchen
from bakenight.games.pie_splat.knowledge.positions import lay_out, show_first_pie
from bakenight.games.pie_splat.notation import card_name
from bakenight.games.pie_splat.rules import PiePosition


def arrange(kitchen: Kitchen, position: PiePosition, setup: Fields) -> dict[int, list[int]]:
    edition = kitchen.edition

    def cards(key: str, value: object) -> list[str]:
        names = setup.listed(key, value, MAX_CARDS)
        return [setup.one_of(key, name, kitchen.card_names, card_name) for name in names]

    def pies(value: object) -> list[Pie]:
        """A bare number is a target, and stands for the edition's pie with that target."""
        spare, found = edition.stack, []
        for pie in read_pies(setup, "pies", value):
            if pie not in spare and pie.points == pie.target:
                pie = next((other for other in spare if other.target == pie.target), pie)
            if pie in spare:
                spare.remove(pie)
            found.append(pie)
        return found

    def points(value: object) -> list[int]:
        listed = setup.listed("stashes", value, MAX_PIES)
        return [setup.within("stashes", pie, 1, MAX_POINTS) for pie in listed]

    hands = [
        None if h is None else cards("hands", h) for h in setup.by_seat("hands", kitchen.players)
    ]
    stashes = [points(stash or []) for stash in setup.by_seat("stashes", kitchen.players)]
    discards = cards("discards", setup.value("discards", []))
    draws = cards("draws", setup.value("draws", []))
    order = pies(setup.value("pies", []))
    total = setup.number("bowl", 0, edition.rules.bowl_limit, 0)

    placed = Counter([*discards, *draws, *(name for hand in hands for name in hand or ())])
    deck = Counter(dict(edition.cards))
    for name in placed - deck:
        setup.complain("", f"uses more of {quoted(name)} than the edition's {deck[name]}.")
    if deck.total() - placed.total() < hands.count(None) * edition.rules.hand_size:
        setup.complain("", "leaves too few cards to deal the other hands.")
    if all(hand == [] for hand in hands):
        setup.complain("hands", "somebody must hold a card.")
    for pie in Counter(order) - Counter(edition.stack):
        setup.complain("", f"uses more pies of {pie.target} than the edition has.")
    spare = list((Counter(edition.stack) - Counter(order)).elements())
    for worth in (worth for stash in stashes for worth in stash):
        if baked := next((pie for pie in spare if pie.points == worth), None):
            spare.remove(baked)
        else:
            setup.complain("", f"uses more pies of {worth} than the edition has.")
    stack = order or spare
    if not stack:
        setup.complain("pies", "there must be a pie to bake.")
    if setup.problems:
        return {}

    copies = [discards.count(name) for name in kitchen.card_names]
    lay_out(kitchen, position, hands, total, (), copies, stashes, stack)
    later_pies = [kitchen.pie_numbers[pie] for pie in order]
    if later_pies:
        show_first_pie(position, later_pies.pop(0))
    return {CARD_DECK: [kitchen.card_numbers[name] for name in draws], PIE_DECK: later_pies}
