"""`normal`, `learnt` and `expert` go by how each player has behaved."""

from collections import Counter

import pytest

import bakenight
from bakenight.bots.expert import foresight
from bakenight.core.chance import Rng
from bakenight.games import GAMES
from bakenight.lab.match import Match, Referee

FRENEMY = bakenight.load("frenemy", 3, changes={"rules": {"max_helpers": 1}})
KIWI_TART_BUT_CHOCOLATE = ["kiwi"] * 4 + ["mango"] * 2


def after_refusals_by(refuser):
    """Both others were seen to take the chocolate that seat 0 lacks. One has refused it thrice."""
    setup = {"hands": [KIWI_TART_BUT_CHOCOLATE, [], []], "cakes": ["kiwi-tart"]}
    setup |= {"market": ["chocolate"] * 2 + ["blueberry"] * 2 + ["strawberry"]}
    state = FRENEMY.new(1, first=1, setup=setup | {"draws": ["strawberry"] * 12})
    state.play("take chocolate")
    state.play("take chocolate")
    for _ in range(3):
        for move in ("choose kiwi-tart", f"ask {refuser} chocolate", "no", "abandon"):
            state.play(move)
        for _ in range(2):
            state.play(next(move for move in state.legal_moves() if move.startswith("take")))
    state.play("choose kiwi-tart")
    return state.view(0)


@pytest.mark.parametrize("level", ["normal", "learnt", "expert"])
@pytest.mark.parametrize("refuser", [1, 2])
def test_a_bot_asks_the_player_who_has_not_refused_it(level, refuser):
    view = after_refusals_by(refuser)
    assert bakenight.bot(level, 1, simulations=400).choose(view) == f"ask {3 - refuser} chocolate"


def abandoned_by(level):
    """The bakes that one bot gives up in a game, among others who never help."""
    referee = Referee(Match.checked(FRENEMY, [level, *["medium-never-helps"] * 2], "tested"))
    numbers = range(0, 30, 3)
    events = [event for number in numbers for event in referee.play(number).view(None).events]
    return sum(event.kind == "abandon" and event.params["seat"] == 0 for event in events) / len(
        numbers
    )


def test_normal_stops_wasting_turns_on_those_who_keep_refusing():
    assert abandoned_by("normal") < 3.5 < abandoned_by("medium")


def test_learnt_soon_gives_up_on_a_table_where_nobody_helps():
    assert abandoned_by("learnt") < 2


@pytest.mark.parametrize("name", GAMES)
def test_normal_plays_as_medium_among_those_who_help(name):
    state, moves = bakenight.load(name).new(1), Counter()
    while not state.is_over:
        view = state.view(state.to_move)
        move = bakenight.bot("medium", 1).choose(view)
        moves[move == bakenight.bot("normal", 1).choose(view)] += 1
        state.play(view.legal_moves()[-1] if move == "no" else move)
    assert list(moves) == [True]


def test_expert_foresees_that_a_refuser_will_refuse_again():
    view = after_refusals_by(1)
    sight = foresight(view, Rng(1))
    asks = [FRENEMY.engine.codes[f"ask {seat} chocolate"] for seat in (1, 2)]
    refuser, other = map(sum, zip(*(sight.trial(asks) for _ in range(40)), strict=True))
    assert refuser < other


@pytest.mark.parametrize("name", GAMES)
def test_experts_play_outs_give_every_move_the_same_luck(name):
    view = bakenight.load(name).new(1).view(0)
    sight, move = foresight(view, Rng(1)), view.legal_codes[0]
    trials = [sight.trial([move, move]) for _ in range(8)]
    assert all(first == second for first, second in trials)
    assert len({first for first, _ in trials}) > 1


def test_with_no_time_at_all_expert_plays_its_first_thought():
    view = bakenight.load("pie-splat").new(1).view(0)
    first = view.game.engine.by_code[foresight(view, Rng(1)).opinion()[0][1]]
    assert bakenight.bot("expert", 1, simulations=10**9, seconds=0).choose(view) == first
