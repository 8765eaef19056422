"""Editions that change the design: pies with points of their own, and new choice cards."""

import tomllib

import pytest

import bakenight
from tests.games.moves import play, refusal

WOBBLY = """
game = "pie-splat"
pies = [10, { target = 25, points = 40 }, 25]

[cards.wobble]
copies = 4
choices = ["+3", "−3"]
"""


def load(changes=None):
    return bakenight.load("pie-splat", 2, tomllib.loads(WOBBLY), changes)


def test_a_new_card_too_few_to_deal_joins_the_standard_deck():
    assert sum(copies for _, copies in load().edition.cards) == 84
    own_deck = load({"cards": {"+5": 9, "wobble": 3}}).edition
    assert own_deck.cards == (("+5", 9), ("wobble", 3))


def test_an_edition_comes_back_whole_from_its_file_and_from_a_record():
    game = load()
    for data in (tomllib.loads(game.edition.to_toml()), game.edition.spelt_out()):
        assert bakenight.load("pie-splat", 2, data) == game
    assert bakenight.replay(game.new(seed=1).record().to_json()).game == game


@pytest.mark.parametrize("typed", ["wobble -3", "Wobble −3", "wobble-3", "wobble - 3"])
def test_p11_a_choice_card_of_your_own_is_played_with_its_sign(typed):
    state = load().new(seed=1, setup={"hands": [["wobble"]], "bowl": 5, "pies": [25]})
    assert state.legal_moves() == ["wobble +3", "wobble -3", "skip wobble"]
    assert state.play(typed) == "wobble -3"
    assert state.view(0).bowl == 2


def test_p5_holds_for_it_and_a_wrong_choice_is_told_the_right_ones():
    state = load().new(seed=1, setup={"hands": [["wobble"]], "bowl": 2})
    assert "2 − 3 is less than 0" in refusal(state, "wobble -3")
    assert "wobble +3 / wobble -3" in refusal(state, "wobble 3")


def test_p8_p13_a_pie_is_baked_at_its_target_and_then_goes_by_its_points():
    pies = [{"target": 25, "points": 40}, 25]
    state = load().new(seed=1, setup={"hands": [["wobble"], ["snatch"]], "bowl": 22, "pies": pies})
    assert (state.view(0).pie, state.view(0).pie_points) == (25, 40)
    play(state, "wobble +3")
    assert (state.scores(), state.view(0).pie_points) == ([40, 0], 25)
    assert "no 25-point pie" in refusal(state, "snatch 0 25")
    play(state, "snatch 0 40")
    assert state.view(None).stashes == ((), (40,))


def test_the_rules_in_words_follow_the_edition():
    game = load({"cards.wobble.name": "The Wobble"})
    words = " ".join(map(str, [*game.rules_text(), *game.differences()]))
    assert "The Wobble: you choose one of +3 / −3." in words
    assert "Points for the pie at 25: 40." in words


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"cards.jiggle": 4}, "no card called"),
        ({"cards.wobble.choices": ["+3"]}, "two or three"),
        ({"cards.wobble.choices": ["+1", "+2", "+3", "+4"]}, "over the limit of 3"),
        ({"cards.wobble.choices": [3, -3]}, "a sign and a number"),
        ({"cards.wobble.choices": ["+3", "+ 3"]}, "listed twice"),
        ({"cards.wobble.choices": ["+3", "/0"]}, "divided by 0"),
        ({"cards.add.choices": ["+3", "+4"]}, "standard card cannot be changed"),
        ({"cards.skip": {"copies": 1, "choices": ["+3", "+4"]}}, "would misread"),
        ({"pies": [{"points": 4}]}, "target: is missing"),
        ({"pies": [10], "cards": {"wobble": 20}}, "never reach a total of 10"),
    ],
)
def test_what_cannot_work_is_explained(changes, words):
    with pytest.raises(bakenight.EditionError, match=words):
        load(changes)
