"""What the other seats' moves suggest about their cards, animals and habits."""

from bakenight.games.frenemy import codes
from bakenight.games.frenemy.codes import FOX, KINDS
from bakenight.games.frenemy.view import FrenemyView

EVEN = 16


def card_odds(view: FrenemyView) -> list[list[int]]:
    """How likely each seat's unseen cards are to be each ingredient: a `no` counts against it."""
    odds = [[EVEN] * KINDS for _ in range(view.players)]
    for _, kind, seat, _, ingredient, known in view.history:
        if kind == codes.REFUSED and not known:
            odds[seat][ingredient] = max(odds[seat][ingredient] // 3, 1)
    return odds


def animal_odds(view: FrenemyView) -> list[list[int]]:
    """How likely each seat is to be each animal, from what it collects, gives and bakes."""
    taken = [[0] * KINDS for _ in range(view.players)]
    for _, kind, seat, ingredient, _, _ in view.history:
        if kind == codes.TOOK:
            taken[seat][ingredient] += 1
    odds = []
    for seat, counts in enumerate(taken):
        row = [EVEN] * (FOX + 1)
        for ingredient, count in enumerate(counts):
            # How far its taste for this ingredient is above an even share, in fifths of a card.
            taste = count * KINDS - sum(counts)
            row[ingredient] = max(EVEN + 2 * taste, 3)
        row[FOX] = max(EVEN - 3 * len(view.baked[seat]), 3)
        odds.append(row)
    return odds
