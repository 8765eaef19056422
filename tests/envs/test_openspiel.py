import copy
import pickle

import numpy as np
import pyspiel
import pytest
from open_spiel.python import observation
from open_spiel.python.algorithms import evaluate_bots, generate_playthrough, ismcts, mcts

import bakenight
from bakenight.envs.openspiel import SpielBot

NAMES = ["bakenight_frenemy", "bakenight_pie_splat"]


def advance(state, rng):
    if state.is_chance_node():
        outcomes, odds = zip(*state.chance_outcomes(), strict=True)
        state.apply_action(rng.choice(outcomes, p=odds))
    else:
        state.apply_action(rng.choice(state.legal_actions()))


def decision_after(game, moves, seed=1):
    state, rng = game.new_initial_state(), np.random.RandomState(seed)
    while state.is_chance_node() or state.view(None).move_count < moves:
        advance(state, rng)
    return state


@pytest.mark.parametrize(
    "name",
    [
        "bakenight_frenemy(players=3)",
        "bakenight_frenemy(players=6,max_moves=150)",
        "bakenight_pie_splat(players=2)",
        "bakenight_pie_splat(players=5,edition=junior)",
    ],
)
def test_openspiel_accepts_each_game(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("name", NAMES)
def test_a_resampled_state_differs_only_in_what_the_player_cannot_know(name):
    state = decision_after(pyspiel.load_game(name), 25)
    sampler = pyspiel.UniformProbabilitySampler(7, 0.0, 1.0)
    for player in range(4):
        samples = [state.resample_from_infostate(player, sampler) for _ in range(5)]
        assert len({str(sample) for sample in samples}) > 1
        for sample in samples:
            assert sample.information_state_string(player) == state.information_state_string(player)
            assert sample.observation_tensor(player) == state.observation_tensor(player)
            assert sample.current_player() == state.current_player()


@pytest.mark.parametrize("name", NAMES)
def test_a_resampled_state_has_chance_nodes_and_can_be_cloned_and_pickled(name):
    state = decision_after(pyspiel.load_game(name), 5)
    sample = state.resample_from_infostate(0, pyspiel.UniformProbabilitySampler(7, 0.0, 1.0))
    start, before, rng, chances = sample.clone(), str(sample), np.random.RandomState(1), 0
    for _ in range(60):
        chances += sample.is_chance_node()
        advance(sample, rng)
    assert chances
    assert str(start) == before != str(sample)
    assert str(pickle.loads(pickle.dumps(sample))) == str(sample)


def test_an_information_state_holds_a_seats_own_draws_and_no_others():
    game = pyspiel.load_game("bakenight_pie_splat", {"players": 2})
    state = game.new_initial_state()
    for name in ["pie 20", *["card +10"] * 5, *["card add"] * 4, "card rewind"]:
        state.apply_action(state.string_to_action(name))
    mine, theirs = state.information_state_string(0), state.information_state_string(1)
    assert ("+10" in mine, "rewind" in mine) == (True, False)
    assert ("+10" in theirs, "rewind" in theirs) == (False, True)
    assert [state.action_to_string(action) for action in state.legal_actions()] == [
        "+10",
        "skip +10",
    ]
    public = pyspiel.IIGObservationType(True, True, pyspiel.PrivateInfoType.NONE)
    assert "+10" not in observation.make_observation(game, public).string_from(state, 0)


@pytest.mark.parametrize("name", NAMES)
def test_python_ismcts_plays_our_bots_to_the_end(name):
    game, rng = pyspiel.load_game(name, {"players": 3}), np.random.RandomState(1)
    search = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 1.0, 3, random_state=rng)
    search.restart_at = lambda state: None
    ours = [SpielBot(bakenight.bot("medium", seed)) for seed in range(2)]
    returns = evaluate_bots.evaluate_bots(game.new_initial_state(), [search, *ours], rng)
    assert sum(returns) == pytest.approx(0)
    assert max(returns) > 0


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
@pytest.mark.parametrize("name", NAMES)
def test_a_copied_game_deals_with_its_parameters(name, twin_of):
    twin = twin_of(pyspiel.load_game(name, {"players": 3}))
    assert decision_after(twin, 3).view(0).players == twin.num_players() == 3


@pytest.mark.parametrize("name", NAMES)
def test_openspiels_playthrough_tool_tells_a_game(name):
    told = generate_playthrough.playthrough(f"{name}(players=3,max_moves=4)", None, seed=1)
    assert "IsTerminal() = True" in told
    assert 'PrivateObservationString(0) = "seat=0 hand=(' in told
