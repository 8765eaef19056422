"""Who keeps saying no, so that `normal` stops counting on them."""

from msgspec.structs import replace

from bakenight.games.frenemy import codes
from bakenight.games.frenemy.view import FrenemyView

# Refusing it a card that the table saw taken counts 2, and refusing someone else counts 1.
ENOUGH = 3


def without_refusers(view: FrenemyView) -> FrenemyView:
    """The view as if those who keep refusing held nothing. A gift makes up for it."""
    snubs = [0] * view.players
    for _, kind, seat, baker, _, is_known in view.history:
        if kind == codes.REFUSED and is_known and seat != view.seat:
            snubs[seat] += 2 if baker == view.seat else 1
        elif kind == codes.GAVE:
            snubs[seat] = 0 if baker == view.seat else max(snubs[seat] - 1, 0)
    heeded = [count < ENOUGH for count in snubs]
    known = zip(view.known, heeded, strict=True)
    return replace(
        view,
        known=tuple(cards if heed else (0,) * len(cards) for cards, heed in known),
        hand_sizes=tuple(size * heed for size, heed in zip(view.hand_sizes, heeded, strict=True)),
    )
