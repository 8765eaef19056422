import pytest

from bakenight import IllegalMove
from bakenight.games.pie_splat.learn.puzzles import GRADES, Puzzle, attempt, puzzle

LONG_WAY_ROUND = Puzzle(
    puzzle("easy", "1").game, 4, 10, ("+1", "+2", "+3", "+5", "-9"), ("+1", "+5")
)


def bakes_within(state, plays):
    """Every line of play on the engine itself, with none of the solver's short cuts."""
    if state.is_over or not plays:
        return state.is_over
    for move in state.legal_moves():
        after = state.copy()
        after.play(move)
        if bakes_within(after, plays - 1):
            return True
    return False


@pytest.mark.parametrize(
    ("grade", "plays"), [("junior", 2), ("easy", 2), ("medium", 3), ("hard", 4)]
)
def test_the_solution_bakes_the_pie_and_the_engine_finds_nothing_shorter(grade, plays):
    for number in range(1, 16):
        asked = puzzle(grade, str(number))
        assert len(asked.solution) == plays
        assert attempt(asked, asked.solution).outcome == "best"
        assert bakes_within(asked.begin(), plays)
        assert not bakes_within(asked.begin(), plays - 1)


def test_junior_only_adds_and_takes_away_up_to_twenty():
    for number in range(1, 100):
        asked = puzzle("junior", str(number))
        assert {card[0] for card in asked.cards} <= {"+", "-"}
        assert asked.pie <= asked.begin().game.edition.rules.bowl_limit == 20


@pytest.mark.parametrize("grade", GRADES)
def test_a_month_of_daily_puzzles_has_no_repeat(grade):
    assert len({puzzle(grade, f"2027-01-{day:02}") for day in range(1, 32)}) == 31


@pytest.mark.parametrize(
    ("grade", "name", "bowl", "pie", "cards"),
    [
        ("junior", "2", 5, 11, "+2 +4 +5 -4"),
        ("easy", "2026-12-25", 13, 27, "+3 +4 +5 +6 +8"),
        ("medium", "4", 7, 32, "+7 +10 -10 *3 /2"),
        ("hard", "3", 5, 46, "+3 +4 +5 +10 *2 subtract"),
    ],
)
def test_a_shared_puzzle_is_the_same_on_every_machine(grade, name, bowl, pie, cards):
    assert puzzle(grade, name)[1:4] == (bowl, pie, tuple(cards.split()))


def test_the_solver_keeps_the_turn_and_draws_nothing():
    state, cards_left, outcome = attempt(LONG_WAY_ROUND, ["+1", "+2"])
    assert (outcome, state.to_move) == ("playing", 0)
    assert state.view(0).hand == cards_left == ("+3", "+5", "-9")


def test_a_longer_way_still_bakes_the_pie():
    assert attempt(LONG_WAY_ROUND, ["+1", "+2", "+3"]).outcome == "baked"


def test_a_try_is_stuck_when_no_card_fits_or_none_is_left():
    tight = Puzzle(puzzle("junior", "1").game, 4, 10, ("+1", "+5", "-2", "-5"), ("+1", "+5"))
    assert attempt(tight, ["+5", "-5", "-2", "+1"]).outcome == "stuck"
    halves = Puzzle(puzzle("easy", "1").game, 4, 10, ("+1", "+5", "/2"), ("+1", "+5"))
    assert attempt(halves, ["/2", "+1"]).outcome == "playing"
    assert attempt(halves._replace(cards=("+1", "/2")), ["+1"]).outcome == "stuck"


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        (["-9"], "less than 0"),
        (["+10"], "don't have"),
        (["skip +1"], "every card goes in the bowl"),
        (["+1", "+5", "+2"], "over"),
        (["+2", "+3", "+5", "+1", "-9", "+4"], "have been played"),
    ],
)
def test_a_refused_play_says_why(moves, why):
    with pytest.raises(IllegalMove, match=why):
        attempt(LONG_WAY_ROUND, moves)
