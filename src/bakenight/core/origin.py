"""Where a state began. With its moves, that is enough to record it or to build it again."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from bakenight.core.errors import RecordError
from bakenight.core.record import Record

if TYPE_CHECKING:
    from bakenight.core.game import Game
    from bakenight.core.state import State
    from bakenight.core.view import View


class Origin(Struct, frozen=True):
    # None when the caller supplies every draw.
    seed: str | None
    first: int = 0
    setup: dict[str, Any] | None = None
    sampled_from: "View | None" = None

    def record(
        self,
        game: "Game",
        moves: Sequence[str],
        names: Sequence[str] | None,
        says: Mapping[Any, str] | None,
    ) -> Record:
        if self.sampled_from is not None:
            raise RecordError("A sampled state has no record: it was never dealt.")
        if self.seed is None:
            raise RecordError("A game whose draws were supplied has no seed, and so no record.")
        return Record(
            game=game.id,
            rules_version=game.rules_version,
            players=game.players,
            edition=game.edition.to_dict(),
            seed=self.seed,
            first=self.first,
            moves=tuple(map(str, moves)),
            setup=self.setup,
            names=None if names is None else tuple(names),
            says={str(number): word for number, word in says.items()} if says else None,
        )


def rebuild(game: "Game", origin: Origin, moves: Sequence[str], supplied: list[int]) -> "State":
    """The state again, with all its events."""
    state = game._begin(origin)
    state._watch()
    waiting = iter(moves)
    for outcome in supplied:
        while state.to_move is not None:
            state.play(next(waiting))
        state.draw(outcome)
    for move in waiting:
        state.play(move)
    return state
