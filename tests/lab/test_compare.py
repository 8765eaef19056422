import json
from pathlib import Path

import pytest

SMALL = ("--games", "200", "--workers", "1")


def by_name(ran):
    found = json.loads(ran.out)["differences"]
    return {".".join(filter(None, (d["measure"], d["item"]))): d for d in found}


def test_without_snatch_no_snatch_decides_a_game(cli):
    found = by_name(cli("compare", "pie-splat", "--set", "cards.snatch=0", *SMALL, "--json"))
    decides = found["snatch_decides"]
    assert (decides["verdict"], decides["b"]["value"]) == ("lower", 0)
    assert decides["low"] < decides["difference"] == -decides["a"]["value"] < decides["high"] < 0
    assert found["cut_off"]["verdict"] == "no detectable difference"
    assert "card_played.snatch" not in found


def test_a_change_that_cannot_matter_gives_the_very_same_games(cli):
    ran = cli("compare", "pie-splat", "--set", "name=Twin", *SMALL, "--json", "--out", "c.csv")
    assert {d["difference"] for d in by_name(ran).values()} == {0}
    assert Path("c.csv").read_bytes().count(b"no detectable difference") > 100
    text = cli("compare", "pie-splat", "--set", "name=Twin", *SMALL).out
    assert "There is no detectable difference in any of" in text


def test_another_seed_for_b_gives_other_games(cli):
    found = by_name(cli("compare", "frenemy", "--seed-b", "2", *SMALL, "--json"))
    assert found["turns"]["difference"] != 0


@pytest.mark.parametrize(
    "words",
    [
        ("standard", "junior"),
        ("pie-splat", "junior"),
        ("Pie Splat", "standard", "junior"),
        ("mine.toml", "junior"),
    ],
)
def test_editions_are_named_by_game_by_name_or_by_file(cli, words):
    Path("mine.toml").write_text('game = "pie-splat"\nname = "Standard"\n')
    ran = cli("compare", *words, "--games", "4", "--workers", "1")
    assert ran.out.startswith("A: Standard\nB: Junior\n")
    assert "too few games" in ran.out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("frenemy",), "Name a second edition"),
        (("frenemy", "pie-splat"), "different games"),
        (("standard", "--set", "name=x"), "Name the game first"),
        (("standard", "junoir"), 'Did you mean "junior"?'),
        (("frenemy", "lost.toml"), "there is no such file"),
    ],
)
def test_a_comparison_that_makes_no_sense_says_why(cli, words, cause):
    ran = cli("compare", *words)
    assert ran.code == 2
    assert cause in ran.err
