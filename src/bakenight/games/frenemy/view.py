"""What a seat knows in Frenemy Pastry Party (F21, F22)."""

from typing import Any

from msgspec import Struct

from bakenight.core.codes import HIDDEN, OVER, TURN, RawEvent
from bakenight.core.view import View
from bakenight.games.frenemy import codes
from bakenight.games.frenemy.codes import ANIMALS, INGREDIENTS
from bakenight.games.frenemy.edition import by_ingredient
from bakenight.games.frenemy.kitchen import Kitchen

# A count for each ingredient, in the order of INGREDIENTS.
Counts = tuple[int, ...]


class Bake(Struct, frozen=True, gc=False):
    """The bake under way."""

    cake: str
    baker: int
    needed: Counts
    # What each seat has put on the cake.
    gifts: tuple[Counts, ...]
    asked: tuple[int, ...]
    refused: tuple[int, ...]
    # The open question, as (helper, ingredient).
    question: tuple[int, str] | None

    def to_dict(self) -> dict[str, Any]:
        question = self.question and {"helper": self.question[0], "ingredient": self.question[1]}
        return {
            "cake": self.cake,
            "baker": self.baker,
            "needed": by_ingredient(self.needed),
            "gifts": [
                {"seat": seat, "ingredient": name, "count": count}
                for seat, gift in enumerate(self.gifts)
                for name, count in by_ingredient(gift).items()
            ],
            "asked": list(self.asked),
            "refused": list(self.refused),
            "question": question,
        }


class FrenemyView(View, frozen=True, kw_only=True):
    animal: str | None
    market: tuple[str, ...]
    cakes: tuple[str, ...]
    cakes_left: int
    bake: Bake | None
    must_collect: bool
    abandoned_in_a_row: int
    # The rest is memory, a value for each seat: all of it was done in the open. `to_dict` gives
    # only the seat's own pile and cakes, since on a screen remembering is part of the game.
    # The cards that everyone saw go into a hand, and has not seen leave it.
    known: tuple[Counts, ...]
    piles: tuple[Counts, ...]
    baked: tuple[tuple[str, ...], ...]
    # Whether the seat's last turn was an abandoned bake.
    let_down: tuple[bool, ...]
    discards: Counts

    @property
    def kitchen(self) -> Kitchen:
        return self.game.part(Kitchen)

    def __repr__(self) -> str:
        return View.__repr__(self)

    def table(self) -> dict[str, Any]:
        pile = {} if self.seat is None else by_ingredient(self.piles[self.seat])
        baked = [] if self.seat is None else list(self.baked[self.seat])
        rules = self.kitchen.edition.rules
        score = len(baked) * rules.cake_points + sum(pile.values()) * rules.help_points
        return {
            "animal": self.animal,
            "market": list(self.market),
            "cakes": list(self.cakes),
            "cake_info": self.kitchen.cake_info,
            "cakes_left": self.cakes_left,
            "bake": self.bake.to_dict() if self.bake else None,
            "must_collect": self.must_collect,
            "max_helpers": rules.max_helpers,
            "objective_points": rules.objective_points,
            "pile": pile,
            "baked": baked,
            "score": None if self.seat is None else score,
        }

    def describe(self, event: RawEvent) -> tuple[str, dict[str, Any]]:
        _, kind, seat, a, b, c = event
        if kind == TURN:
            return "turn", {"seat": seat}
        if kind == OVER:
            return "over", {}
        match kind:
            case codes.STOCKED:
                return "market", {"ingredient": INGREDIENTS[a]}
            case codes.TOOK:
                return "take", {"seat": seat, "ingredient": INGREDIENTS[a], "count": b}
            case codes.ASKED:
                return "ask", {"seat": seat, "helper": a, "ingredient": INGREDIENTS[b]}
            case codes.GAVE:
                return "give", {"seat": seat, "baker": a, "ingredient": INGREDIENTS[b], "count": c}
            case codes.REFUSED:
                return "no", {"seat": seat, "baker": a, "ingredient": INGREDIENTS[b]}
            case codes.DEALT:
                return "deal", {"seat": seat, "ingredient": None if a == HIDDEN else INGREDIENTS[a]}
            case codes.GOT_ANIMAL:
                return "animal", {"seat": seat, "animal": None if a == HIDDEN else ANIMALS[a]}
            case codes.STALLED:
                return "must_collect", {"seat": seat}
        cake = self.kitchen.edition.cakes[a]
        named = {"cake": cake.id, "name": cake.name}
        if kind == codes.CAKE_SHOWN:
            return "cake", named
        return _CAKE_EVENTS[kind], {"seat": seat, **named}


_CAKE_EVENTS = {codes.CHOSE: "choose", codes.BAKED: "bake", codes.ABANDONED: "abandon"}
