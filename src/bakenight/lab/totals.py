"""Exact sums over games: all that statistics need, in a size that does not grow with the games."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from msgspec import Struct

from bakenight.parts.metrics import Pick
from bakenight.parts.observer import Figure

Array = np.ndarray[Any, Any]


class Totals(Struct, frozen=True):
    """For each figure, over the games of one side, or of two sides dealt alike.

    A game gives a figure its terms: a top and a bottom for each side in turn. Arrays hold Python
    integers, which neither round nor overflow.
    """

    games: int
    # [figure, term], and [figure, term, term] for the products of two terms.
    sums: Array
    products: Array
    # [figure, side]: the games in which the bottom was not 0.
    seen: Array
    # The rest is of the last side. For each figure, (-top, game) and (top, game) at their least.
    most: list[tuple[int, int]]
    least: list[tuple[int, int]]
    # By figure, then by value of the top: how many games had it, and the first that did.
    spreads: dict[int, Counter[int]]
    firsts: dict[int, dict[int, int]]
    # The moves of example games, where the bots cannot be trusted to play them again.
    moves: dict[int, tuple[str, ...]]

    @classmethod
    def of(
        cls,
        figures: Sequence[Figure],
        terms: Array,
        numbers: range,
        moves: dict[int, tuple[str, ...]],
    ) -> "Totals":
        """From `terms[figure, term, game]`, for a batch small enough for 64-bit sums."""
        tops, unseen = terms[:, -2], terms[:, -1] == 0
        last = np.iinfo(np.int64).max

        def extremes(values: Array) -> list[tuple[int, int]]:
            values = np.where(unseen, last, values)
            places = values.argmin(axis=1) + numbers.start
            return list(zip(values.min(axis=1).tolist(), places.tolist(), strict=True))

        spread = {f: tops[f].tolist() for f, figure in enumerate(figures) if figure.spread}
        return cls(
            len(numbers),
            terms.sum(axis=2).astype(object),
            np.einsum("fag,fbg->fab", terms, terms).astype(object),
            np.count_nonzero(terms[:, 1::2], axis=2),
            extremes(-tops),
            extremes(tops),
            {f: Counter(values) for f, values in spread.items()},
            {
                f: dict(zip(values[::-1], numbers[::-1], strict=True))
                for f, values in spread.items()
            },
            moves,
        )

    def __add__(self, later: "Totals") -> "Totals":
        most = list(map(min, self.most, later.most))
        least = list(map(min, self.least, later.least))
        firsts = {f: later.firsts[f] | first for f, first in self.firsts.items()}
        moves = self.moves | later.moves
        if moves:
            examples = {number for _, number in most + least}
            examples.update(*(first.values() for first in firsts.values()))
            moves = {number: moves[number] for number in examples & moves.keys()}
        return Totals(
            self.games + later.games,
            self.sums + later.sums,
            self.products + later.products,
            self.seen + later.seen,
            most,
            least,
            {f: spread + later.spreads[f] for f, spread in self.spreads.items()},
            firsts,
            moves,
        )

    def example(self, figure: int, pick: Pick) -> int:
        """The number of a game that shows the figure. A typical one has the median value."""
        if pick != "typical":
            return (self.most if pick == "most" else self.least)[figure][1]
        left = self.games / 2
        for value, games in sorted(self.spreads[figure].items()):
            if (left := left - games) <= 0:
                return self.firsts[figure][value]
        raise AssertionError("a spread counts every game")
