import pickle
import random
import re
from itertools import chain
from pathlib import Path

import numpy as np
import pytest

import bakenight
from bakenight.envs import PolicyBot, encoding
from bakenight.games import GAMES

TABLES = [(name, players) for name, kind in GAMES.items() for players in (kind.min_players, 6)]


def seen(view):
    layout = encoding(view.game)
    row = np.array(layout.observation(view))
    return {name: row[part.span].reshape(part.shape) for name, part in layout.parts.items()}


def positions(game, level, seed):
    state, bot = game.new(seed), bakenight.bot(level, seed)
    while not state.is_over:
        yield state
        state.play(bot.choose(state.view(state.to_move)))
    yield state


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_the_mask_holds_the_legal_moves_and_only_for_the_seat_to_move(name, players):
    game = bakenight.load(name, players)
    layout = encoding(game)
    for state in positions(game, "medium", 1):
        for seat in range(players):
            view = state.view(seat)
            actions = np.flatnonzero(layout.mask(view))
            assert sorted(layout.move(a, seat) for a in actions) == sorted(view.legal_moves())
            assert {layout.action(move, seat) for move in view.legal_moves()} == set(actions)
            assert bool(len(actions)) == (seat == state.to_move)


@pytest.mark.parametrize(("name", "players"), TABLES)
@pytest.mark.parametrize("level", ["random", "medium"])
def test_an_observation_stays_in_bounds_and_ignores_what_its_seat_cannot_know(name, players, level):
    game = bakenight.load(name, players)
    layout = encoding(game)
    for state in positions(game, level, 2):
        seat = state.move_count % players
        view = state.view(seat)
        for part, values in seen(view).items():
            assert 0 <= values.min() <= values.max() <= layout.parts[part].high, part
        other = game.sample(view, seed=state.move_count).view(seat)
        assert np.array_equal(layout.observation(other), layout.observation(view))


def paused_positions(game, seed):
    state, bot, dealer = game.new_paused(), bakenight.bot("easy", seed), random.Random(seed)
    while not state.is_over:
        yield state
        if state.to_move is None:
            state.draw(dealer.choice(state.draw_outcomes())[0])
        else:
            state.play(bot.choose(state.view(state.to_move)))
    yield state


@pytest.mark.parametrize(
    ("name", "players", "edition"),
    [
        *((name, players, None) for name, players in TABLES),
        ("pie-splat", 3, "junior"),
        ("pie-splat", 2, {"game": "pie-splat", "pies": [3, 3], "cards": {"+1": 9, "rewind": 3}}),
    ],
)
def test_an_environment_observes_exactly_what_the_view_alone_gives(name, players, edition):
    game = bakenight.load(name, players, edition)
    layout = encoding(game)
    features = layout.features()
    games = chain(positions(game, "random", 1), *(paused_positions(game, n) for n in range(3)))
    for number, state in enumerate(games):
        for seat in {number % players, state.to_move or 0}:
            view = state.view(seat)
            observation, mask = layout.look(features, state, seat)
            assert np.array_equal(observation, layout.observation(view))
            assert np.array_equal(mask, layout.mask(view))


@pytest.mark.parametrize(
    ("name", "edition"),
    [
        ("pie-splat", {"cards": {"+5": 300, "+1": 1, "double": 0}, "pies": [10, 10]}),
        ("frenemy", {"ingredients": {"kiwi": 200, "mango": 9}}),
        (
            "frenemy",
            GAMES["frenemy"].editions.with_preset(bakenight.load("frenemy").edition, "short"),
        ),
    ],
)
def test_changing_only_card_counts_moves_nothing(name, edition):
    edition = {"game": name, **edition} if isinstance(edition, dict) else edition
    usual, changed = encoding(bakenight.load(name)), encoding(bakenight.load(name, 4, edition))
    assert changed.parts == usual.parts
    assert changed.actions == usual.actions
    assert all(changed.move(a, 1) == usual.move(a, 1) for a in range(usual.actions))


