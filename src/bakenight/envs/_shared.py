"""What the adapters have in common: layouts, rewards, pictures, and a policy as a bot."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from bakenight.core.errors import quoted
from bakenight.core.game import Game
from bakenight.core.move import Move
from bakenight.core.soundness import require_turn
from bakenight.core.state import State
from bakenight.core.view import View
from bakenight.parts.drawing import Drawing


@contextmanager
def needs_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        text = 'This needs the rl extra. In Bake Night\'s folder, run: pip install ".[rl]"'
        if error.name == "pyspiel" and sys.version_info >= (3, 15):
            text = "On this Python the rl extra leaves OpenSpiel out. Try: pip install open-spiel"
        # Given the name, Python 3.15 would add a guess at a typing mistake.
        raise ModuleNotFoundError(text) from None


with needs_extra():
    import numpy as np

    from bakenight.parts.encoding import Encoding as Encoding

RENDER_MODES = ["ansi", "human", "rgb_array"]
ILLEGAL_REWARD = -1.0


def encoding(game: Game) -> Encoding:
    """The layout of a game's observations and actions."""
    return game.part(Encoding)


def rewards(state: State) -> list[float]:
    return rewards_of(state.winners(), state.game.players)


def rewards_of(winners: list[int], players: int) -> list[float]:
    """Each seat's share of the win, less an even share: 1 for a sole winner, and 0 in sum."""
    if not winners:
        return [0.0] * players
    shares = [(seat in winners) / len(winners) for seat in range(players)]
    return [(share * players - 1) / (players - 1) for share in shares]


def check_settings(render_mode: str | None, max_moves: int) -> None:
    if render_mode is not None and render_mode not in RENDER_MODES:
        raise ValueError(
            f'render_mode is "ansi", "human", "rgb_array" or None, not {quoted(render_mode)}.'
        )
    if max_moves < 1:
        raise ValueError(f"max_moves must be at least 1, not {max_moves}.")


def render(view: View, mode: str | None) -> Any:
    if mode is None:
        return None
    picture = view.game.part(Drawing).ansi(view, colour=False)
    if mode == "ansi":
        return picture
    if mode == "rgb_array":
        with needs_extra():
            from bakenight.envs.pixels import pixels
        return pixels(picture)
    print(picture)
    return None


class PolicyBot:
    """A trained policy as a bot.

    `policy(observation, action_mask)` returns an action, or a score for every action, of which
    the best legal one is played.
    """

    def __init__(self, policy: Callable[[Any, Any], Any]) -> None:
        self.policy = policy

    def choose(self, view: View) -> Move:
        view = require_turn(view)
        assert view.seat is not None
        layout = encoding(view.game)
        answer = np.asarray(self.policy(layout.observation(view), layout.mask(view)))
        if answer.size == 1:
            action = int(answer.item())
        elif answer.size == layout.actions:
            legal = np.flatnonzero(layout.mask(view))
            action = int(legal[answer.reshape(-1)[legal].argmax()])
        else:
            raise ValueError(
                f"The policy gave {answer.size} numbers, not an action or {layout.actions} scores. "
                "Was it trained for another game, edition or number of players?"
            )
        return view.game.parse(layout.move(action, view.seat))
