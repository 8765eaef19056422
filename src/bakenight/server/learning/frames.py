"""A position away from any table, in the shape that a board draws."""

from __future__ import annotations

from typing import Any

from bakenight.core.state import State


def frame(state: State, seat: int | None) -> dict[str, Any]:
    """The fields of the table document that depend on the position. `seat` None is public."""
    view, over = state.view(seat), state.is_over
    return {
        "game": state.game.id,
        "status": "over" if over else "playing",
        "seat": seat,
        "to_move": state.to_move,
        "view": view.to_dict(recent=True),
        "options": state.game.options(view),
        "words": state.game.engine.words,
        "scores": state.scores() if over else None,
        "winners": state.winners() if over else None,
        "results": state.results() if over else None,
    }
