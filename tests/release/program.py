"""A program written against release 143f35d: every name, flag and route that it documented.

It runs unchanged on that release and on each later one. Add to it; change nothing in it.
"""

import base64
import json
import pickle
import sys
import time
from pathlib import Path

import numpy as np
from websockets.sync.client import connect

import bakenight
from tests.release.public import PATIENCE, ask, run, serving

BOT = """class First:
    def __init__(self, seed=None):
        self.seed = seed

    def choose(self, view):
        return view.legal_moves()[0]
"""


def has(thing, names):
    found = thing if isinstance(thing, dict) else dir(thing)
    assert [name for name in names.split() if name not in found] == []


def refused(error, call, *arguments, **more):
    try:
        call(*arguments, **more)
    except error as raised:
        assert isinstance(raised, ValueError)
        return raised
    raise AssertionError(f"{call} raised no {error}")


def engine(folder):
    has(bakenight, "Bot COMPILED __version__")
    views = {
        "pie-splat": "bowl bowl_cards pie pie_turns pies_to_come stashes scores double bake_off "
        "champion discards reshuffled known",
        "frenemy": "animal market cakes cakes_left bake must_collect abandoned_in_a_row known "
        "piles baked let_down discards",
    }
    for name, fields in views.items():
        game = bakenight.load(game=name, players=3, edition="standard", changes={"name": "Ours"})
        has(game, "id players edition rules_version min_players max_players")
        assert "standard" in game.shipped() and game.rules_text() and not game.differences()
        state = game.new(seed=1, first=1, setup=None)
        bots = [bakenight.bot(level, seed=1) for level in ("random", "easy", "medium")]
        view = state.view(seat=state.to_move)
        assert bakenight.bot(level="hard", simulations=20, seconds=5).choose(view) in game.moves
        assert game.sample(view=view, seed=1).view(1).hand == view.hand
        has(view, f"game edition players is_over move_count seat to_move turn_seat turns {fields}")
        has(view, "hand_sizes deck_size")
        options = game.options(view=view)
        assert {o["move"] for o in options if not o["refusal"]} == set(view.legal_moves())
        assert all(option["action"] for option in options)
        move = game.parse(text=state.legal_moves()[0].upper())
        assert state.copy().play(move=move) == move and isinstance(move, bakenight.Move)
        assert refused(bakenight.IllegalMove, state.play, "dance").message.text()
        for thing in (game, state, view, state.record(), bots[2]):
            assert type(pickle.loads(pickle.dumps(thing))) is type(thing)
        while not state.is_over:
            state.play(bots[state.to_move].choose(state.view(state.to_move)))
        assert set(state.winners()) <= set(range(3)) and state.leaders() and state.game.id == name
        assert [result["score"] for result in state.results()] == list(state.scores())

        view = state.view(None)
        assert len(view.to_dict(recent=True)["events"]) < len(view.events)
        event = view.events_from(view.events[-1].n)[-1]
        has(event, "n move kind params key")
        has(event.to_dict(), "n move kind params")
        has(event.message.to_dict(), "key params")
        for lang in ("en", "es", "zh-Hant"):
            assert event.message.text(lang=lang, names=["A", "B", "C"], reader=0)
        record = state.record(names=["A", "B", "C"], says={1: "socks"})
        has(record, "format game rules_version players edition seed first moves setup names says")
        assert bakenight.Record.from_dict(record.to_dict()) == record
        assert bakenight.Record.from_json(record.to_json()) == record
        assert bakenight.replay(record=record, moves=3).move_count == 3
        refused(bakenight.RecordError, bakenight.replay, "{}")
        kinds = {"Game": game, "State": state, "View": view, "Event": event, "Record": record}
        for kind, thing in (kinds | {"Edition": game.edition, "Message": event.message}).items():
            assert isinstance(thing, getattr(bakenight, kind))

        paused = game.new_paused(first=0)
        while paused.to_move is None:
            paused.draw(outcome=paused.draw_outcomes()[0][0])
        edition = game.edition.changed(changes={"name": "Mine"})
        (folder / "mine.toml").write_text(edition.to_toml(), encoding="utf-8")
        for given in (edition, edition.to_dict(), folder / "mine.toml", str(folder / "mine.toml")):
            assert bakenight.load(name, 3, given).edition == edition
        has(edition.rules, " ".join(edition.to_dict()["rules"]))
        assert (edition.game, edition.name) == (name, "Mine")
        ((key, _),) = refused(bakenight.EditionError, edition.changed, {"rules.x": 1}).problems
        assert key == "rules.x"

    pie = bakenight.load("pie-splat")
    assert dict(pie.edition.cards)["snatch"] and pie.edition.pies and "+7" in pie.card_names
    setup = {"hands": [["+7", "*2"]], "draws": ["+1"], "discards": ["+2"], "bowl": 10}
    state = pie.new(1, setup=setup | {"pies": [20, 15], "stashes": [None, [10]]})
    state.play("+7")
    has(state.view(0).bowl_cards[0], "card seat op value before")
    has(state.results()[0], "pies bonus")
    assert bakenight.bot("medium-rushes") and bakenight.bot("medium-never-sets-up")

    frenemy = bakenight.load("frenemy")
    has(frenemy.edition.cakes[0], "id name type needs")
    assert len(frenemy.edition.ingredients) == len(frenemy.ingredient_names) == 5
    cakes = [cake.id for cake in frenemy.edition.cakes]
    setup = {"animals": ["fox"], "market": ["kiwi"], "cakes": cakes[:1], "next_cakes": cakes[1:2]}
    state = frenemy.new(1, setup=setup | {"piles": [["mango"]], "baked": [cakes[2:3]]})
    state.play(f"choose {cakes[0]}")
    has(state.view(0).bake, "cake baker needed gifts asked refused question")
    has(state.results()[0], "cakes cake_points pile help_points animal objective_met")
    assert all(bakenight.bot(f"medium-{s}") for s in ("always-helps", "never-helps", "never-asks"))


