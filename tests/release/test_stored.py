"""What the release stored opens whole. These tests use nothing but the public surface."""

import base64
import json
import shutil

import pytest

import bakenight
from tests.release import public
from tests.release.public import STORED, ask, lost, stored

TABLES = stored("tables.json")


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    shutil.copytree(STORED / "data", folder / "data")
    with public.serving(folder) as client:
        yield client


@pytest.mark.parametrize("name", TABLES)
def test_a_table_answers_as_it_did_and_plays_on(client, name):
    table = TABLES[name]
    path = f"tables/{table['code']}"
    for token, then in table["documents"]:
        now = ask(client, path, token=token)
        assert now["version"] >= then["version"]
        assert lost({**then, "version": now["version"]}, now) == []
    for number, record in table["records"].items():
        assert lost(record, ask(client, f"{path}/record?round={number}")) == []

    seated = [(token, doc) for token, doc in table["documents"] if token]
    host, doc = next((token, doc) for token, doc in seated if doc["you"]["host"])
    if doc["status"] != "playing":
        after = ask(
            client, f"{path}/{'start' if doc['status'] == 'waiting' else 'rematch'}", {}, host
        )
        assert (after["status"], after["round"]) == ("playing", doc["round"] + 1)
    for token, doc in seated:
        if doc["legal"]:
            plain = next(o for o in doc["options"] if not (o["refusal"] or o.get("needs_answer")))
            after = ask(
                client, f"{path}/moves", {"version": doc["version"], "move": plain["move"]}, token
            )
            assert after["view"]["move_count"] > doc["view"]["move_count"]


@pytest.mark.parametrize(
    ("name", "then"), stored("endings.json").items(), ids=lambda v: str(v)[:40]
)
def test_a_record_leads_where_it_did(name, then):
    text = (STORED / name).read_text(encoding="utf-8")
    assert lost(then, public.ending(bakenight.replay(text))) == []
    record = {key: value for key, value in json.loads(text).items() if key != "terminal"}
    assert lost(record, json.loads(bakenight.Record.from_json(text).to_json())) == []


@pytest.mark.parametrize("game", ["pie-splat", "frenemy"])
def test_a_terminal_save_resumes_with_its_people_and_bots(tmp_path, game):
    save = tmp_path / "save.json"
    shutil.copy(next(STORED.glob(f"saves/{game}-*")), save)
    then = json.loads(save.read_text(encoding="utf-8"))
    public.run("play", "--resume", save, input="1\nquit\n")
    now = json.loads(save.read_text(encoding="utf-8"))
    assert len(now["moves"]) > len(then["moves"])
    assert lost(then, {**now, "moves": now["moves"][: len(then["moves"])]}) == []


@pytest.mark.parametrize("name", stored("editions.json"))
def test_an_edition_reads_as_it_did(name):
    then = stored("editions.json")[name]
    edition = bakenight.load(then["game"], 3, STORED / "editions" / name).edition
    assert lost(then, edition.to_dict()) == []
    assert edition == bakenight.load(then["game"], 3, then).edition
    if "-shipped-" in name:
        shipped = name.removesuffix(".toml").rpartition("-")[2]
        assert edition == bakenight.load(then["game"], 3, shipped).edition


@pytest.mark.parametrize("name", stored("sheets.json"))
def test_a_sheet_reads_as_it_did(client, name):
    then = stored("sheets.json")[name]
    content = base64.b64encode((STORED / "sheets" / name).read_bytes()).decode()
    upload = {"name": name, "content": content, "edition": {"game": then["game"]}}
    now = {**ask(client, "lab/upload", upload)["edition"], "name": then["name"]}
    assert (
        bakenight.load(then["game"], 3, now).edition
        == bakenight.load(then["game"], 3, then).edition
    )


@pytest.mark.parametrize("table", stored("deals.json"))
def test_a_seed_deals_and_a_layout_encodes_as_they_did(table):
    assert lost(stored("deals.json")[table], public.seeded_game(*json.loads(table))) == []


def test_a_puzzle_whose_stars_are_kept_is_the_same_puzzle(client):
    for name, then in stored("puzzles.json").items():
        assert lost(then, ask(client, f"puzzles/{name}")) == []


def test_the_comparison_allows_an_added_field_and_nothing_else():
    then = {"a": [1, {"b": 2}]}
    assert lost(then, {"a": [1, {"b": 2, "c": 3}], "d": 4}) == []
    for now in ({}, {"a": [1]}, {"a": [1, {"b": 3}]}, {"a": [1, {"b": 2}, 3]}, {"a": None}):
        assert len(lost(then, now)) == 1
