import json
from pathlib import Path

import bakenight
from bakenight.bots.policy import Policy
from bakenight.games import GAMES
from bakenight.lab.best_response import BestResponse
from bakenight.lab.match import Match
from bakenight.lab.runners import local
from bakenight.lab.study import Study, Table
from bakenight.parts.metrics import Trial
from bakenight.parts.observer import Item


def judged(game_id, bot, **changes):
    """What would be said if training had come up with this bot."""
    game = GAMES[game_id].of(4, GAMES[game_id].editions.standard.changed(changes))
    trial = Trial("wins", Item("medium", "medium"), bot, "medium", watches_habits=True)
    study = Study.of([Table((Match.checked(game, [bot, *["medium"] * 3], 1),), 300, trial=trial)])
    study.run(local(1))
    return BestResponse(Policy(game=game_id, made={"seconds": 180, "games": 9}, layers={}), study)


def test_a_dull_winner_is_named_with_a_game_that_it_wins_in_that_way():
    response = judged("frenemy", "medium-never-asks", **{"rules.help_points": 5})
    assert response.found
    assert "a dull strategy wins: it hardly ever asks for help" in response.headline
    record = response.example.record
    seat = [name.split()[0] for name in record.names].index("medium-never-asks")
    state = bakenight.replay(record.to_json())
    assert seat in state.winners()
    askers = {event.params["seat"] for event in state.view(None).events if event.kind == "ask"}
    assert askers
    assert seat not in askers


def test_a_dull_loser_is_no_finding():
    response = judged("frenemy", "medium-never-helps", **{"rules.help_points": 5})
    assert response.headline == "No dull strategy that wins was found in 3 minutes of training."
    assert "So it hardly ever helps, but does not surely win more for that." in response.text


def test_a_lively_winner_is_no_finding():
    response = judged("frenemy", "medium-always-helps", **{"rules.help_points": 5})
    assert not (response.found or response.lead.dull)
    assert "it helps 100.0% of the times that it could" in response.text


def test_a_deck_of_snatches_makes_snatchers_of_everyone():
    response = judged("pie-splat", "medium", **{"cards.snatch": 40})
    assert [manner.habit.id for manner in response.lead.dull] == ["snatches"]


def test_a_report_trains_a_response_and_gives_a_game_of_it(cli):
    words = ["--players=3", "--games=10", "--workers=1", "--out=r.json", "--out=r.html"]
    ran = cli("report", "frenemy", *words, "--best-response=0.001")
    response = json.loads(Path("r.json").read_bytes())["best_response"]
    assert ran.code == 0
    assert response["games_trained"] > 0
    assert [table["against"] for table in response["tables"]] == ["learnt", "medium"]
    assert response["headline"] in ran.out
    assert response["headline"] in Path("r.html").read_text(encoding="utf-8")
    Path("game.json").write_text(json.dumps(response["example"]))
    assert "best-response" in cli("replay", "game.json").out
    assert len(list(Path().iterdir())) == 3
