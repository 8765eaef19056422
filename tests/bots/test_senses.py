"""What a trained policy is told, by the place of each number."""

import pytest

import bakenight
from bakenight.core.limits import MAX_TABLE_SENSES
from bakenight.parts.senses import ONE
from bakenight.parts.tactics import Tactics

PIE, FRENEMY = bakenight.load("pie-splat", 2), bakenight.load("frenemy", 3)
HAND_BAKES = slice(48, 50)
REST_BAKES = slice(MAX_TABLE_SENSES + 43, MAX_TABLE_SENSES + 45)
RIVALS_WHO_ASK, NOBODY_GIVES = 51, 55


def sensed(state, move):
    senses = state.game.part(Tactics).senses()
    senses.catch_up(state.view(state.to_move).history)
    return senses.numbers(state.position, state.game.engine.codes[move])


def holding(*hand):
    return PIE.new(1, setup={"hands": [list(hand)], "pies": [20, 10]})


@pytest.mark.parametrize(
    ("hand", "by_one", "by_two"),
    [
        (["snatch", "rewind"], False, False),
        (["*3"], False, False),
        (["+10"], True, False),
        (["+10", "+10"], True, True),
        (["*3", "+2"], True, True),
    ],
)
def test_it_senses_whether_one_card_or_two_could_ever_make_the_pie(hand, by_one, by_two):
    numbers = sensed(holding(*hand), f"skip {hand[0]}")
    assert [number > 0 for number in numbers[HAND_BAKES]] == [by_one, by_two]


@pytest.mark.parametrize("spent", range(5))
def test_what_is_left_after_a_card_is_sensed_as_that_smaller_hand_is(spent):
    hand = ["+10", "*2", "+10", "subtract", "/2"]
    rest = hand[:spent] + hand[spent + 1 :]
    after = sensed(holding(*hand), f"skip {hand[spent]}")[REST_BAKES]
    assert after == sensed(holding(*rest), f"skip {rest[0]}")[HAND_BAKES]
    assert min(after) > 0


def test_it_senses_whether_anyone_at_the_table_asks_or_gives():
    def habits(*moves):
        state = FRENEMY.new(1, first=1, setup={"hands": [[], [], ["kiwi"]], "cakes": ["kiwi-tart"]})
        for move in moves:
            state.play(move)
        while state.to_move != 0:
            state.play(next(move for move in state.legal_moves() if move.startswith("take")))
        numbers = sensed(state, state.legal_moves()[0])
        return numbers[RIVALS_WHO_ASK], numbers[NOBODY_GIVES]

    assert habits() == (0, ONE)
    assert habits("choose kiwi-tart", "ask 2 kiwi", "no", "abandon") == (ONE // 2, ONE)
    assert habits("choose kiwi-tart", "ask 2 kiwi", "give 1", "abandon") == (ONE // 2, 0)
