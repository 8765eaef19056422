"""Ways of playing Frenemy that would bore a table."""

from bakenight.core.codes import TURN
from bakenight.games.frenemy.codes import ABANDONED, ASKED, BAKED, CHOSE, GAVE, REFUSED
from bakenight.parts.metrics import Habit
from bakenight.parts.observer import Played


def _gifts(played: Played, seat: int) -> tuple[int, int]:
    """A `no` counts only from a seat that was seen to take the card, and so had a choice."""
    gifts = len(played.by(seat, GAVE))
    return gifts, gifts + sum(refused[5] > 0 for refused in played.by(seat, REFUSED))


def _bakes_with_asking(played: Played, seat: int) -> tuple[int, int]:
    begun = {chose[0] for chose in played.by(seat, CHOSE)}
    return sum(asked[0] - 1 in begun for asked in played.by(seat, ASKED)), len(begun)


def _games_with_a_cake(played: Played, seat: int) -> tuple[int, int]:
    return bool(played.by(seat, BAKED)), 1


def _turns_abandoned(played: Played, seat: int) -> tuple[int, int]:
    return len(played.by(seat, ABANDONED)), len(played.by(seat, TURN))


HABITS = (
    Habit("helps", "hardly ever helps", "helps {} of the times that it could", _gifts, (0, 0.1)),
    Habit(
        "asks", "hardly ever asks for help", "asks in {} of its bakes", _bakes_with_asking, (0, 0.1)
    ),
    Habit("bakes", "seldom bakes at all", "bakes in {} of games", _games_with_a_cake, (0, 0.25)),
    Habit(
        "abandons",
        "spends most turns on bakes that it abandons",
        "abandons a bake in {} of its turns",
        _turns_abandoned,
        (0.5, 1),
    ),
)
