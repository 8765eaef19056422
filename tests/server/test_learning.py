import asyncio
import json
from types import SimpleNamespace

import pytest

import bakenight
from bakenight.core.messages import catalogue
from bakenight.games import GAMES
from bakenight.tables.api.exchange import Request
from bakenight.tables.learning import reviews
from bakenight.tables.learning.lessons import lesson_of
from bakenight.tables.memory import InlineThinker
from bakenight.tables.seams import JobFailedError
from tests.server.clients import ok, refused
from tests.tables.kitchen import Kitchen

READING_WORDS_A_MINUTE = 100
SECONDS_A_TAP = 1.5
SECONDS_A_WATCHED_MOVE = 2.3


def lesson(http, game):
    return ok(http.get(f"/api/lessons/{game}"))


def events_of(script):
    seen = {e["n"]: e for frame in script["frames"] for e in frame["view"]["events"]}
    return [(event["kind"], event["params"]) for event in seen.values()]


def game_played(game, moves=None, players=3, seed=4):
    state = bakenight.load(game, players=players).new(seed=seed)
    bot = bakenight.bot("medium", seed=1)
    while not state.is_over and state.move_count != moves:
        state.play(bot.choose(state.view(state.to_move)))
    return state


@pytest.mark.parametrize("game", GAMES)
def test_a_lesson_is_a_whole_game_in_which_the_learner_makes_their_own_moves_and_wins(http, game):
    script = lesson(http, game)
    frames, seat = script["frames"], script["frames"][0]["seat"]
    asked = [step["frame"] for step in script["steps"] if step["play"]]
    assert asked == [n for n, frame in enumerate(frames) if frame["to_move"] == seat]
    assert frames[-1]["winners"] == [seat]
    assert script["steps"][-1]["frame"] == len(frames) - 1


@pytest.mark.parametrize("game", GAMES)
def test_a_lesson_is_short_enough_for_a_slow_reader(game):
    steps = lesson_of(GAMES[game]).steps
    words = sum(len(catalogue()[f"learn.lesson.{game}.{step.say}"].split()) for step in steps)
    taps = sum(2 if step.play else 1 for step in steps)
    watched = sum(len(step.watch) for step in steps)
    reading = 60 * words / READING_WORDS_A_MINUTE
    assert reading + taps * SECONDS_A_TAP + watched * SECONDS_A_WATCHED_MOVE < 180


def test_the_pie_lesson_follows_the_books_three_examples(http):
    script = lesson(http, "pie-splat")
    events = events_of(script)
    plays = [(p["seat"], p["card"]) for kind, p in events if kind in ("add", "multiply")]
    assert plays[:4] == [(0, "+10"), (1, "*2"), (2, "+7"), (3, "+3")]
    bakes = [(p["seat"], p["pie"]) for kind, p in events if kind == "bake"]
    assert bakes == [(1, 20), (3, 10), (1, 25)]
    [skipping] = [step for step in script["steps"] if step["play"] == "skip /5"]
    view = script["frames"][skipping["frame"]]["view"]
    assert (view["bowl"], view["pie"]) == (24, 25)
    assert set(view["hand"]) == {"+10", "+7", "-10", "/5", "-8"}
    assert script["steps"][-2]["play"] == "add 5"
    assert script["frames"][-1]["scores"][1] == 45


def test_the_frenemy_learner_collects_helps_asks_is_refused_and_bakes(http):
    script = lesson(http, "frenemy")
    events = events_of(script)
    unasked = ("turn", "deal", "animal")
    own = [kind for kind, p in events if p.get("seat") == 0 and kind not in unasked]
    assert own == ["take", "give", "choose", "ask", "ask", "bake"]
    assert ("no", {"seat": 1, "baker": 0, "ingredient": "mango"}) in events
    result = script["frames"][-1]["results"][0]
    assert result["animal"] == "rabbit"
    assert (result["cake_points"], result["help_points"], result["objective_points"]) == (5, 2, 3)


@pytest.mark.parametrize(
    "path",
    [
        "lessons/chess",
        "puzzles/fiendish/1",
        *(f"puzzles/easy/{name}" for name in ("0", "01", "2026-02-30", "2026-W01-1", "1" * 40)),
    ],
)
def test_there_is_no_such_lesson_or_puzzle(http, path):
    assert refused(http.get(f"/api/{path}")) == (404, "not_found")


def test_a_puzzle_is_tried_by_sending_every_move_so_far(http):
    assert ok(http.get("/api/puzzles")) == {"grades": ["junior", "easy", "medium", "hard"]}
    path = "/api/puzzles/medium/4"
    fresh = ok(http.get(path))
    assert (fresh["bowl"], fresh["pie"], fresh["fewest"]) == (7, 32, 3)
    assert {option["action"] for option in fresh["frame"]["options"]} == {"mix"}
    done = ok(http.post(path, json={"moves": ["+7", "x3", "−10"]}))
    assert done["outcome"] == "best"
    assert done["played"] == done["solution"]
    assert [step["result"] for step in done["played"]] == [14, 42, 32]
    assert refused(http.post(path, json={"moves": ["/2"]})) == (422, "illegal_move")
    assert refused(http.post(path, json={"moves": ["+7"] * 50})) == (400, "bad_request")


