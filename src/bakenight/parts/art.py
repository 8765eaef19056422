"""Which shipped picture a card gets. A picture is its path under `art/`, without `.svg`."""

from functools import cache
from pathlib import Path

from bakenight.core.edition.card import Card

_ART = Path(__file__).parent.parent / "art"


def picture_of(prefix: str, card: Card, *otherwise: str) -> str:
    """The picture that the card names, else the one for its id, else the first of `otherwise`."""
    pictures = [f"{prefix}-{name}" for name in (card.picture, card.id, *otherwise)]
    return next((picture for picture in pictures if picture in _shipped()), pictures[-1])


def names_of(prefix: str) -> list[str]:
    """What a card may give as its picture."""
    return sorted(name[len(prefix) + 1 :] for name in _shipped() if name.startswith(f"{prefix}-"))


@cache
def _shipped() -> frozenset[str]:
    return frozenset(f"{path.parent.name}/{path.stem}" for path in _ART.glob("*/*.svg"))