def environments(folder):
    import gymnasium

    from bakenight.envs import PolicyBot, encoding
    from bakenight.envs import gymnasium as one_seat
    from bakenight.envs import pettingzoo as zoo

    shared = {"players": 3, "edition": "standard", "changes": {}, "max_moves": 50}
    for name, registered in (("pie-splat", "PieSplat"), ("frenemy", "Frenemy")):
        for make in (zoo.env, zoo.raw_env, zoo.TableEnv):
            table = make(game=name, first=1, render_mode="ansi", **shared)
            table.reset(seed=1)
            observation = table.last()[0]
            assert table.agent_selection == "player_1" and table.render()
            table.step(int(observation["action_mask"].argmax()))
            has(table.unwrapped, "game encoding game_state")
        seat = one_seat.env(game=name, opponents="easy", seat=0, render_mode="ansi", **shared)
        _, info = seat.reset(seed=1)
        assert isinstance(seat, one_seat.SeatEnv) and seat.game_state.record()
        assert np.array_equal(seat.action_masks(), info["action_mask"])
        assert seat.step(int(info["action_mask"].argmin()))[4]["illegal"]
        assert gymnasium.make(f"bakenight/{registered}-v1").reset(seed=1)

        layout, view = encoding(seat.game), seat.game.new(1).view(0)
        move = PolicyBot(policy=lambda observation, mask: mask.argmax()).choose(view)
        assert layout.move(action=layout.action(move=move, seat=0), seat=0) == move
        assert (layout.observation(view).size, layout.mask(view).size) == (
            layout.size,
            layout.actions,
        )
        has(layout.parts["hand"], "shape high span")
        has(layout, "version cakes" if name == "frenemy" else "version cards pies")

    if sys.version_info < (3, 15):
        import pyspiel

        from bakenight.envs.openspiel import SpielBot

        for name in ("bakenight_pie_splat", "bakenight_frenemy"):
            spiel = pyspiel.load_game(name, {"players": 3, "edition": "standard", "max_moves": 50})
            state = spiel.new_initial_state()
            while state.is_chance_node():
                state.apply_action(state.chance_outcomes()[0][0])
            assert SpielBot(bakenight.bot("easy")).step(state) in state.legal_actions()
            assert state.view(0).hand and state.information_state_string(0)
            assert state.observation_tensor(0) and state.observation_string(0)


