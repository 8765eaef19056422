"""Registers each game with Gymnasium: one agent against bots."""

from typing import Any

from bakenight.core.edition.shelf import EditionSource
from bakenight.envs import _shared
from bakenight.games import GAMES
from bakenight.games.loading import load

with _shared.needs_extra():
    import gymnasium

    from bakenight.envs.seat import SeatEnv
    from bakenight.envs.vector import offer_vector

__all__ = ["SeatEnv", "env"]


def _id(game: str) -> str:
    """Such as `bakenight/PieSplat-v1`. The number is the layout's version."""
    version = _shared.encoding(load(game)).version
    return f"bakenight/{game.title().replace('-', '')}-v{version}"


def env(game: str, players: int = 4, edition: EditionSource = None, **settings: Any) -> SeatEnv:
    """A `SeatEnv` with no wrappers, so that `action_masks()` is within reach."""
    settings.setdefault("full_mask_at_end", False)
    made = gymnasium.make(_id(load(game).id), players=players, edition=edition, **settings)
    assert isinstance(made.unwrapped, SeatEnv)
    return made.unwrapped


for _game in GAMES:
    # A vector environment asks for one more action after the end, and ignores it.
    _settings = {"game": _game, "full_mask_at_end": True}
    gymnasium.register(_id(_game), f"{__name__}:SeatEnv", kwargs=_settings)
    offer_vector(gymnasium.spec(_id(_game)))
