import pickle
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo import test as official

import bakenight
from bakenight.envs.pettingzoo import env, raw_env
from bakenight.games import GAMES

TABLES = [
    (name, players, edition)
    for name, kind in GAMES.items()
    for players in range(kind.min_players, kind.max_players + 1)
    for edition in kind.shipped()
]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("name", "players", "edition"), TABLES)
def test_pettingzoo_accepts_every_table(name, players, edition):
    official.api_test(env(name, players=players, edition=edition), num_cycles=300)
    official.seed_test(lambda: env(name, players=players, edition=edition), num_cycles=20)


@pytest.mark.parametrize("name", GAMES)
def test_rewards_come_at_the_end_and_go_to_the_winners(name):
    table, bot = env(name, players=3), bakenight.bot("medium", 1)
    table.reset(seed=5)
    twin, earned = bakenight.load(name, 3).new(seed=5), {}
    for agent in table.agent_iter():
        _, reward, terminated, _, info = table.last()
        seat = table.possible_agents.index(agent)
        if terminated:
            earned[seat] = reward
            assert info == {"score": twin.scores()[seat]}
            table.step(None)
            continue
        assert (reward, info, seat) == (0, {}, twin.to_move)
        movers = [other for other in table.agents if table.observe(other)["action_mask"].any()]
        assert movers == [agent]
        table.step(table.encoding.action(twin.play(bot.choose(twin.view(seat))), seat))
    assert [seat for seat in sorted(earned) if earned[seat] > 0] == twin.winners()
    assert sum(earned.values()) == pytest.approx(0)


def test_reset_keeps_the_options_and_a_seed_repeats_the_series():
    table = raw_env("pie-splat", 2, "junior", first=1)

    def series():
        seeds = []
        for seed in (7, None, None):
            table.reset(seed=seed, options={})
            record = table.game_state.record()
            assert (record.players, record.edition["name"]) == (2, "Junior")
            assert table.agent_selection == "player_1"
            seeds.append(record.seed)
        return seeds

    assert series() == series()
    assert len(set(series())) == 3


def test_an_endless_game_is_truncated_with_no_reward():
    table = env("pie-splat", changes={"rules.stale_after": 0}, max_moves=30)
    table.reset(seed=1)
    endings = []
    for _ in table.agent_iter(100):
        observation, reward, terminated, truncated, _ = table.last()
        if truncated:
            endings.append((reward, terminated, observation["action_mask"].any()))
            table.step(None)
            continue
        legal = np.flatnonzero(observation["action_mask"])
        table.step(next(a for a in legal if table.encoding.move(a, 0).startswith("skip")))
    assert endings == [(0, False, False)] * 4
    assert table.game_state.move_count == 30


def test_an_illegal_action_raises_unwrapped_and_loses_wrapped():
    bare, wrapped = raw_env("frenemy"), env("frenemy")
    bare.reset(seed=1)
    wrapped.reset(seed=1)
    bake = bare.encoding.action("bake", 0)
    with pytest.raises(bakenight.IllegalMove, match="Pick a cake first"):
        bare.step(bake)
    with pytest.raises(ValueError, match="there is no -1"):
        bare.step(-1)
    wrapped.step(bake)
    assert wrapped.last()[1:3] == (-1, True)


@pytest.mark.parametrize(("name", "word"), [("frenemy", "Market"), ("pie-splat", "Bowl")])
def test_ansi_rendering_draws_the_table(name, word):
    table = env(name, render_mode="ansi")
    table.reset(seed=1)
    assert word in table.render()
    assert max(map(len, table.render().splitlines())) <= 80


@pytest.mark.parametrize(
    ("adapter", "package"),
    [("pettingzoo", "pettingzoo"), ("gymnasium", "numpy"), ("openspiel", "pyspiel")],
)
def test_a_missing_extra_names_its_install_command(adapter, package):
    code = f"import sys; sys.modules['{package}'] = None; import bakenight.envs.{adapter}"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    is_left_out = package == "pyspiel" and sys.version_info >= (3, 15)
    assert done.stderr.endswith("install open-spiel\n" if is_left_out else 'install ".[rl]"\n')


@pytest.mark.parametrize("name", GAMES)
def test_a_table_can_be_pickled_in_mid_game(name):
    table = raw_env(name)
    table.reset(seed=1)
    for _ in range(20):
        table.step(table.last()[0]["action_mask"].argmax())
    twin = pickle.loads(pickle.dumps(table))
    assert np.array_equal(twin.last()[0]["observation"], table.last()[0]["observation"])