def commands(folder):
    def command(line, **options):
        return run(*line.split(), cwd=folder, **options)

    (folder / "my_bot.py").write_text(BOT, encoding="utf-8")
    assert bakenight.__version__ in command("--version")
    ours = "--edition junior --set pies=10,12"
    command(f"export-csv pie-splat {ours} --out cards.csv")
    command(f"import-csv pie-splat cards.csv {ours} --name Ours --encoding utf-8 --out ours.toml")
    assert "Ours" in command("check ours.toml")
    seats = "--people Ann --players 2 --bots my_bot:First --first 1 --seed 1"
    command(f"play pie-splat {seats} {ours} --lang es --save game.json", input="1\nhint\nquit\n")
    assert "Ann" in command("replay game.json")

    games = f"pie-splat {ours} --players 2 --games 8 --seed 1 --workers 1 --json"
    result = json.loads(command(f"simulate {games} --bots my_bot:First,medium"))
    has(result, "game edition players bots seed games decisions turns cut_off seconds")
    has(result, "win_share win_interval mean_score")
    result = json.loads(command(f"tournament {games} --bots easy,medium"))
    has(result, "game edition players seed games deals cut_off")
    has(result["ranking"][0], "rank bot win_share win_interval mean_score ahead_of_next")
    # These need a cluster, a saved game in the user's own folder, a network, or a font.
    for name, flag in (("play", "--continue"), ("serve", "--lan"), ("print", "--font")):
        assert flag in command(f"{name} --help")


def lab_commands(folder):
    def command(line):
        return run(*line.split(), cwd=folder)

    how = "--set pies=10,12 --players 2 --bots medium --games 40 --seed 1 --seconds-per-move 9"
    how += " --workers 1 --json"
    outs = "--out r.html --out r.csv --out r.json"
    assert json.loads(command(f"report pie-splat --edition junior {how} {outs}"))["findings"]
    assert json.loads(command(f"compare standard junior {how} --seed-b 2 --all --out c.csv"))
    search = "--vary rules.hand_size=4..5 --goal turns=1..5000 --trials 2 --name T --out t.toml"
    assert json.loads(command(f"tune pie-splat --edition junior {how} {search}"))
    paper = "--paper letter --backs --low-ink --lang es --out p.pdf"
    command(f"print pie-splat --edition junior --set pies=10 {paper}")
    for name in ("r.html", "r.csv", "r.json", "c.csv", "t.toml", "p.pdf"):
        assert (folder / name).stat().st_size
    for name in ("report", "compare", "tune"):
        assert "--scheduler" in command(f"{name} --help")


def routes(folder):
    (folder / "my_bot.py").write_text(BOT, encoding="utf-8")
    limits = (
        "body_bytes=262144 message_bytes=4096 name_length=30 say_length=40 tables=100 "
        "connections=100 connections_per_table=10 requests_per_second=1000 guesses=120 "
        "new_tables_per_hour=100 idle_seconds=600 host_away_seconds=600 stalled_seconds=60 "
        "bot_seconds=60 lab_jobs=4"
    )
    flags = [word for limit in limits.split() for word in ("--limit", limit)]
    flags += ["--bot", "mine=my_bot:First", "--lab", "everyone", "--public-url", "http://a.test"]
    with serving(folder, *flags, cwd=folder) as client:
        assert client.get("/healthz").is_success and client.get("/locales/es.json").json()
        menu = ask(client, "games")
        has(menu, "games bots paces maths reactions languages limits")
        has(menu["games"][0], "id min_players max_players editions presets options words maths")
        assert "mine" in menu["bots"] and menu["limits"]["name"] == 30
        has(ask(client, "games/pie-splat/rules?edition=junior"), "rules differences edition")
        _learning(client, _table(client, menu["reactions"][0]))
        _lab(client)


