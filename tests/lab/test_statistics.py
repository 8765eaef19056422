"""Error rates are measured by drawing many small studies from one large pool of real games."""

from functools import cache

import numpy as np
import pytest
from scipy import stats

import bakenight
from bakenight.core.codes import WIN
from bakenight.games import GAMES
from bakenight.lab.compare import Comparison, plan_comparison
from bakenight.lab.match import Match
from bakenight.lab.runners import local
from bakenight.lab.statistics import RISK, differences, estimates
from bakenight.lab.study import Table, _Watcher, watch
from bakenight.lab.totals import Totals

POOL = 3_000
STUDIES = 200
# What a true rate of RISK stays under, 99 times in 100.
ALLOWED = stats.binom.ppf(0.99, STUDIES, RISK)


def match_of(game_id, seed="pool", **changes):
    return Match.checked(bakenight.load(game_id, 4, changes=changes), ["medium"], seed)


@cache
def pool(game_id):
    table = Table((match_of(game_id),), POOL)
    return table, _Watcher(table, table.sides[0]).terms(table.figures(), range(POOL))


def totals_of(table, *sides):
    terms = np.concatenate(sides, axis=1)
    return table, Totals.of(table.figures(), terms, range(terms.shape[2]), {})


@pytest.mark.parametrize("game_id", GAMES)
@pytest.mark.parametrize("games", [40, 400])
def test_an_edition_against_itself_raises_a_false_finding_no_more_often_than_stated(game_id, games):
    table, terms = pool(game_id)
    pair = Table(table.sides * 2, games)
    random = np.random.default_rng(games)
    false = 0
    for _ in range(STUDIES):
        a, b = (terms[:, :, random.integers(POOL, size=games)] for _ in "ab")
        false += any(d.leaning for d in differences([totals_of(pair, a, b)]))
    assert false <= ALLOWED


@pytest.mark.parametrize("game_id", GAMES)
def test_intervals_hold_the_truth_nineteen_times_in_twenty(game_id):
    table, terms = pool(game_id)
    truth = {e.figure.id: e.value for e in estimates([totals_of(table, terms)])}
    random = np.random.default_rng(1)
    held = {name: [] for name in truth}
    for _ in range(STUDIES):
        for e in estimates([totals_of(table, terms[:, :, random.integers(POOL, size=400)])]):
            held[e.figure.id].append(e.low <= truth[e.figure.id] <= e.high)
    rates = sorted(np.mean(hits) for hits in held.values())
    assert 0.935 <= np.median(rates) <= 0.965
    assert rates[0] > 0.85


def seats_that_lean(chances, games, random):
    table, terms = pool("frenemy")
    made = np.zeros((len(terms), 2, games), dtype=np.int64)
    winners = random.choice(4, size=games, p=chances)
    for row, figure in enumerate(table.figures()):
        if figure.measure == "seat_wins":
            made[row] = WIN * (winners == int(figure.item.id)), np.ones(games)
    return {e.figure.id: e.leaning for e in estimates([totals_of(table, made)]) if e.leaning}


def test_fair_seats_are_rarely_called_unfair_and_a_planted_three_points_is_found():
    random = np.random.default_rng(2)
    assert sum(bool(seats_that_lean([0.25] * 4, 500, random)) for _ in range(STUDIES)) <= ALLOWED
    for _ in range(5):
        assert seats_that_lean([0.28, 0.24, 0.24, 0.24], 10_000, random)["seat_wins.0"] == 1


def test_a_mean_gets_students_interval_and_a_paired_difference_the_paired_one():
    a, b = match_of("pie-splat"), match_of("pie-splat", **{"cards.snatch": 3})
    table = Table((a, b), 100)
    found = differences([(table, watch(table, range(100)))])
    turns = next(d for d in found if d.after.figure.id == "turns")
    row = table.figures().index(turns.after.figure)
    before, after = (_Watcher(table, m).terms(table.figures(), range(100))[row, 0] for m in (a, b))
    assert (turns.before.low, turns.before.high) == pytest.approx(
        tuple(stats.ttest_1samp(before, 0).confidence_interval())
    )
    assert (turns.low, turns.high) == pytest.approx(
        tuple(stats.ttest_rel(after, before).confidence_interval(1 - RISK / len(found)))
    )


def test_a_thing_never_seen_still_has_an_interval():
    table, terms = pool("frenemy")
    never = next(e for e in estimates([totals_of(table, terms)]) if e.figure.id == "cut_off")
    assert (never.value, never.low) == (0, 0)
    assert never.high == pytest.approx(3.84 / POOL, rel=0.01)


def test_totals_do_not_depend_on_how_games_are_batched():
    table = Table((match_of("pie-splat"),), 50)
    whole = watch(table, range(50))
    parts = watch(table, range(7)) + watch(table, range(7, 30)) + watch(table, range(30, 50))
    assert estimates([(table, parts)]) == estimates([(table, whole)])
    assert (parts.most, parts.least, parts.firsts) == (whole.most, whole.least, whole.firsts)


def test_a_planted_imbalance_between_cakes_is_found_by_playing():
    standard = GAMES["frenemy"].editions.shipped("standard")
    study = plan_comparison(
        standard, standard.changed({"cakes.kiwi-tart.needs.kiwi": 8}), [4], games=300
    )
    study.run(local(1))
    leanings = {d.after.figure.id: d.leaning for d in Comparison(study).differences}
    assert leanings["cake_baked.kiwi-tart"] == -1
