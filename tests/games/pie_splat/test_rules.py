import pytest

import bakenight
from tests.games.moves import play, refusal


def table(*hands, players=None, first=0, changes=None, seed=1, **setup):
    game = bakenight.load("pie-splat", players or max(len(hands), 2), changes=changes)
    hands = [None if hand is None else hand.replace(",", " ").split() for hand in hands]
    return game.new(seed=seed, first=first, setup={"hands": hands, **setup})


def kinds(state):
    return [event.kind for event in state.view(None).events]


def skip(state):
    state.play(f"skip {state.view(state.to_move).hand[0]}")


def tie(changes=None):
    """Seats 0 and 2 finish level, and seat 2 has the last move."""
    state = table(
        None, None, "+10", None, first=2, changes=changes, bowl=10, pies=[20], stashes=[[20], [15]]
    )
    state.play("+10")
    return state


def test_p1_only_the_top_pie_is_seen_and_only_it_can_be_baked():
    state = table("+10", None, pies=[20, 10])
    view = play(state, "+10")
    assert (view.pie, view.bowl, view.stashes) == (20, 10, ((), ()))
    game = bakenight.load("pie-splat")
    assert {game.new(seed).view(None).pie for seed in range(60)} == {10, 15, 20, 25, 30}


@pytest.mark.parametrize("players", range(2, 7))
def test_p2_each_player_gets_five_of_the_eighty_cards_and_the_bowl_is_empty(players):
    view = bakenight.load("pie-splat", players).new(seed=1).view(0)
    assert (view.hand_sizes, view.deck_size, view.bowl) == ((5,) * players, 80 - 5 * players, 0)


def test_p3_the_chosen_seat_starts_and_play_goes_round():
    state = bakenight.load("pie-splat", 3).new(seed=1, first=2)
    assert state.to_move == 2
    skip(state)
    assert state.to_move == 0


@pytest.mark.parametrize(
    ("card", "typed", "total"),
    [("+7", "+ 7", 17), ("-5", "−5", 5), ("*2", "×2", 20), ("*2", "X 2", 20), ("/2", "÷2", 5)],
)
def test_p4_a_number_card_changes_the_total_however_it_is_typed(card, typed, total):
    state = table(card, None, bowl=10, pies=[30])
    assert state.play(typed) == card
    assert state.view(None).bowl == total
    assert [mixed.card for mixed in state.view(None).bowl_cards] == [card]


def test_p5_no_total_is_negative_fractional_or_over_the_limit():
    assert "3 − 5 is less than 0" in refusal(table("-5", None, bowl=3), "-5")
    assert refusal(table("/5", None, bowl=24), "/5") == "24 ÷ 5 isn't a whole number. No half eggs!"
    assert "51 × 2 is over 100" in refusal(table("*2", None, bowl=51), "*2")
    assert "over 40" in refusal(table("+2", None, bowl=39, changes={"rules.bowl_limit": 40}), "+2")


@pytest.mark.parametrize(("bowl", "card", "total"), [(5, "-5", 0), (50, "*2", 100), (0, "*2", 0)])
def test_p5_zero_the_limit_and_no_change_are_all_fine(bowl, card, total):
    assert play(table(card, None, bowl=bowl), card).bowl == total


def test_p6_a_word_goes_with_adding_and_subtracting_and_is_no_part_of_the_move():
    state = table("+7", None)
    takes = [state.game.engine.takes_word(move) for move in ("+7", "subtract 2", "*2", "skip +7")]
    assert takes == [True, True, False, False]
    state.play("+7")
    record = state.record(says={1: "socks"})
    assert (record.moves, record.says) == (("+7",), {"1": "socks"})


def test_p7_any_card_can_be_skipped_and_with_nothing_to_play_one_must_be():
    state = table("-5 rewind snatch", None)
    assert state.legal_moves() == ["skip -5", "skip snatch", "skip rewind"]
    view = play(state, "skip snatch")
    assert (view.bowl, view.to_move, view.to_dict()["discard_size"]) == (0, 1, 1)


