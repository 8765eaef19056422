import pickle
from collections import Counter
from itertools import islice
from statistics import median

import pytest

import bakenight
from bakenight.bots.levels import LEVELS
from bakenight.bots.playouts import PlayOuts
from bakenight.core.chance import Rng
from bakenight.lab.match import Match, Referee
from bakenight.lab.simulate import run
from bakenight.lab.training.variety import kept_out
from bakenight.parts.tactics import Tactics
from tests.games.tables import finished, positions, tables

GAMES = ["pie-splat", "frenemy"]
SENSIBLE = ["easy", "medium", "normal", "learnt", "hard", "expert"]
MANY = 600 if bakenight.COMPILED else 200


def choice(level, state, seed=1):
    return bakenight.bot(level, seed, simulations=60).choose(state.view(state.to_move))


def events(name, games=100):
    referee = Referee(Match.checked(bakenight.load(name), ["medium"], "tests"))
    return [Counter(e.kind for e in referee.play(n).view(None).events) for n in range(games)]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(
    ("one", "three", "least"),
    [("medium", "random", 0.7), ("easy", "random", 0.5), ("medium", "easy", 0.42)],
)
def test_each_level_beats_three_of_the_one_below(name, one, three, least):
    match = Match.checked(bakenight.load(name), [one, three, three, three], "tests")
    assert run(match, MANY, workers=1).to_dict()["win_share"][0] >= least


@pytest.mark.parametrize(("name", "players", "games"), [("frenemy", 4, 12), ("pie-splat", 2, 60)])
def test_hard_beats_medium_even_on_a_small_budget(name, players, games):
    game, wins = bakenight.load(name, players), 0
    for seed in range(games):
        state = game.new(seed, first=seed % players)
        bots = [bakenight.bot("medium", seed) for _ in range(players)]
        bots[0] = bakenight.bot("hard", seed, simulations=150)
        while not state.is_over:
            state.play(bots[state.to_move].choose(state.view(state.to_move)))
        wins += state.winners() == [0]
    assert wins / games > 0.55


def test_a_table_of_medium_bots_is_lively_in_pie_splat():
    games = events("pie-splat")
    total = sum(games, Counter())
    assert 40 <= median(game["turn"] for game in games) <= 90
    assert total["skip"] / total["turn"] < 0.25
    assert total["stale"] / total["pie"] < 0.02


def test_a_table_of_medium_bots_bakes_asks_helps_and_refuses_in_frenemy():
    total = sum(events("frenemy"), Counter())
    assert total["bake"] >= 600
    assert total["ask"] > total["give"] > total["no"] > 100


@pytest.mark.parametrize("level", SENSIBLE)
@pytest.mark.parametrize("seed", range(5))
def test_no_level_passes_up_a_bake_or_a_win(level, seed):
    pie = bakenight.load("pie-splat", 3)
    setup = {"hands": [["+3", "*2", "double", "snatch", "+1"]], "bowl": 17}
    assert choice(level, pie.new(seed, setup=setup | {"pies": [20, 30, 25]}), seed) == "+3"
    last = setup | {"pies": [20], "stashes": [[25], [30]]}
    assert choice(level, pie.new(seed, setup=last), seed) == "+3"

    frenemy = bakenight.load("frenemy", 3)
    a, b, *rest = (cake for cake in frenemy.edition.to_dict()["cakes"] if cake != "kiwi-tart")
    hand = ["kiwi"] * 4 + ["mango"] * 2 + ["chocolate"]
    setup = {
        "hands": [hand],
        "cakes": ["kiwi-tart", a, b],
        "baked": [rest[:3], rest[3:5], rest[5:]],
    }
    state = frenemy.new(seed, setup=setup)
    state.play(choice(level, state, seed))
    state.play(choice(level, state, seed))
    assert state.winners() == [0]


@pytest.mark.parametrize("level", SENSIBLE[1:])
def test_a_bot_snatches_rather_than_end_the_game_as_the_loser(level):
    setup = {"hands": [["+10", "snatch"]], "pies": [10], "stashes": [[], [30]]}
    assert choice(level, bakenight.load("pie-splat", 2).new(1, setup=setup)) == "snatch 1 30"


