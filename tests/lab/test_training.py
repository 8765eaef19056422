import json
import random
import signal
import subprocess
import sys

import numpy as np
import pytest

import bakenight
from bakenight.bots.layers import OWN
from bakenight.bots.policy import read_policy
from bakenight.games import GAMES
from bakenight.lab.match import Match, Referee
from bakenight.lab.simulate import run
from bakenight.lab.training import league, ppo, variety
from bakenight.parts.tactics import Tactics

COMMAND = [sys.executable, "-m", "bakenight"]


def bakenight_in(folder, *words):
    return subprocess.run([*COMMAND, *words], cwd=folder, capture_output=True, text=True)


def test_the_gradient_is_that_of_the_network():
    rng = np.random.default_rng(1)
    weights = {name: layer.astype(float) for name, layer in ppo.fresh_weights(rng).items()}
    inputs = rng.normal(size=(2, 56)), rng.normal(size=(5, 56)), np.array([2, 3])
    pulls = rng.normal(size=5), rng.normal(size=2)

    def loss():
        seen = ppo.Pass(weights, OWN, *inputs)
        return seen.ratings @ pulls[0] + seen.values @ pulls[1]

    for name, slope in ppo.Pass(weights, OWN, *inputs).slopes(*pulls).items():
        nudge, before = rng.normal(size=slope.shape) * 1e-7, loss()
        weights[name] += nudge
        assert loss() - before == pytest.approx((slope * nudge).sum(), rel=1e-3)


def test_learnt_beats_medium_at_frenemy():
    match = Match.checked(bakenight.load("frenemy"), ["learnt", *["medium"] * 3], "tested")
    assert run(match, 60, workers=1).to_dict()["win_share"][0] > 0.5


@pytest.mark.parametrize(
    ("name", "dull", "of", "most"),
    [("frenemy", "abandon", "choose", 1 / 3), ("pie-splat", "skip", "turn", 1 / 4)],
)
def test_a_table_of_learnt_bots_is_good_company(name, dull, of, most):
    referee = Referee(Match.checked(bakenight.load(name), ["learnt"], "tested"))
    kinds = [event.kind for number in range(20) for event in referee.play(number).view(None).events]
    assert kinds.count(dull) < most * kinds.count(of)


@pytest.mark.parametrize("name", GAMES)
def test_the_shipped_weights_say_how_they_were_made(name):
    made = read_policy(GAMES[name].of().part(Tactics).policy).made
    assert made["command"].startswith(f"bakenight train {name}")
    assert made["seconds"] > 0


@pytest.mark.skipif(sys.platform == "win32", reason="it sends Ctrl-C as a signal")
def test_training_resumes_after_ctrl_c_and_its_policy_can_be_seated(tmp_path):
    words = ["train", "frenemy", "--edition=banana", "--players=3", "--out=Mine.json", "--games=4"]
    first = subprocess.Popen(
        [*COMMAND, *words, "--workers=1", "--minutes=5"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
    )
    assert "seconds" in first.stderr.readline()
    first.send_signal(signal.SIGINT)
    assert "The same command resumes" in first.communicate(timeout=60)[1]
    so_far = json.loads((tmp_path / "Mine.json.checkpoint").read_text())
    assert "another run" in bakenight_in(tmp_path, *words, "--seed=2").stderr

    minutes = f"--minutes={(so_far['seconds'] + 0.1) / 60}"
    again = bakenight_in(tmp_path, *words, "--workers=2", minutes)
    assert "Resuming" in again.stderr
    assert "4 games" in again.stdout
    assert read_policy(tmp_path / "Mine.json").made["games"] > so_far["games"] > 0
    assert [path.name for path in tmp_path.iterdir()] == ["Mine.json"]
    wrong = bakenight_in(tmp_path, "simulate", "pie-splat", "--bots=Mine.json", "--games=1")
    assert 'trained for "frenemy"' in wrong.stderr


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('game = "frenemy"', "not a policy"),
        ('{"format": 2, "game": "frenemy", "layers": {}}', "format is 2"),
        ('{"game": "frenemy", "layers": {"table": [1]}}', "wrong size"),
        ('{"game": "frenemy", "layers": {"table": [1e300]}}', "<= 1000"),
    ],
)
def test_a_file_that_is_no_policy_is_refused(tmp_path, text, words):
    (path := tmp_path / "mine.json").write_text(text)
    with pytest.raises(ValueError, match=words):
        Match.checked(bakenight.load("frenemy"), [str(path)], 1)


@pytest.mark.parametrize("name", GAMES)
def test_a_spread_is_seeded_and_playable_and_holds_none_of_those_kept_out(name):
    def cards(editions):
        return [edition.changed({"name": "Any"}) for edition in editions]

    kind = GAMES[name]
    spread, judged = variety.to_train_on(kind, "1", 20), variety.kept_out(kind, 6)
    assert spread == variety.to_train_on(kind, "1", 20) != variety.to_train_on(kind, "2", 20)
    shipped = [*map(kind.editions.shipped, kind.shipped())]
    assert all(edition in spread for edition in shipped)
    assert len([edition for edition in spread if edition not in shipped]) == 20
    assert not [edition for edition in cards(judged) if edition in cards(spread)]
    for edition in (*shipped, *spread[-20:], *judged):
        for size in (kind.min_players, kind.max_players):
            assert run(Match.checked(kind.of(size, edition), ["medium"], 1), 3, 1).cut_off == 0


def test_a_policy_that_trains_on_a_spread_is_judged_on_cards_that_it_never_saw(cli, tmp_path):
    words = ["train", "frenemy", "--spread=4", f"--out={tmp_path / 'wide.json'}", "--workers=1"]
    assert "no --edition" in cli(*words, "--edition=banana").err
    said = cli(*words, "--minutes=0.001", "--games=4").out
    assert "(Standard)" in said
    assert "(Kept out 3)" in said
    assert "--spread=4" in read_policy(tmp_path / "wide.json").made["command"]


def test_a_learner_meets_just_the_company_that_it_is_given(monkeypatch):
    game, other = (bakenight.load("frenemy", 4, edition=name) for name in ("standard", "banana"))
    policy = read_policy(game.part(Tactics).policy)
    past, clique = "a past self", "a clique"
    monkeypatch.setattr(league.League, "strategy", lambda _, network: network)
    leagues = {each: league.League(each, [past], [clique]) for each in (game, other)}

    def tables(company):
        dealt = league.draw_tables(company.tables(), (other,), (game,), random.Random(1))
        return [
            (cards, set(leagues[cards].table(kind, random.Random(seed))[0][1:]))
            for seed, (cards, kind) in zip(range(200), dealt, strict=False)
        ]

    assert all(met == (other, {None}) for met in tables(league.Company(alone=True)))
    assert all(met == (other, {past}) for met in tables(league.Company(against=policy)))
    assert not any(clique in met for _, met in tables(league.Company()))
    among = [met for met in tables(league.Company(cliques=(policy,))) if clique in met[1]]
    assert 40 < len(among) < 100
    assert all(met == (game, {clique}) for met in among)


def test_a_clique_is_trained_by_itself_and_then_joins_a_league(cli, tmp_path):
    words = ["train", "frenemy", "--players=3", "--workers=1", "--minutes=0.001", "--games=1"]
    clique, out = tmp_path / "clique.json", tmp_path / "out.json"
    cli(*words, "--against=itself", f"--out={clique}")
    words += [f"--clique={clique}", f"--out={out}"]
    assert "no --clique" in cli(*words, "--against=learnt").err
    cli(*words)
    assert "--clique=" in read_policy(out).made["command"]
