import hashlib

import pytest

from bakenight.games import GAMES
from tests.games.playthrough import FOLDER, transcript

SHIPPED = {
    ("frenemy", "banana"): "aa0ae64d91b0",
    ("pie-splat", "wobbly"): "048d54eaa5dc",
    ("frenemy", "decisive"): "157d13b52f78",
    ("frenemy", "standard"): "416f971f80db",
    ("pie-splat", "standard"): "864e50806120",
    ("pie-splat", "junior"): "10bf80c0d715",
    ("pie-splat", "to-10"): "f4a6b71280e0",
    ("pie-splat", "to-20"): "fbf52e6122a3",
    ("pie-splat", "to-100"): "77ac7cd52d8b",
    ("pie-splat", "times-2-5-10"): "5b5b893910cf",
    ("pie-splat", "times-3-4-8"): "8942afe9ea54",
    ("pie-splat", "times-12"): "43ed0afa01d1",
    ("frenemy", "big-table"): "e4bd718d3e66",
    ("pie-splat", "big-table"): "b1e471a29ee8",
}


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.json")), ids=lambda path: path.stem)
def test_a_released_record_replays_move_for_move(path):
    golden = path.with_suffix(".txt").read_text(encoding="utf-8")
    assert transcript(path.read_text(encoding="utf-8")) == golden


@pytest.mark.parametrize(
    ("game", "name"), [(game, name) for game, kind in GAMES.items() for name in kind.shipped()]
)
def test_a_shipped_edition_never_changes(game, name):
    text = repr(GAMES[game].editions.shipped(name).to_dict())
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == SHIPPED[game, name]


@pytest.mark.parametrize("game", GAMES)
def test_a_suggested_edition_keeps_the_rules_and_can_be_dealt(game):
    shelf = GAMES[game].editions
    for name, sizes in shelf.suggested.items():
        edition = shelf.shipped(name)
        assert edition.rules == shelf.standard.rules
        assert not any(map(edition.shortage, sizes))
        assert not edition.cautions()
