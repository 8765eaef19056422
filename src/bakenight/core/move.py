"""A move, and the tidying that lets notation be typed loosely."""

import unicodedata

_DASHES = str.maketrans(dict.fromkeys("−‐‑‒–—", "-"))


class Move(str):
    """A move. It is its own notation, so it equals and hashes as that string."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"Move({str(self)!r})"


def tidy(text: str) -> str:
    """Lower case, with plain dashes, digits and single spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_DASHES).lower().split())


def slug(text: str) -> str:
    """An id as people type it: `Kiwi Tart` and `kiwi_tart` are `kiwi-tart`."""
    return tidy(text.replace("_", " ")).replace(" ", "-")
