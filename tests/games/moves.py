"""Playing notation in the tests of the numbered rules."""

import pytest

import bakenight


def play(state, *moves):
    for move in moves:
        state.play(move)
    return state.view(None)


def refusal(state, move):
    before = state.view(state.to_move)
    with pytest.raises(bakenight.IllegalMove) as caught:
        state.play(move)
    assert state.view(state.to_move) == before
    return str(caught.value)
