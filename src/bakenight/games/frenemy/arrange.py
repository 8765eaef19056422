"""An arranged position of Frenemy. The keys of a set-up are in docs/python.md."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Self

from msgspec import Struct

from bakenight.core.edition.fields import Fields
from bakenight.core.errors import quoted
from bakenight.core.move import slug
from bakenight.games.frenemy.codes import MAX_CAKES, MAX_COPIES, MAX_KINDS
from bakenight.games.frenemy.edition.cards import Counts
from bakenight.games.frenemy.kitchen import Kitchen
from bakenight.games.frenemy.notation import ingredient_name
from bakenight.games.frenemy.view import FrenemyView

Reader = Callable[..., list[str]]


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
        known = [list(Counter(view.kitchen.named(counts)).elements()) for counts in view.known]
        return cls(
            hands=[view.hand if s == view.seat else known[s] for s in seats],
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

        names, rules = kitchen.ingredients, kitchen.edition.rules
        cards = reader(names, partial(ingredient_name, names), MAX_COPIES * MAX_KINDS)
        cakes = reader(kitchen.cake_ids, slug, MAX_CAKES)
        seats = kitchen.players
        layout = cls(
            hands=[None if h is None else cards("hands", h) for h in setup.by_seat("hands", seats)],
            animals=[
                None if animal is None else setup.one_of("animals", animal, kitchen.animal_ids)
                for animal in setup.by_seat("animals", seats)
            ],
            market=cards("market", limit=rules.market_size),
            cakes=cakes("cakes", limit=rules.cakes_shown),
            piles=[
                kitchen.counted(cards("piles", pile or []))
                for pile in setup.by_seat("piles", seats)
            ],
            baked=[cakes("baked", own or []) for own in setup.by_seat("baked", seats)],
            discards=kitchen.counted(cards("discards")),
            draws=cards("draws"),
            next_cakes=cakes("next_cakes"),
        )
        if not setup.problems:
            layout._check(kitchen, setup)
        return layout

    def _check(self, kitchen: Kitchen, setup: Fields) -> None:
        edition, rules = kitchen.edition, kitchen.edition.rules
        placed = Counter([*self.market, *self.draws, *(n for h in self.hands for n in h or ())])
        for counts in (*self.piles, self.discards):
            placed.update(kitchen.named(counts))
        deck = Counter(kitchen.named(edition.ingredients))
        for name in placed - deck:
            setup.complain("", f"uses more {name} than the edition's {deck[name]}.")
        spare = deck.total() - placed.total()
        to_deal = self.hands.count(None) * rules.starting_hand
        # The market is filled first. It may stay short, but not empty, if nothing else is due.
        least_market = rules.market_size if to_deal or self.draws else 1
        if spare < to_deal + max(least_market - len(self.market), 0):
            setup.complain("", "leaves too few ingredients to fill the market and the hands.")
        cakes = [*self.cakes, *self.next_cakes, *(cake for own in self.baked for cake in own)]
        for name, copies in (*Counter(cakes).items(), *Counter(filter(None, self.animals)).items()):
            if copies > 1:
                setup.complain("", f"uses {quoted(name)} twice.")
        if len(edition.cakes) - len(cakes) < rules.cakes_shown - len(self.cakes):
            setup.complain("cakes", f"leaves too few cakes to lay {rules.cakes_shown} face up.")