def test_a_puzzle_never_shows_the_card_that_the_engine_deals_to_an_empty_hand(http):
    stuck = ok(http.post("/api/puzzles/junior/2", json={"moves": ["+5", "-4", "+2", "+4"]}))
    assert stuck["outcome"] == "stuck"
    assert stuck["frame"]["view"]["hand"] == stuck["frame"]["options"] == []


@pytest.mark.parametrize("game", GAMES)
def test_the_steps_rebuild_every_seats_view_of_every_position(http, game):
    record = game_played(game).record()
    answer = ok(http.post("/api/reviews/steps", content=record.to_json()))
    assert len(answer["steps"]) == len(record.moves) + 1
    state, public = bakenight.replay(record, moves=0), {}
    for step, move in zip(answer["steps"], (None, *record.moves), strict=True):
        if move:
            state.play(move)
        public.update(step["view"])
        assert step["scores"] == state.scores()
        for seat, secrets in enumerate(step["secrets"]):
            seen = json.loads(json.dumps(state.view(seat).to_dict(recent=True)))
            del seen["events"]
            assert {**public, **secrets} == seen
    assert (answer["over"], answer["winners"]) == (True, state.winners())


def test_names_in_a_file_are_made_short_printable_and_distinct(http):
    record = game_played("frenemy", 2).record(["Sam", "sam", "\u202e" + "x" * 500])
    answer = ok(http.post("/api/reviews/steps", content=record.to_json()))
    assert answer["names"] == ["Sam", "sam 2", "x" * 59]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_saved_again_by_an_editor_still_opens(http, encoding):
    record = game_played("pie-splat", 4).record(["Zoë", "小美", "Cy"]).to_dict()
    text = json.dumps(record, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    answer = ok(http.post("/api/reviews/steps", content=text.encode(encoding)))
    assert (answer["names"], answer["over"]) == (["Zoë", "小美", "Cy"], False)


@pytest.mark.parametrize("part", ["steps", "analysis"])
@pytest.mark.parametrize(
    ("spoil", "status", "code", "cause"),
    [
        (lambda record: "", 400, "bad_record", "empty"),
        (lambda record: b"\x89PNG\r\n\x1a\n\xff\x00", 400, "bad_record", "can't be opened"),
        (lambda record: json.dumps(record)[:200], 400, "bad_record", "cut short"),
        (lambda record: json.dumps({**record, "format": 99}), 400, "bad_record", "newer"),
        (lambda record: json.dumps({**record, "game": "chess"}), 400, "bad_record", "chess"),
        (lambda record: json.dumps({**record, "moves": ["bake"]}), 400, "bad_record", "Move 1"),
        (lambda record: json.dumps({**record, "moves": ["no"] * 2001}), 400, "too_long", "2000"),
        (lambda record: " " * 300_000, 413, "too_large", "262144"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(http, part, spoil, status, code, cause):
    record = game_played("frenemy", 2).record().to_dict()
    response = http.post(f"/api/reviews/{part}", content=spoil(record))
    assert refused(response) == (status, code)
    assert cause in response.json()["error"]


def test_a_table_that_asks_together_shares_one_analysis_and_a_failed_one_is_tried_again():
    jobs = []

    class FailsOnce(InlineThinker):
        async def run(self, lane, job, *args, seconds):
            if lane == "study":
                jobs.append(job)
                await asyncio.sleep(0)
                if len(jobs) == 1:
                    raise JobFailedError("Its process stopped.")
                args = (args[0], 0)
            return job(*args)

    state = game_played("pie-splat", seed=9)

    request = Request("POST", "/api/reviews/analysis", body=state.record().to_json().encode())

    async def ask(phones):
        answers = await asyncio.gather(*(kitchen.api.answer(request) for _ in range(phones)))
        return [json.loads(answer.body) for answer in answers]

    with Kitchen(thinker=FailsOnce()) as kitchen:
        assert kitchen.run(ask(1))[0]["code"] == "busy"
        first, *others = kitchen.run(ask(3))
    assert len(jobs) == 2
    assert others == [first, first]
    assert len(first["chances"]) == state.move_count + 1
    assert first["chances"][-1][state.winners()[0]] == 1


@pytest.mark.parametrize(("waited", "allowed"), [(0, 5), (5, 3), (60, 1.5)])
def test_a_review_that_waited_for_another_thinks_for_less(monkeypatch, waited, allowed):
    monkeypatch.setattr("bakenight.bots.review.review", lambda state, seconds: seconds)
    monkeypatch.setattr(reviews, "time", SimpleNamespace(time=lambda: waited))
    record = bakenight.load("frenemy").new(1).record().to_json()
    assert float(reviews.analyse(record, due=reviews.ANALYSIS_SECONDS)) == allowed
