import json

import pytest
from msgspec.structs import replace

import bakenight
from bakenight.games import GAMES
from bakenight.lab.match import Match, Referee
from bakenight.lab.people import People
from bakenight.lab.report import Report, plan_report
from bakenight.lab.runners import local
from bakenight.server.config import Config
from tests.games.tables import finished
from tests.server.clients import family, ok, play_on
from tests.server.conftest import served

SMALL = ("--games", "20", "--workers", "1", "--players", "3")
PIE = bakenight.load("pie-splat", 3)


def timed(seed, seconds=6.0, game=PIE):
    record = finished(game, seed).record(["Zebedee", "Bo", "Cy"])
    return replace(record, seconds=(seconds,) * len(record.moves))


def figures(*records):
    people = People(records, PIE.edition, [3])
    return {estimate.figure.id: estimate for estimate in people.estimates}


@pytest.mark.parametrize("name", GAMES)
def test_the_bots_own_games_give_the_bots_own_figures_and_intervals(name):
    game = bakenight.load(name, 3)
    study = plan_report(game.edition, [3], games=12)
    study.run(local(1))
    referee = Referee(Match.checked(game, ["medium"], "1"))
    people = People([referee.play(number).record() for number in range(12)], game.edition, [3])
    pairs = people.beside(Report(study).readings.estimates)
    assert len(pairs) > 20
    for ours, theirs in pairs:
        assert (ours.value, ours.low, ours.high) == (theirs.value, theirs.low, theirs.high)


def test_minutes_are_by_the_clock_without_breaks_and_only_where_people_made_the_moves():
    one, two = timed(1), timed(2)
    with_a_break = replace(one, seconds=(4000.0, *one.seconds[1:]))
    with_bots = replace(two, seconds=(12.0, *[None] * (len(two.moves) - 1)))
    found = figures(with_a_break, with_bots)
    assert found["minutes"].games == 1
    assert found["minutes"].value == pytest.approx(len(one.moves) * 6 / 60)
    assert found["seconds_per_move"].value == pytest.approx(6 + 6 / len(one.moves))
    assert "minutes" not in figures(replace(one, seconds=None))


def test_a_win_counts_for_its_place_in_the_turn_order():
    state, player = PIE.new(1, first=2), bakenight.bot("medium", 1)
    while not state.is_over:
        state.play(player.choose(state.view(state.to_move)))
    [winner] = state.winners()
    assert figures(state.record())[f"seat_wins.{(winner - 2) % 3}"].value == 1


def test_a_folder_of_games_stands_beside_the_bots_and_nothing_is_dropped_unsaid(cli, tmp_path):
    games = [
        *map(timed, (1, 2, 3, 3)),
        replace(timed(4), moves=()),
        timed(5, game=bakenight.load("pie-splat", 3, "junior")),
        timed(6, game=bakenight.load("frenemy", 3)),
        finished(bakenight.load("pie-splat", 2), 7).record(),
    ]
    folder = tmp_path / "played" / "june"
    folder.mkdir(parents=True)
    for number, record in enumerate(games):
        (folder / f"{number}.json").write_text(record.to_json())
    (folder / "notes.json").write_text("[1,")
    outs = [word for kind in ("json", "csv", "html") for word in ("--out", f"r.{kind}")]
    ran = cli("report", "pie-splat", *SMALL, "--records", "played", *outs)
    assert ran.code == 0, ran.err
    assert "notes.json" in ran.err
    written = json.loads((tmp_path / "r.json").read_text())
    reasons = ("seen twice", "unfinished", "of another edition", "of another game", "unreadable")
    assert written["people"]["left_out"] == dict.fromkeys((*reasons, "at another table size"), 1)
    assert (written["people"]["games"], written["seconds_per_move"]) == (3, 6)
    [minutes] = [f for f in written["people"]["figures"] if f["measure"] == "minutes"]
    assert minutes["low"] < minutes["value"] < minutes["high"]
    for text in (ran.out, (tmp_path / "r.html").read_text()):
        assert "People played 3 games" in text
        assert f"to {minutes['high']:.1f}" in text
        assert "Zebedee" not in text
    assert (tmp_path / "r.csv").read_text().splitlines()[-1].endswith(",people")


def test_a_running_servers_finished_games_are_read_from_every_round(cli, tmp_path):
    with served(Config(tmp_path / "data")) as http:
        players = family(http, presets=["short"])
        for _ in range(2):
            while play_on(players, 1)["status"] != "over":
                pass
            pies = ok(players[0].get("record"))["edition"]["pies"]
            players[0].do("rematch")
        short = ("--set", f"pies={pies}")
        ran = cli("report", "pie-splat", *SMALL, *short, "--records", "data", "--json")
    assert json.loads(ran.out)["people"]["games"] == 2


@pytest.mark.parametrize(
    ("where", "words"),
    [("nowhere", "no file or folder"), (".", "0 games"), ("x.sqlite3", "cannot be read")],
)
def test_records_that_give_nothing_are_refused_before_any_bot_plays(cli, tmp_path, where, words):
    (tmp_path / "x.sqlite3").write_text("Not a database at all, however it is named.")
    ran = cli("report", "pie-splat", "--records", where)
    assert (ran.code, words in ran.err) == (2, True)
