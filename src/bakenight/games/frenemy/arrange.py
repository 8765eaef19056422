"""An arranged position of Frenemy. The keys of a set-up are in docs/python.md."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Self

from msgspec import Struct

from bakenight.core.edition.fields import Fields
from bakenight.core.errors import quoted
from bakenight.core.move import slug
from bakenight.games.frenemy.codes import (
    ANIMALS,
    CAKES_SHOWN,
    INGREDIENTS,
    KINDS,
    MARKET_SIZE,
    MAX_CAKES,
    MAX_COPIES,
)
from bakenight.games.frenemy.edition import by_ingredient
from bakenight.games.frenemy.kitchen import Kitchen
from bakenight.games.frenemy.notation import ingredient_name
from bakenight.games.frenemy.view import Counts, FrenemyView

Reader = Callable[..., list[str]]


def counted(names: Sequence[str]) -> Counts:
    return tuple(names.count(name) for name in INGREDIENTS)


def spelt_out(counts: Counts) -> list[str]:
    return list(Counter(by_ingredient(counts)).elements())


class Layout(Struct, frozen=True):
    """Where cards lie. A hand or an animal that is None is still to be dealt."""

    hands: Sequence[Sequence[str] | None]
    animals: Sequence[str | None]
    market: Sequence[str]
    cakes: Sequence[str]
    piles: Sequence[Counts]
    baked: Sequence[Sequence[str]]
    discards: Counts
    # The next ingredients and cakes to be turned up.
    draws: Sequence[str] = ()
    next_cakes: Sequence[str] = ()

    @classmethod
    def seen_in(cls, view: FrenemyView) -> Self:
        seats = range(view.players)
        return cls(
            hands=[view.hand if s == view.seat else spelt_out(view.known[s]) for s in seats],
            animals=[view.animal if seat == view.seat else None for seat in seats],
            market=view.market,
            cakes=view.cakes,
            piles=view.piles,
            baked=view.baked,
            discards=view.discards,
        )

    @classmethod
    def read(cls, kitchen: Kitchen, setup: Fields) -> Self:
        """A set-up, checked against the edition. Its problems are noted in `setup`."""

        def reader(known: Sequence[str], spell: Callable[[str], str], most: int) -> Reader:
            def read(key: str, value: object = None, limit: int = most) -> list[str]:
                names = setup.listed(key, setup.value(key, []) if value is None else value, limit)
                return [setup.one_of(key, name, known, spell) for name in names]

            return read

        cards = reader(INGREDIENTS, ingredient_name, MAX_COPIES * KINDS)
        cakes = reader(kitchen.cake_ids, slug, MAX_CAKES)
        seats = kitchen.players
        layout = cls(
            hands=[None if h is None else cards("hands", h) for h in setup.by_seat("hands", seats)],
            animals=[
                None if animal is None else setup.one_of("animals", animal, ANIMALS)
                for animal in setup.by_seat("animals", seats)
            ],
            market=cards("market", limit=MARKET_SIZE),
            cakes=cakes("cakes", limit=CAKES_SHOWN),
            piles=[counted(cards("piles", pile or [])) for pile in setup.by_seat("piles", seats)],
            baked=[cakes("baked", own or []) for own in setup.by_seat("baked", seats)],
            discards=counted(cards("discards")),
            draws=cards("draws"),
            next_cakes=cakes("next_cakes"),
        )
        if not setup.problems:
            layout._check(kitchen, setup)
        return layout

    def _check(self, kitchen: Kitchen, setup: Fields) -> None:
        edition = kitchen.edition
        placed = Counter([*self.market, *self.draws, *(n for h in self.hands for n in h or ())])
        for counts in (*self.piles, self.discards):
            placed.update(by_ingredient(counts))
        deck = Counter(by_ingredient(edition.ingredients))
        for name in placed - deck:
            setup.complain("", f"uses more {name} than the edition's {deck[name]}.")
        spare = deck.total() - placed.total()
        to_deal = self.hands.count(None) * edition.rules.starting_hand
        # The market is filled first. It may stay short, but not empty, if nothing else is due.
        least_market = MARKET_SIZE if to_deal or self.draws else 1
        if spare < to_deal + max(least_market - len(self.market), 0):
            setup.complain("", "leaves too few ingredients to fill the market and the hands.")
        cakes = [*self.cakes, *self.next_cakes, *(cake for own in self.baked for cake in own)]
        for name, copies in Counter([*cakes, *filter(None, self.animals)]).items():
            if copies > 1:
                setup.complain("", f"uses {quoted(name)} twice.")
        if len(edition.cakes) - len(cakes) < CAKES_SHOWN - len(self.cakes):
            setup.complain("cakes", f"leaves too few cakes to lay {CAKES_SHOWN} face up.")