def test_easy_does_not_pick_on_one_player():
    setup = {"hands": [["snatch"]], "stashes": [[], [20], [25], [20]]}
    state = bakenight.load("pie-splat").new(1, setup=setup)
    victims = Counter(choice("easy", state, seed) for seed in range(300))
    assert len(victims) == 3
    assert min(victims.values()) > 70


@pytest.mark.parametrize("name", GAMES)
def test_a_table_of_hard_bots_does_not_stall(name):
    hard, bakes = bakenight.bot("hard", 1, simulations=100), []
    for seed in range(5):
        state = bakenight.load(name).new(seed)
        while not state.is_over:
            state.play(hard.choose(state.view(state.to_move)))
        seen = Counter(event.kind for event in state.view(None).events)
        assert seen["turn"] < 250
        assert not seen["must_collect"]
        bakes.append(seen["bake"])
    assert sum(bakes) / len(bakes) >= 6.5


@pytest.mark.parametrize("name", ["pie-splat-bare", "frenemy-bare"])
def test_hard_plays_an_odd_edition_to_its_end(name):
    state = tables()[name].new(seed=1)
    while not state.is_over:
        state.play(choice("hard", state))
    assert state.winners()


def sampled(state, seat, other, count=400):
    """Another seat's views in the samples that `hard` would search."""
    game, rng = state.game, Rng(1)
    sampler, position = game.engine.sampler(state.view(seat), True), game.engine.position(0)
    for _ in range(count):
        sampler.fill(position, rng)
        yield game.engine.view(position, other, None, (), ())


def test_hard_reads_a_missed_bake():
    setup = {"hands": [["+1"] * 3 + ["-1", "-2"]], "bowl": 20, "pies": [30]}
    state = bakenight.load("pie-splat", 2).new(1, setup=setup)
    before = sum("+10" in view.hand for view in sampled(state, 1, 0))
    state.play("+1")
    state.play(f"skip {state.view(1).hand[0]}")
    state.play("-1")
    assert sum("+9" in view.hand for view in sampled(state, 1, 0)) < before / 4


def test_hard_reads_a_no_and_an_animals_taste():
    setup = {"market": ["mango"] * 5, "draws": ["mango"] * 6, "cakes": ["kiwi-tart"]}
    state = bakenight.load("frenemy", 3).new(1, setup=setup | {"animals": ["fox"]})
    before = list(sampled(state, 0, 1))
    for move in ["choose kiwi-tart", "ask 1 kiwi", "no", "abandon", *["take mango"] * 7]:
        state.play(move)
    after = list(sampled(state, 0, 1))
    assert sum("kiwi" in v.hand for v in after) < 0.7 * sum("kiwi" in v.hand for v in before)
    capybaras = [sum(v.animal == "capybara" for v in views) for views in (before, after)]
    assert capybaras[1] > 1.7 * capybaras[0]


def test_play_outs_give_every_move_the_same_luck():
    view = bakenight.load("pie-splat").new(1).view(0)
    play_outs, move = PlayOuts(view, Rng(1)), view.legal_codes[0]
    trials = [play_outs.trial([move, move], False) for _ in range(30)]
    assert all(first == second for first, second in trials)
    assert len({first for first, _ in trials}) > 1


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_pickles_and_refuses_a_view_with_no_move(level):
    state = bakenight.load("frenemy").new(1)
    bot = bakenight.bot(level, 1, simulations=20)
    bot.choose(state.view(0))
    assert pickle.loads(pickle.dumps(bot)).choose(state.view(0)) == bot.choose(state.view(0))
    for view in (state.view(1), state.view(None), finished(state.game, 1).view(0)):
        with pytest.raises(ValueError, match="not to move"):
            bot.choose(view)


def test_with_no_time_at_all_hard_plays_as_medium_would():
    setup = {"hands": [["+10", "+9", "-1"]], "bowl": 11, "pies": [20]}
    view = bakenight.load("pie-splat").new(1, setup=setup).view(0)
    assert bakenight.bot("hard", 1, simulations=10**9, seconds=0).choose(view) == "+9"


