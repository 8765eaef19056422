"""What a seat knows in Pie Splat (P19)."""

from typing import Any

from msgspec import Struct

from bakenight.core.codes import HIDDEN, OVER, TURN, RawEvent
from bakenight.core.view import View
from bakenight.games.pie_splat import codes
from bakenight.games.pie_splat.kitchen import Kitchen
from bakenight.games.pie_splat.notation import card_face


class BowlCard(Struct, frozen=True, gc=False):
    card: str
    seat: int
    op: str
    value: int
    before: int


class PieView(View, frozen=True, kw_only=True):
    bowl: int
    bowl_cards: tuple[BowlCard, ...]
    # The total to make: None once the game is over.
    pie: int | None
    # Turns finished since the pie was shown.
    pie_turns: int
    # The pies below the top one, in order of points, since their real order is secret.
    pies_to_come: tuple[int, ...]
    stashes: tuple[tuple[int, ...], ...]
    scores: tuple[int, ...]
    # Mixes still owed for a Double Mix: 0, 2 or 1.
    double: int
    # The seats in the Bake-Off, once there is one, and its winner.
    bake_off: tuple[int, ...] | None
    champion: int | None
    # Copies of each of `game.card_names`: in the discard pile, and in the last reshuffle.
    discards: tuple[int, ...]
    reshuffled: tuple[int, ...]
    # For each seat, the cards that everyone saw rewound to its hand and has not seen since.
    known: tuple[tuple[str, ...], ...]

    @property
    def kitchen(self) -> Kitchen:
        return self.game.part(Kitchen)

    def __repr__(self) -> str:
        return View.__repr__(self)

    def table(self) -> dict[str, Any]:
        rules = self.kitchen.edition.rules
        return {
            "bowl": self.bowl,
            "bowl_limit": rules.bowl_limit,
            "bowl_cards": self.bowl_cards,
            "pie": self.pie,
            "pies_left": len(self.pies_to_come),
            "stashes": [list(stash) for stash in self.stashes],
            "scores": list(self.scores),
            "discard_size": sum(self.discards),
            "double": self.double,
            "bake_off": None if self.bake_off is None else list(self.bake_off),
            "turns_until_stale": rules.stale_after - self.pie_turns if rules.stale_after else None,
        }

    def describe(self, event: RawEvent) -> tuple[str, dict[str, Any]]:
        _, kind, seat, a, b, c = event
        names = self.kitchen.card_names
        if kind == TURN:
            return "turn", {"seat": seat}
        if kind == OVER:
            return "over", {}
        match kind:
            case codes.DREW:
                return "draw", {"seat": seat, "card": None if a == HIDDEN else names[a]}
            case codes.MIXED:
                card, op, value = self.kitchen.mixes[a]
                return op, {"seat": seat, "card": card, "value": value, "before": b, "after": c}
            case codes.SKIPPED:
                return "skip", {"seat": seat, "card": names[a], "face": card_face(names[a])}
            case codes.PIE_SHOWN:
                return "pie", {"pie": a}
            case codes.RUINED:
                return "ruin", {"seat": seat, "card": names[a >> 2], "before": b}
            case codes.BAKED:
                return "bake", {"seat": seat, "pie": a}
            case codes.SNATCHED:
                return "snatch", {"seat": seat, "victim": a, "pie": b}
            case codes.REWOUND:
                before, after = divmod(c, codes.MAX_BOWL + 1)
                shown = {"card": names[a >> 2], "face": card_face(names[a >> 2])}
                return "rewind", {
                    "seat": seat,
                    "owner": b,
                    **shown,
                    "before": before,
                    "after": after,
                }
            case codes.DOUBLED:
                return "double", {"seat": seat}
            case codes.RESHUFFLED:
                return "reshuffle", {"count": a}
            case codes.WENT_STALE:
                return "stale", {"pie": a}
            case codes.PASSED_OVER:
                return "passed", {"seat": seat}
            case codes.BAKE_OFF_BEGAN:
                return "bake_off", {"target": a}
            case _:
                return "bake_off_won", {"seat": seat, "points": a}
