"""Keeping the bowl for people who play with the real cards.

Nobody tells it of hands, skips or turns, and it does not know the deck. So each question is put to
the engine as a small arranged game, in an edition made of just the cards that were tapped.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Annotated, Any, cast

from msgspec import Meta, Struct

from bakenight.core.errors import EditionError, IllegalMove, quoted
from bakenight.core.messages import Message
from bakenight.core.state import State
from bakenight.games.pie_splat.codes import MAX_PIES
from bakenight.games.pie_splat.game import PieSplat
from bakenight.games.pie_splat.notation import card_name, is_number_card
from bakenight.games.pie_splat.view import PieView
from bakenight.parts.companion import Companion, Tally

MAX_TAPS = 800
# With these an edition can reach any pie, and deal any table.
SPARE, SPARES = "+1", 20

Stashes = tuple[tuple[int, ...], ...]


class Tap(Struct, frozen=True, tag_field="tap", tag=str.lower, forbid_unknown_fields=True):
    pass


class Pie(Tap, frozen=True):
    """The pie on offer. A second one corrects the first."""

    pie: int


class Card(Tap, frozen=True):
    """A number card, a choice card as the number chosen, or Rewind."""

    card: Annotated[str, Meta(max_length=20)]


class Baker(Tap, frozen=True):
    seat: int


class Snatch(Tap, frozen=True):
    seat: int
    victim: int
    pie: int


class End(Tap, frozen=True):
    """No pie is left."""


class Notes(Struct, frozen=True):
    players: Annotated[int, Meta(ge=PieSplat.min_players, le=PieSplat.max_players)]
    taps: Annotated[tuple[Pie | Card | Baker | Snatch | End, ...], Meta(max_length=MAX_TAPS)] = ()


class Keeper:
    def __init__(self, players: int) -> None:
        self.stashes: Stashes = ((),) * players
        self.pie: int | None = None
        self.cards: tuple[str, ...] = ()
        # The seats in the Bake-Off, and the game once it is over.
        self.tied: tuple[int, ...] | None = None
        self.ending: State | None = None

    @property
    def stage(self) -> str:
        """What is asked for next."""
        if self.ending:
            return "over"
        if self.pie is None:
            return "pie"
        return "baker" if _mixed(self.pie, self.cards).is_over else "mix"

    def note(self, tap: Tap) -> None:
        match tap:
            case Card(card) if self.pie is not None:
                # Played when next needed: each length of the list would be an edition of its own.
                self.cards += (_known(card),)
            case Pie(pie) if self.stage in ("pie", "mix") and not self.tied:
                self.pie = _within_bowl(pie)
            case Baker(seat) if self.stage == "baker" and seat in self.bakers:
                self._bake(seat)
            case Snatch() if self.stage == "mix" and not self.tied and tap.seat in self.bakers:
                self.stashes = _snatched(self.stashes, tap)
            case End() if self.stage == "pie" and any(self.stashes):
                self._end()
            case _:
                raise _refusal("not_now")

    @property
    def bakers(self) -> Sequence[int]:
        return self.tied or range(len(self.stashes))

    def _bake(self, seat: int) -> None:
        pie, self.pie, self.cards = self.pie, None, ()
        if self.tied:
            self.ending = _bake_off_won(self.stashes, seat)
            return
        if sum(map(len, self.stashes)) + 1 >= MAX_PIES:
            raise _refusal("too_many")
        own = (*self.stashes[seat], cast(int, pie))
        self.stashes = (*self.stashes[:seat], own, *self.stashes[seat + 1 :])

    def _end(self) -> None:
        state = _last_pie_baked(self.stashes)
        if state.is_over:
            self.ending = state
        else:
            self.tied, self.pie = _seen(state).bake_off, _seen(state).pie

    def facts(self) -> dict[str, Any]:
        mixed = None if self.pie is None else _mixed(self.pie, self.cards)
        mixes = [e for e in mixed.events if "before" in e.params] if mixed else []
        return {
            "stage": self.stage,
            "pie": self.pie,
            "bowl": 0 if mixed is None else self.pie if mixed.is_over else mixed.bowl,
            "last": mixes[-1].to_dict() if mixes else None,
            "stashes": self.stashes,
            "scores": self.ending.scores() if self.ending else _scores(self.stashes),
            "bake_off": self.tied,
        }


def _arranged(
    players: int, cards: Mapping[str, int], pies: Sequence[int], first: int = 0, **setup: Any
) -> State:
    """With the first of `pies` on offer and no more to come. The rest are for the stashes."""
    deck = Counter(cards) + Counter({SPARE: SPARES})
    changes = {"cards": deck, "pies": list(pies), "rules.hand_size": 1, "rules.stale_after": 0}
    game = PieSplat.of(players, PieSplat.editions.standard.changed(changes))
    return game.new(0, first, {"pies": pies[:1], **setup})


def _seen(state: State) -> PieView:
    return cast(PieView, state.view(None))


@lru_cache(maxsize=256)
def _mixed(pie: int, cards: tuple[str, ...]) -> PieView:
    """P4, P5, P8, P12, P14: one seat plays every card since the pie was turned up."""
    try:
        state = _arranged(2, Counter(cards), [pie], hands=[[*cards, SPARE], []])
    except EditionError:
        raise _refusal("no_such_card") from None
    for card in cards:
        if state.is_over:
            raise _refusal("baked_already", pie=pie)
        state.play(card)
    return _seen(state)


def _holding(stashes: Stashes, seat: int, card: str, pie: int, **setup: Any) -> State:
    """That seat is to move with that card, and that is the last pie."""
    hands = [[card] if other == seat else None for other in range(len(stashes))]
    pies = [pie, *(won for stash in stashes for won in stash)]
    return _arranged(len(stashes), {card: 1}, pies, seat, hands=hands, stashes=stashes, **setup)


@lru_cache(maxsize=64)
def _scores(stashes: Stashes) -> list[int]:
    return _holding(stashes, 0, SPARE, 1).scores()


@lru_cache(maxsize=64)
def _snatched(stashes: Stashes, snatch: Snatch) -> Stashes:
    """P13"""
    state = _holding(stashes, snatch.seat, "snatch", 1)
    state.play(f"snatch {snatch.victim} {snatch.pie}")
    return _seen(state).stashes


def _last_pie_baked(stashes: Stashes) -> State:
    """P16, P17: any pie is baked again as the last, and the engine ends the game or calls a tie."""
    seat = next(seat for seat, stash in enumerate(stashes) if stash)
    earlier = (*stashes[:seat], stashes[seat][1:], *stashes[seat + 1 :])
    pie = stashes[seat][0]
    state = _holding(earlier, seat, SPARE, pie, bowl=pie - 1)
    state.play(SPARE)
    return state


def _bake_off_won(stashes: Stashes, champion: int) -> State:
    """P17: the champion counts up to it while the others skip."""
    state = _last_pie_baked(stashes)
    while not state.is_over:
        state.play(SPARE if state.to_move == champion else f"skip {SPARE}")
    return state


def _known(card: str) -> str:
    name = card_name(card)
    if name != "rewind" and not is_number_card(name):
        raise IllegalMove(Message("core.not_a_move", {"text": quoted(card)}))
    return name


@lru_cache(maxsize=64)
def _within_bowl(pie: int) -> int:
    try:
        _arranged(2, {}, [pie])
    except EditionError:
        raise _refusal("no_such_pie", limit=PieSplat.editions.standard.rules.bowl_limit) from None
    return pie


def _refusal(why: str, **params: Any) -> IllegalMove:
    return IllegalMove(Message(f"box.pie.refusal.{why}", params))


@cache
def _kit() -> dict[str, Any]:
    """Every sum and pie of the standard edition, to save typing the likeliest."""
    game = PieSplat.of()
    state = game.new(0, setup={"hands": [[name for name, _ in game.edition.cards]]})
    mixes = [option for option in game.options(state.view(0)) if option["action"] == "mix"]
    sums = sorted({(mix["op"], mix["value"]) for mix in mixes})
    return {
        "mixes": [{"op": op, "value": value} for op, value in sums],
        "pies": sorted(set(game.edition.pies)),
    }


def _tally(notes: Notes) -> Tally:
    keeper = Keeper(notes.players)
    for tap in notes.taps:
        keeper.note(tap)
    return Tally(keeper.facts(), keeper.ending)


COMPANION = Companion(_kit, Notes, _tally)
