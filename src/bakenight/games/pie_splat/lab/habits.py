"""Ways of playing Pie Splat that would bore a table."""

from bakenight.core.codes import TURN
from bakenight.games.pie_splat.codes import BAKED, SKIPPED, SNATCHED
from bakenight.parts.metrics import Habit
from bakenight.parts.observer import Played


def _turns_skipped(played: Played, seat: int) -> tuple[int, int]:
    return len(played.by(seat, SKIPPED)), len(played.by(seat, TURN))


def _pies_snatched(played: Played, seat: int) -> tuple[int, int]:
    snatched = len(played.by(seat, SNATCHED))
    return snatched, snatched + len(played.by(seat, BAKED))


HABITS = (
    Habit("skips", "skips most of its turns", "skips {} of its turns", _turns_skipped, (0.5, 1)),
    Habit(
        "snatches",
        "snatches far more pies than it bakes",
        "gets {} of its pies by snatching",
        _pies_snatched,
        (2 / 3, 1),
    ),
)