def test_p8_matching_the_pie_bakes_it_and_clears_the_bowl():
    view = play(table("+10", "+5", pies=[15, 30]), "+10", "+5")
    assert (view.stashes, view.bowl, view.bowl_cards, view.pie) == (((), (15,)), 0, (), 30)
    assert sum(view.discards) == 2


def test_p9_you_draw_up_to_five_at_the_end_of_your_own_turn():
    state = table("double +1 +2 +3 +4", "+5", pies=[30], draws=["-1", "-2", "-3"])
    assert play(state, "double", "+1").hand_sizes == (3, 1)
    assert play(state, "+2").hand_sizes == (5, 1)
    assert state.view(0).hand == ("+3", "+4", "-1", "-2", "-3")


def test_p9_a_player_holding_five_or_more_draws_nothing():
    state = table("+1 +2 +3 +4 +5", "rewind", pies=[30])
    before = play(state, "+1", "rewind").deck_size
    assert state.view(None).hand_sizes[0] == 6
    view = play(state, "+1")
    assert (view.hand_sizes[0], view.deck_size) == (5, before)


def small(cards, hand_size):
    return {"cards": cards, "pies": [30], "rules.hand_size": hand_size}


def test_p10_an_empty_pile_is_made_again_from_the_discards():
    state = table("+1 +2", "+1 +1", changes=small({"+1": 3, "+2": 1}, 2))
    view = play(state, "skip +2")
    assert (state.view(0).hand, sum(view.discards)) == (("+1", "+2"), 0)
    assert "reshuffle" in kinds(state)


def test_p10_without_discards_the_bowl_gives_up_all_but_its_top_card():
    state = table("+1 +1", "+2 +1", changes=small({"+1": 3, "+2": 1}, 2))
    assert play(state, "+1").hand_sizes == (1, 2)
    view = play(state, "+2")
    assert (view.bowl, [mixed.card for mixed in view.bowl_cards]) == (3, ["+2"])
    assert state.view(1).hand == ("+1", "+1")


def test_p10_a_seat_with_no_cards_is_passed_over():
    state = table("+1", "+1", changes=small({"+1": 2}, 1))
    view = play(state, "+1", "+1")
    assert (view.hand_sizes, view.to_move) == ((0, 1), 1)
    assert "passed" in kinds(state)


@pytest.mark.parametrize(
    ("card", "totals"),
    [
        ("add", {1: 21, 2: 22, 5: 25}),
        ("subtract", {1: 19, 2: 18, 5: 15}),
        ("multiply", {2: 40, 4: 80, 0: 0}),
        ("divide", {2: 10, 4: 5, 5: 4}),
    ],
)
def test_p11_a_choice_card_takes_one_of_its_three_values(card, totals):
    state = table(card, None, bowl=20, pies=[30])
    assert {value: play(state.copy(), f"{card} {value}").bowl for value in totals} == totals
    assert "you choose" in refusal(state, f"{card} 3")


def test_p11_a_choice_card_obeys_the_limits_and_can_bake():
    state = table("divide", None, bowl=50, pies=[25, 10])
    assert state.legal_moves() == ["divide 2", "divide 5", "skip divide"]
    assert play(state, "divide 2").stashes[0] == (25,)


@pytest.mark.parametrize(("card", "move"), [("multiply", "multiply 0"), ("*0", "*0")])
def test_p12_times_zero_ruins_the_mix_and_leaves_nothing_to_rewind(card, move):
    state = table("+7", card, "rewind", pies=[20], changes={"cards.*0": 1})
    view = play(state, "+7", move)
    assert (view.bowl, view.bowl_cards, view.pie, sum(view.discards)) == (0, (), 20, 2)
    assert "no card in the bowl" in refusal(state, "rewind")


