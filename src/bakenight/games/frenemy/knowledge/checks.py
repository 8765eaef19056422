"""What must hold of a view that a caller has edited, before compiled code may read it."""

from collections import Counter
from collections.abc import Iterator

from bakenight.games.frenemy.view import Bake, FrenemyView


def faults(view: FrenemyView) -> Iterator[str]:
    """Each test relies on those before it, so only the first fault may be asked for."""
    kitchen, bake = view.kitchen, view.bake
    rules, gifts = kitchen.edition.rules, bake.gifts if bake else view.piles
    by_seat = (view.known, view.piles, view.baked, view.let_down, gifts)
    if any(len(entries) != view.players for entries in by_seat):
        yield "it needs one entry for each seat"
    counts = (view.discards, *view.known, *view.piles, *gifts)
    if any(len(each) != len(kitchen.ingredients) for each in counts):
        yield "it needs one count for each ingredient"
    if view.animal is not None and view.animal not in kitchen.animal_ids:
        yield "its animal is not in this edition"
    cakes = Counter([*view.cakes, *(cake for own in view.baked for cake in own)])
    if cakes - Counter(kitchen.cake_ids) or len(view.cakes) > rules.cakes_shown:
        yield "it has cakes that this edition does not"
    others = [seat for seat in range(view.players) if seat != view.seat]
    if any(sum(view.known[seat]) > view.hand_sizes[seat] for seat in others):
        yield "a hand is smaller than what is known of it"
    placed = Counter([*view.hand, *view.market])
    for each in (view.discards, *view.piles, *(view.known[seat] for seat in others)):
        placed.update(kitchen.named(each))
    for each in bake.gifts if bake else ():
        placed.update(kitchen.named(each))
    deck = Counter(kitchen.named(kitchen.edition.ingredients))
    unseen = sum(view.hand_sizes[seat] - sum(view.known[seat]) for seat in others)
    if placed - deck or placed.total() + unseen > deck.total():
        yield "it has more ingredients than this edition"
    if view.to_move is not None and (len(view.cakes) < rules.cakes_shown or not view.market):
        yield "a game under way has a market and a full row of cakes"
    if not (_fits(view, bake) if bake else view.to_move in (None, view.turn_seat)):
        yield "its bake does not fit the recipe or the seat to move"


def _fits(view: FrenemyView, bake: Bake) -> bool:
    kitchen, helpers = view.kitchen, set(range(view.players)) - {view.turn_seat}
    if bake.cake not in view.cakes or len(bake.needed) != len(kitchen.ingredients):
        return False
    givers = {seat for seat, gift in enumerate(bake.gifts) if any(gift)}
    helper, ingredient = bake.question or (view.turn_seat, kitchen.ingredients[0])
    return (
        tuple(map(sum, zip(bake.needed, *bake.gifts, strict=True))) == kitchen.cake(bake.cake).needs
        and givers | set(bake.refused) <= set(bake.asked) <= helpers
        and helper == view.to_move
        and (bake.question is None or helper in bake.asked)
        and ingredient in kitchen.ingredients
    )