@pytest.mark.parametrize("name", GAMES)
def test_the_manual_lists_version_1_of_each_layout(name):
    layout = encoding(bakenight.load(name))
    manual = (Path(__file__).parents[2] / "docs/rl.md").read_text(encoding="utf-8")
    section = manual.split(f"`{name}`, version {layout.version}\n")[1].split("\n#")[0]
    rows = re.findall(r"^\| `(\w+)` \| (\d+) \|", section, re.MULTILINE)
    assert rows == [(part.name, str(part.span.start)) for part in layout.parts.values()]
    assert f"{layout.size} numbers and {layout.actions} actions" in section


def test_a_pie_splat_seat_remembers_a_rewound_card_and_a_skip():
    game = bakenight.load("pie-splat", 3)
    hands = [["+7", "+1"], ["rewind", "+2"], ["*2", "+3"]]
    state = game.new(1, setup={"hands": hands, "pies": [20, 10]})
    for move in ("+7", "rewind", "skip *2", "+1"):
        state.play(move)
    cards, parts = encoding(game).cards, seen(state.view(1))
    assert np.flatnonzero(parts["known"][2]).tolist() == [cards.index("+7")]
    assert {cards[c] for c in np.flatnonzero(parts["discards"])} == {"rewind", "*2"}
    missed = np.array([[0.07, 0.2, 0], [0, 0.2, 1], [0, 0.2, 0]])
    assert parts["missed"] == pytest.approx(missed, abs=1 / 4096)
    assert (parts["bowl"].argmax(), parts["gap"].argmax() - 100) == (1, 19)
    assert parts["top_seat"].tolist() == [0, 0, 1]
    assert parts["unseen"].sum() == state.view(1).deck_size + 5 + 5 - 1


def test_a_frenemy_seat_remembers_who_took_gave_and_refused():
    game = bakenight.load("frenemy", 3)
    setup = {
        "hands": [["kiwi"], ["kiwi", "mango"], ["mango"]],
        "animals": ["fox", "cat", "otter"],
        "market": ["kiwi", "kiwi", "kiwi", "kiwi", "mango"],
        "cakes": ["kiwi-tart"],
    }
    state = game.new(1, setup=setup)
    for move in ("take 2 kiwi", "choose kiwi-tart", "ask 0 kiwi", "give 2", "ask 2 mango", "no"):
        state.play(move)
    parts = seen(state.view(1))
    assert parts["animal"].tolist() == [0, 1, 0, 0, 0, 0, 0]
    assert parts["taken"][2].tolist() == parts["gifts"][2].tolist() == [0, 0, 2, 0, 0]
    assert parts["said_no"][1].tolist() == [0, 0, 0, 1, 0]
    assert parts["answers"].tolist() == [[0, 0], [0, 1], [1, 0]]
    assert parts["needed"].tolist() == [0, 0, 2, 2, 1]
    assert parts["short"].tolist() == [0, 0, 1, 1, 1]
    assert (parts["asked"].tolist(), parts["refused"].tolist()) == ([0, 1, 1], [0, 1, 0])


def lowest_action(observation, mask):
    return mask.argmax()


def rising_scores(observation, mask):
    return np.arange(len(mask))


@pytest.mark.parametrize(("policy", "pick"), [(lowest_action, min), (rising_scores, max)])
def test_a_policy_becomes_a_bot(policy, pick):
    game = bakenight.load("frenemy")
    bot = pickle.loads(pickle.dumps(PolicyBot(policy)))
    for state in positions(game, "medium", 3):
        if (seat := state.to_move) is not None:
            view = state.view(seat)
            wanted = pick(np.flatnonzero(encoding(game).mask(view)))
            assert bot.choose(view) == encoding(game).move(wanted, seat)


def test_a_policy_for_another_table_is_refused():
    view = bakenight.load("frenemy").new(1).view(0)
    with pytest.raises(ValueError, match="trained for another game"):
        PolicyBot(lambda observation, mask: np.zeros(7)).choose(view)