def test_p13_snatch_takes_the_pie_that_the_thief_picks():
    state = table("snatch", None, None, bowl=7, stashes=[[10], [20, 20], [15, 25]])
    snatches = [move for move in state.legal_moves() if move.startswith("snatch")]
    assert snatches == ["snatch 1 20", "snatch 2 15", "snatch 2 25"]
    assert "yourself" in refusal(state, "snatch 0 10")
    assert "no 25-point pie" in refusal(state, "snatch 1 25")
    view = play(state, "snatch 2 25")
    assert (view.stashes, view.bowl, sum(view.discards)) == (((10, 25), (20, 20), (15,)), 7, 1)


def test_p14_rewind_returns_the_card_to_whoever_played_it():
    state = table("+7 +1 +1 +1 +2", "+3", "rewind", pies=[30])
    view = play(state, "+7", "skip +3", "rewind")
    assert (view.bowl, view.hand_sizes[0], view.known[0]) == (0, 6, ("+7",))
    assert "+7" in state.view(0).hand


def test_p14_rewinds_undo_a_double_mix_one_card_at_a_time():
    state = table("double +7 multiply rewind", "rewind", pies=[30])
    assert play(state, "double", "+7", "multiply 4", "rewind").bowl == 7
    assert play(state, "rewind").bowl == 0
    assert {"+7", "multiply"} <= set(state.view(0).hand)


def test_p14_a_baked_pie_cannot_be_rewound():
    state = table("+10", "rewind", pies=[10, 20])
    state.play("+10")
    assert "no card in the bowl" in refusal(state, "rewind")


def test_p15_double_mix_is_two_compulsory_mixes_by_the_same_seat():
    state = table("double multiply +3 rewind", None, bowl=9, pies=[30])
    view = play(state, "double", "multiply 0")
    assert (view.to_move, view.double, state.legal_moves()) == (0, 1, ["+3"])
    assert "Finish your Double Mix" in refusal(state, "skip rewind")
    view = play(state, "+3")
    assert (view.to_move, view.double, view.bowl) == (1, 0, 3)


def test_p15_a_first_mix_that_bakes_ends_the_turn():
    view = play(table("double +10", None, pies=[10, 20]), "double", "+10")
    assert (view.stashes[0], view.to_move, view.double) == ((10,), 1, 0)


def test_p15_the_first_mix_must_leave_a_legal_second():
    assert "needs two cards" in refusal(table("double +1 -5", None, pies=[30]), "double")
    state = table("double -2 /2", None, bowl=2, pies=[30])
    state.play("double")
    assert state.legal_moves() == ["-2"]
    assert "none of your others would fit" in refusal(state, "/2")


def test_p15_two_copies_of_one_card_make_a_pair():
    assert "double" in table("double +1 +1", None).legal_moves()
    assert "double" not in table("double +1", None).legal_moves()


def test_p16_the_game_ends_at_once_with_the_last_pie():
    state = table("+10", "snatch", pies=[10], stashes=[[20], [25]])
    view = play(state, "+10")
    assert (state.is_over, state.scores(), state.winners()) == (True, [30, 25], [0])
    assert (view.hand_sizes[0], state.to_move, state.legal_moves()) == (0, None, [])


def test_p17_tied_leaders_start_afresh_after_the_last_mover():
    view = tie().view(None)
    assert (view.bake_off, view.hand_sizes, view.deck_size) == ((0, 2), (5, 0, 5, 0), 70)
    assert (view.pie, view.bowl, view.to_move) == (7, 0, 0)


def test_p17_only_the_tied_play_and_the_first_to_seven_wins_seven_points():
    state, bot = tie(), bakenight.bot("medium", seed=1)
    while not state.is_over:
        last = state.to_move
        assert last in (0, 2)
        state.play(bot.choose(state.view(last)))
    assert (state.winners(), state.scores()[last]) == ([last], 27)
    assert state.view(None).stashes[last] == (20,)


def test_p17_snatch_can_only_be_skipped_in_the_bake_off():
    state = tie({"cards": {"+10": 1, "+1": 1, "snatch": 40}})
    assert "No snatching" in refusal(state, "snatch 1 15")
    assert "skip snatch" in state.legal_moves()