def _table(client, reaction):
    settings = {"players": 3, "first": 0, "edition": "junior", "presets": ["short"], "hints": True}
    settings |= {"options": {"rules.stale_after": 9}, "bots": "easy", "pace": "instant"}
    settings |= {"maths": "show", "maths_locked": False, "suggested_words_only": False}
    made = ask(client, "tables", {"game": "pie-splat", "name": "Ana", **settings})
    at, token = f"tables/{made['code'].lower()}", made["token"]

    def post(path, token=token, **body):
        return ask(client, f"{at}/{path}", body, token)

    assert ask(client, f"{at}/invite?base=http://a.test/").keys() >= {"link", "qr", "reachable"}
    bo = post("seats", None, name="Bo", seat=1, maths="hide", retry="0123456789abcdef")
    assert post("seats", None, name="Bo", retry="0123456789abcdef")["token"] == bo["token"]
    assert post("seats/1/name", bo["token"], name="Bob")["players"][1]["name"] == "Bob"
    assert post("seats/1/swap", **{"with": 2})["players"][2]["name"] == "Bob"
    assert post("seats/1/bot", level="mine")["players"][1]["level"] == "mine"
    assert post("seats/1/open")["players"][1]["kind"] == "open"
    assert post("leave", bo["token"])["you"] is None
    assert post("settings", bots="medium")["settings"]["bots"] == "medium"
    assert post("seats/0/maths", maths="type")["players"][0]["maths"] == "type"
    doc = post("start", drop_open=True)
    assert (
        len(doc["players"]) == 2 and ask(client, f"{at}?seat=public", token=token)["seat"] is None
    )
    has(ask(client, f"{at}/rules"), "rules differences edition")

    with connect(f"ws://127.0.0.1:{client.base_url.port}/api/{at}/live", proxy=None) as line:

        def heard(wanted):
            while not (message := json.loads(line.recv(PATIENCE))).get(wanted):
                pass
            return message[wanted]

        line.send(json.dumps({"token": token, "seat": 0}))
        assert heard("legal") == doc["legal"]
        line.send('{"ping": 1}')
        assert heard("pong") == 1
        post("reactions", reaction=reaction, seat=0)
        assert heard("reaction")["reaction"] == reaction

    has(post("hint", seat=0), "version move text reason")
    option = next(o for o in doc["options"] if o.get("needs_answer") and o["op"] == "add")
    move = {"version": doc["version"], "move": option["move"], "seat": 0}
    total = option["before"] + option["value"]
    has(checked := post("answers", **move, answer=total), "correct tries result working")
    assert checked["correct"] and post("moves", **move, answer=total, say="socks")["says"]
    stale = client.post(f"/api/{at}/moves", json=move, headers={"Authorization": f"Bearer {token}"})
    has(stale.json(), "error code params key")
    assert client.get(f"/api/{at}/record").status_code == 409
    assert post("take-back")["practice"] and post("finish")["finished_early"]
    assert post("rematch", lobby=True)["status"] == "waiting"
    made = ask(client, "tables", {"game": "frenemy", "name": "Ana", "watch": True, "start": True})
    assert made["seat"] is None
    return ask(client, f"{at}/record?round=1")


def _learning(client, record):
    lesson = ask(client, "lessons/frenemy")
    has(lesson["steps"][0], "key frame point play")
    has(lesson["frames"][0], "game status seat to_move view options words scores winners results")
    assert "junior" in ask(client, "puzzles")["grades"]
    has(ask(client, "puzzles/junior/2"), "bowl pie cards fewest played solution outcome frame")
    solved = ask(client, "puzzles/junior/2", {"moves": ["+4", "+2"]})
    has(solved["played"][0], "move op before value result")
    assert solved["outcome"] == "best"
    steps = ask(client, "reviews/steps", record)
    has(steps, "game names says over winners")
    has(steps["steps"][0], "events scores view secrets")
    has(ask(client, "reviews/analysis", record), "chances mistakes")


def _lab(client):
    assert ask(client, "lab")["status"] == "ready"
    edition = bakenight.load(
        "pie-splat", edition="junior", changes={"pies": [10]}
    ).edition.to_dict()
    checked = ask(client, "lab/check", {"edition": edition, "players": 2})
    has(checked, "problems edition cautions differences players toml csv")
    for kind in ("toml", "csv"):
        content = base64.b64encode(checked[kind].encode()).decode()
        read = ask(
            client, "lab/upload", {"name": f"a.{kind}", "content": content, "edition": edition}
        )
        assert (read["edition"]["cards"], read["notes"]) == (edition["cards"], [])
    job = ask(client, "lab/runs", {"original": edition, "edition": edition, "players": 2})
    deadline = time.monotonic() + PATIENCE
    while not job["figures"]:
        assert time.monotonic() < deadline
        time.sleep(0.1)
        job = ask(client, f"lab/runs/{job['id']}")
    has(job, "id status games planned seconds_per_move move_cap")
    has(job["figures"][0], "id label is_share is_main a b change")
    assert ask(client, f"lab/runs/{job['id']}/cancel", {})["status"] in ("cancelled", "done")
    paper = {"edition": edition, "paper": "a4", "backs": False, "low_ink": True, "lang": "en"}
    assert client.post("/api/lab/print", json=paper).content.startswith(b"%PDF")


PARTS = [engine, environments, commands, lab_commands, routes]

if __name__ == "__main__":
    for part in PARTS:
        part(Path(sys.argv[1]))
