"""Which picture a card gets. A picture is its path under `art/`, without `.svg`.

A card's own picture follows a `#`, as in `frenemy/animal-panda#ours.jpg`. Whoever draws it without
the edition's album draws the shipped one.
"""

from functools import cache
from pathlib import Path

from bakenight.core.edition.album import Album, is_own
from bakenight.core.edition.card import Card

_ART = Path(__file__).parent.parent / "art"


def picture_of(prefix: str, card: Card, *otherwise: str) -> str:
    """The picture that the card names, else the one for its id, else the first of `otherwise`."""
    pictures = [f"{prefix}-{name}" for name in (card.picture, card.id, *otherwise)]
    shipped = next((picture for picture in pictures if picture in _shipped()), pictures[-1])
    return f"{shipped}#{card.picture}" if is_own(card.picture) else shipped


def source_of(picture: str, album: Album) -> bytes | Path:
    """An own picture's JPEG, or a shipped one's SVG file."""
    shipped, _, own = picture.partition("#")
    return album.pictures.get(own) or _ART / f"{shipped}.svg"


def names_of(prefix: str) -> list[str]:
    """What a card may give as its picture."""
    return sorted(name[len(prefix) + 1 :] for name in _shipped() if name.startswith(f"{prefix}-"))


@cache
def _shipped() -> frozenset[str]:
    return frozenset(f"{path.parent.name}/{path.stem}" for path in _ART.glob("*/*.svg"))