@pytest.mark.parametrize("level", SENSIBLE)
def test_no_level_makes_a_mix_that_changes_nothing_or_a_double_mix_that_leads_away(level):
    pie = bakenight.load("pie-splat")
    for seed in range(20):
        state = pie.new(seed, setup={"hands": [["*3", "/2", "-1"]]})
        assert choice(level, state, seed).startswith("skip")
        setup = {"hands": [["double", "+2", "+3", "-1"]], "bowl": 53, "pies": [25, 10]}
        assert choice(level, pie.new(seed, setup=setup), seed) != "double"


def test_hard_does_not_sit_at_an_empty_bowl():
    setup = {"hands": [["+7", "+9", "-1", "/2", "rewind"]], "pies": [25, 10, 20]}
    for seed in range(20):
        state = bakenight.load("pie-splat").new(seed, setup=setup)
        assert choice("hard", state, seed) in ("+7", "+9")


def test_hard_asks_for_what_is_missing_before_what_it_holds():
    setup = {"hands": [["kiwi"] * 4 + ["mango"] * 2, [], []], "cakes": ["kiwi-tart"]}
    for seed in range(20):
        state = bakenight.load("frenemy", 3).new(
            seed, setup=setup | {"market": ["kiwi", "chocolate", "mango"]}
        )
        for move in ("take mango", "take kiwi", "take chocolate", "choose kiwi-tart"):
            state.play(move)
        assert choice("hard", state, seed) == "ask 2 chocolate"


def test_an_unknown_style_is_refused_when_the_bot_is_made():
    with pytest.raises(ValueError, match='Did you mean "medium-rushes"'):
        bakenight.bot("medium-rushs")


@pytest.mark.parametrize(
    ("name", "unlike"),
    [
        ("frenemy", {"changes": {"ingredients": {"kiwi": 5}}}),
        ("pie-splat", {"helped": [1]}),
    ],
)
def test_on_an_edition_unlike_their_training_they_play_as_medium_and_hard(name, unlike):
    def moves(level, game):
        views = [state.view(state.to_move) for state in islice(positions(game, 1), 20)]
        return [bakenight.bot(level, 1, simulations=20).choose(view) for view in views]

    odd, usual = bakenight.load(name, **unlike), bakenight.load(name)
    assert moves("learnt", odd) == moves("medium", odd)
    assert moves("expert", odd) == moves("hard", odd)
    assert moves("learnt", usual) != moves("medium", usual)
    tallies = [run(Match.checked(odd, [bot], 1), 3, workers=1) for bot in ("learnt", "medium")]
    assert tallies[0].points == tallies[1].points


def test_where_a_goal_outweighs_two_cakes_only_expert_plays_as_another_and_says_so():
    def moves(level, game):
        views = [state.view(state.to_move) for state in islice(positions(game, 1), 20)]
        return [bakenight.bot(level, 1, simulations=20).choose(view) for view in views]

    within, past = (
        bakenight.load("frenemy", changes={"rules.objective_points": points}) for points in (10, 11)
    )
    assert moves("expert", past) == moves("hard", past)
    assert moves("expert", within) != moves("hard", within)
    assert moves("learnt", past) != moves("medium", past)
    said = [str(found) for found in Match.checked(past, ["learnt", "expert"] * 2, 1).fallbacks()]
    assert said == [
        "expert plays as hard here, because an animal's goal is worth more than two cakes."
    ]


@pytest.mark.parametrize("name", GAMES)
def test_learnt_plays_every_shipped_edition_itself_and_those_that_it_is_judged_on(name):
    kind = type(bakenight.load(name))
    for edition in (*kind.shipped(), *kept_out(kind, 6)):
        assert bakenight.load(name, edition=edition).part(Tactics).is_familiar()
    for edition in kind.shipped():
        assert bakenight.load(name, edition=edition).part(Tactics).suits_expert()


@pytest.mark.parametrize("named", [str, lambda path: path])
def test_a_policys_file_makes_a_bot(named):
    game = bakenight.load("frenemy")
    views = [state.view(state.to_move) for state in islice(positions(game, 1), 20)]
    from_file, learnt = (
        bakenight.bot(named(game.part(Tactics).policy), 1),
        bakenight.bot("learnt", 1),
    )
    assert list(map(from_file.choose, views)) == list(map(learnt.choose, views))
    with pytest.raises(ValueError, match=r"missing\.json is not a policy"):
        bakenight.bot("missing.json")