def test_p17_the_bake_off_follows_the_editions_target_even_for_no_points():
    state = tie({"cards": {"+10": 40}, "pies": [20, 20, 15, 10], "cards.+5": 1} | BAKE_OFF_TO_TEN)
    state.play("+10")
    assert (state.scores(), state.winners()) == ([20, 15, 20, 0], [0])


BAKE_OFF_TO_TEN = {"rules.bake_off_target": 10, "rules.bake_off_points": 0}


def test_p18_a_pie_goes_stale_at_the_end_of_its_sixtieth_turn():
    state = table("+7", None, pies=[30, 10])
    state.play("+7")
    for _ in range(58):
        skip(state)
    assert (state.view(None).pie, state.view(None).bowl) == (30, 7)
    skip(state)
    view = state.view(None)
    assert (view.pie, view.bowl, view.scores, view.pie_turns) == (10, 0, (0, 0), 0)
    assert kinds(state)[-4:] == ["stale", "pie", "draw", "turn"]


def test_p18_a_stale_bake_off_is_a_shared_win():
    state = tie({"rules.stale_after": 2})
    skip(state)
    skip(state)
    assert (state.winners(), state.scores()) == ([0, 2], [20, 15, 20, 0])


def test_p18_can_be_switched_off():
    state = table(None, None, pies=[30, 10], changes={"rules.stale_after": 0})
    for _ in range(200):
        skip(state)
    assert state.view(None).pie == 30


def test_p19_hands_and_the_order_of_the_piles_are_secret_but_skips_are_not():
    one = table("+1 +2", "+3 +4", pies=[20, 10, 30], draws=["+5"] * 4)
    other = table("+1 +9", "+3 +4", pies=[20, 30, 10], draws=["+6", "+7", "+8", "+9"])
    assert play(one, "skip +1") == play(other, "skip +1")
    assert one.view(1) == other.view(1)
    assert one.view(None).hand == ()
    assert [e.params["card"] for e in one.view(1).events if e.kind == "skip"] == ["+1"]


def test_the_books_example_round():
    state = table("+10", "*2", "+7", "+3", pies=[20, 10, 30])
    assert play(state, "+10", "*2", "+7", "+3").stashes == ((), (20,), (), (10,))


def test_the_books_example_of_a_hand_worth_skipping():
    hand = ["+10", "+7", "-10", "/5", "-8"]
    state = table(" ".join(hand), None, bowl=24, pies=[25])
    assert set(state.legal_moves()) == {"+10", "+7", "-10", "-8", *(f"skip {c}" for c in hand)}


def test_the_books_example_that_points_win_and_not_the_number_of_pies():
    changes = {"pies": [10, 10, 15, 20, 25]}
    state = table("+10", None, changes=changes, pies=[10], stashes=[[10, 15], [20, 25]])
    state.play("+10")
    assert (state.scores(), state.winners()) == ([35, 45], [1])


def test_junior_only_adds_and_takes_away_up_to_twenty():
    edition = bakenight.load("pie-splat", edition="junior").edition.to_dict()
    assert edition["rules"]["bowl_limit"] == 20 >= max(edition["pies"])
    others = {card for card in edition["cards"] if card[0] not in "+-"}
    assert others == {"add", "subtract", "rewind", "double"}


def test_a_sample_never_puts_in_the_pile_a_card_that_the_reshuffle_left_out():
    changes = small({"+1": 2, "+2": 2, "-9": 2}, 2)
    state = table("+1 +1", "-9 -9", changes=changes, discards=["+2", "+2"])
    state.play("skip +1")
    view = state.view(0)
    assert {state.game.sample(view, seed).view(1).hand for seed in range(20)} == {("-9", "-9")}


def test_a_sample_keeps_a_rewound_card_in_its_owners_hand():
    state = table("/5", "rewind", pies=[30])
    view = play(state, "/5", "rewind")
    assert all("/5" in state.game.sample(view, seed).view(0).hand for seed in range(20))
