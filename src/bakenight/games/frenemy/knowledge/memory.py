"""What the other seats' moves suggest about their cards, animals and habits."""

from bakenight.games.frenemy import codes
from bakenight.games.frenemy.edition.cards import Animal
from bakenight.games.frenemy.view import FrenemyView

EVEN = 16


def card_odds(view: FrenemyView) -> list[list[int]]:
    """How likely each seat's unseen cards are to be each ingredient: a `no` counts against it."""
    odds = [[EVEN] * len(view.discards) for _ in range(view.players)]
    for _, kind, seat, _, ingredient, known in view.history:
        if kind == codes.REFUSED and not known:
            odds[seat][ingredient] = max(odds[seat][ingredient] // 3, 1)
    return odds


def animal_odds(view: FrenemyView) -> list[list[int]]:
    """How likely each seat is to be each animal, from what it collects and bakes."""
    kitchen = view.kitchen
    taken = [dict.fromkeys(kitchen.ingredients, 0) for _ in range(view.players)]
    for _, kind, seat, ingredient, _, _ in view.history:
        if kind == codes.TOOK:
            taken[seat][kitchen.ingredients[ingredient]] += 1
    return [
        [max(EVEN + _signs(animal, counts, len(baked)), 3) for animal in kitchen.edition.animals]
        for counts, baked in zip(taken, view.baked, strict=True)
    ]


def _signs(animal: Animal, taken: dict[str, int], cakes: int) -> int:
    if animal.of == "cakes":
        return -3 * cakes if animal.goal == "fewest" else cakes
    if animal.of not in taken or animal.goal == "fewest":
        return 0
    # How far its taste for the ingredient is above an even share.
    return 2 * (taken[animal.of] * len(taken) - sum(taken.values()))
