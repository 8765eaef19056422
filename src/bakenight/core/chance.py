"""The project's own generator, so that a record replays alike on every platform.

It is xoshiro128** 1.1 (Blackman and Vigna), started from the SHA-256 of the seed's text.
"""

from hashlib import sha256
from struct import Struct

from bakenight.core.codes import WORD

COMPILED = not __file__.endswith((".py", ".pyc"))

_four_words = Struct("<4I").unpack_from


def zeros(size: int) -> list[int]:
    """Stands in for a C array when uncompiled. Compiled arrays start at zero by themselves."""
    return [0] * size


class Rng:
    def __init__(self, seed: int | str | None = None) -> None:
        """Without a seed the generator is blank, for `copy_from` or `split_from` to fill."""
        self.a = self.b = self.c = self.d = 1
        if seed is not None:
            self.seed(seed)

    def seed(self, seed: int | str) -> None:
        self.set_words(_four_words(sha256(str(seed).encode("utf-8", "replace")).digest()))

    def set_words(self, words: tuple[int, ...]) -> None:
        self.a, self.b, self.c, self.d = words

    def __reduce__(self) -> tuple[object, ...]:
        return Rng, (), (self.a, self.b, self.c, self.d)

    def __setstate__(self, words: tuple[int, ...]) -> None:
        self.set_words(words)

    def copy_from(self, other: "Rng") -> None:
        self.a = other.a
        self.b = other.b
        self.c = other.c
        self.d = other.d

    def split_from(self, other: "Rng") -> None:
        """Starts a new stream from the next outputs of another."""
        self.a = other.next_word() | 1
        self.b = other.next_word()
        self.c = other.next_word()
        self.d = other.next_word()

    def next_word(self) -> int:
        scaled = (self.b * 5) & WORD
        result = (((scaled << 7) | (scaled >> 25)) * 9) & WORD
        shifted = (self.b << 9) & WORD
        self.c ^= self.a
        self.d ^= self.b
        self.b ^= self.c
        self.a ^= self.d
        self.c ^= shifted
        self.d = ((self.d << 11) | (self.d >> 21)) & WORD
        return result

    def below(self, bound: int) -> int:
        """A number from 0 to bound - 1, with no bias (Lemire's method)."""
        product = self.next_word()
        product *= bound
        if (product & WORD) < bound:
            return self.unbiased(product, bound)
        return product >> 32

    def unbiased(self, product: int, bound: int) -> int:
        """The rare part of `below`."""
        while (product & WORD) < (WORD - bound + 1) % bound:
            product = self.next_word()
            product *= bound
        return product >> 32

    def pick(self, counts: list[int], total: int) -> int:
        """The kind of one card drawn from `total` cards, of which `counts[kind]` are that kind."""
        rest = self.below(total)
        kind = 0
        while rest >= counts[kind]:
            rest -= counts[kind]
            kind += 1
        return kind
