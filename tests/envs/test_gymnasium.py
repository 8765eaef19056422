import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

import bakenight
from bakenight.envs.gymnasium import env
from bakenight.games import GAMES


def episode(seat_env, seed, level="medium"):
    """Plays the agent's seat with a bot, and returns every step's answer."""
    bot, steps = bakenight.bot(level, seed), []
    seat_env.reset(seed=seed)
    while not (steps and any(steps[-1][2:4])):
        move = bot.choose(seat_env.game_state.view(seat_env.seat))
        action = seat_env.encoding.action(move, seat_env.seat)
        assert seat_env.action_masks()[action]
        steps.append(seat_env.step(action))
    return steps


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", GAMES)
def test_gymnasium_accepts_each_game(name):
    check_env(env(name, render_mode="ansi"))


def test_the_games_are_registered_with_their_layout_version():
    made = gymnasium.make("bakenight.envs.gymnasium:bakenight/PieSplat-v1", players=2)
    _, info = made.reset(seed=1)
    assert info["action_mask"].tolist() == made.get_wrapper_attr("action_masks")().tolist()


@pytest.mark.parametrize("name", GAMES)
def test_only_the_last_step_is_rewarded_and_a_seed_repeats_the_game(name):
    seat_env = env(name, opponents=["random", "easy", "medium"])
    *before, (_, reward, terminated, truncated, info) = episode(seat_env, 4)
    record = seat_env.game_state.record()
    assert {step[1] for step in before} == {0}
    assert (terminated, truncated) == (True, False)
    assert (reward > 0) == info["won"] == (seat_env.seat in seat_env.game_state.winners())
    assert not seat_env.action_masks().any()
    episode(seat_env, 4)
    assert seat_env.game_state.record() == record


def test_the_seat_is_drawn_unless_it_is_chosen():
    def seats(seat_env):
        return {(seat_env.reset(seed=seed), seat_env.seat)[1] for seed in range(30)}

    assert seats(env("frenemy")) == {0, 1, 2, 3}
    assert seats(env("frenemy", seat=2, opponents=bakenight.bot("easy", 1))) == {2}


def test_an_illegal_action_ends_the_episode_with_its_reason():
    seat_env = env("frenemy", seat=0)
    seat_env.reset(seed=1)
    _, *outcome, info = seat_env.step(seat_env.encoding.action("bake", 0))
    assert outcome == [-1, True, False]
    assert info["illegal"] == "Pick a cake first."


def test_a_long_game_is_truncated():
    seat_env = env("pie-splat", opponents="random", max_moves=12)
    assert episode(seat_env, 1, "random")[-1][1:4] == (0, False, True)
    assert seat_env.game_state.move_count == 12


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"opponents": "medum"}, 'Did you mean "medium"'),
        ({"opponents": ["easy"]}, "need 3 opponents"),
        ({"seat": 4}, "no seat 4"),
        ({"max_moves": 0}, "at least 1"),
    ],
)
def test_bad_settings_are_named(settings, words):
    with pytest.raises(ValueError, match=words):
        env("frenemy", **settings)


@pytest.mark.parametrize("mode", [None, "sync"])
def test_a_vector_environment_always_has_an_action_to_take(mode):
    vector = gymnasium.make_vec("bakenight/PieSplat-v1", 3, mode, players=2, max_moves=9)
    _, info = vector.reset(seed=1)
    episodes = 0
    for _ in range(30):
        assert info["action_mask"].any(axis=1).all()
        _, _, terminated, truncated, info = vector.step(info["action_mask"].argmax(axis=1))
        episodes += (terminated | truncated).sum()
        assert "illegal" not in info
    assert episodes > 6


@pytest.mark.parametrize("name", GAMES)
def test_the_table_renders_as_pixels_of_one_size(name):
    seat_env = env(name, render_mode="rgb_array")
    seat_env.reset(seed=1)
    first = seat_env.render()
    seat_env.step(seat_env.action_masks().argmax())
    assert first.shape == seat_env.render().shape == (640, 720, 3)
    assert (first != seat_env.render()).any()
