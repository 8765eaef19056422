import json

import pytest

import bakenight
from tests.games.moves import play, refusal

NAMES = {"s": "strawberry", "b": "blueberry", "k": "kiwi", "m": "mango", "c": "chocolate"}
CAKES = ["kiwi-tart", "mango-mousse", "strawberry-roll"]
OTHER_CAKES = [c for c in bakenight.load("frenemy").edition.to_dict()["cakes"] if c not in CAKES]
TART = "kkkkmmc"


def cards(letters):
    return [NAMES[letter] for letter in letters]


def table(*hands, market="sbkmc", piles=(), changes=None, **setup):
    """Hands, the market and score piles are spelt with each ingredient's first letter."""
    hands = [*hands, *[""] * (3 - len(hands))]
    setup = {
        "hands": [cards(hand) for hand in hands],
        "piles": [cards(pile) for pile in piles],
        "market": cards(market),
        "cakes": CAKES,
        "animals": ["otter", "cat", "rabbit"],
    } | setup
    return bakenight.load("frenemy", len(hands), changes=changes).new(seed=1, setup=setup)


def all_but(letters):
    return [name for letter, name in NAMES.items() for _ in range(14 - letters.count(letter))]


def test_f1_the_standard_game_has_seventy_ingredients_and_ten_cakes_of_seven():
    edition = bakenight.load("frenemy").edition.to_dict()
    assert edition["ingredients"] == dict.fromkeys(NAMES.values(), 14)
    recipes = [cake["needs"] for cake in edition["cakes"].values()]
    assert [sum(recipe.values()) for recipe in recipes] == [7] * 10
    assert [sum(recipe.get(name, 0) for recipe in recipes) for name in NAMES.values()] == [14] * 5


@pytest.mark.parametrize("players", range(3, 7))
def test_f2_the_deal(players):
    state = bakenight.load("frenemy", players).new(seed=1)
    view = state.view(None)
    assert (len(view.cakes), len(view.market), view.hand_sizes) == (3, 5, (2,) * players)
    assert view.deck_size == 70 - 5 - 2 * players
    assert len({state.view(seat).animal for seat in range(players)} - {None}) == players


def test_f2_the_starting_hand_follows_the_edition():
    game = bakenight.load("frenemy", 3, changes={"rules.starting_hand": 4})
    assert game.new(seed=1).view(None).hand_sizes == (4, 4, 4)


def test_f3_the_chosen_seat_starts_and_play_goes_round():
    state = bakenight.load("frenemy", 3).new(seed=1, first=2)
    assert state.to_move == 2
    assert play(state, state.legal_moves()[0]).to_move == 0


def test_f4_take_moves_a_market_card_to_your_hand():
    state = table("", market="kkmmm")
    assert "no chocolate in the market" in refusal(state, "take chocolate")
    assert play(state, "take kiwi").to_move == 1
    assert state.view(0).hand == ("kiwi",)


def test_f5_two_may_be_taken_only_from_four_of_a_kind():
    assert "four or more" in refusal(table("", market="kkkmm"), "take 2 kiwi")
    state = table("", market="kkkkm")
    assert state.legal_moves()[:3] == ["take kiwi", "take mango", "take 2 kiwi"]
    assert play(state, "Take 2 Kiwis").hand_sizes[0] == 2


def test_f6_the_market_is_refilled_while_the_deck_lasts_and_never_from_discards():
    state = table("", market="kkkkm", draws=["chocolate"], discards=all_but("kkkkmc"))
    view = play(state, "take 2 kiwi")
    assert (view.market, view.deck_size) == (tuple(cards("kkmc")), 0)
    assert len(play(state, "take mango").market) == 3


def test_f7_any_face_up_cake_may_be_chosen_and_that_uses_the_turn():
    state = table("")
    assert "isn't on the table" in refusal(state, "choose kiwi-pavlova")
    state.play("choose Kiwi Tart")
    assert "picked a cake" in refusal(state, "take kiwi")
    assert play(state, "abandon").to_move == 1


def test_f8_you_ask_only_for_what_the_cake_still_needs_even_if_you_hold_it():
    state = table(TART, "c")
    state.play("choose kiwi-tart")
    assert "yourself" in refusal(state, "ask 0 kiwi")
    assert "doesn't need any more strawberries" in refusal(state, "ask 1 strawberry")
    play(state, "ask 1 chocolate", "give 1")
    assert "doesn't need any more chocolate" in refusal(state, "ask 2 chocolate")


def test_f9_two_players_at_most_are_asked_and_a_no_counts():
    state = table("", "kk", "", "k")
    play(state, "choose kiwi-tart", "ask 1 kiwi", "give 1", "ask 2 kiwi", "no")
    assert "only 2 different players" in refusal(state, "ask 3 kiwi")
    assert play(state, "ask 1 kiwi").to_move == 1


@pytest.mark.parametrize(("helpers", "askable"), [(0, set()), (1, {"1"}), (3, {"1", "2", "3"})])
def test_f9_the_number_of_helpers_follows_the_edition(helpers, askable):
    state = table("", "k", "", "", changes={"rules.max_helpers": helpers})
    play(state, "choose kiwi-tart", *(["ask 1 kiwi", "give 1"] if helpers else []))
    assert {move.split()[1] for move in state.legal_moves() if move.startswith("ask")} == askable


def test_f10_a_helper_gives_up_to_what_they_hold_and_what_is_needed():
    state = table("", "kkmmm")
    play(state, "choose kiwi-tart", "ask 1 kiwi")
    assert (state.to_move, state.legal_moves()) == (1, ["no", "give 1", "give 2"])
    assert "only 2 kiwis" in refusal(state, "give 3")
    assert "at least 1" in refusal(state, "give 0")
    assert "Answer the question" in refusal(state, "bake")
    play(state, "give 1", "ask 1 mango")
    assert "only 2 more mangoes" in refusal(state, "give 3")


def test_f10_a_no_from_an_empty_hand_looks_like_any_other():
    empty, unwilling = table("", "ss"), table("", "kk")
    for moves in (["choose kiwi-tart", "ask 1 kiwi"], ["no"]):
        assert play(empty, *moves) == play(unwilling, *moves)
        assert empty.view(0) == unwilling.view(0)


def test_f11_a_no_is_final_but_earlier_gifts_stay_on_the_cake():
    state = table("", "km")
    view = play(state, "choose kiwi-tart", "ask 1 kiwi", "give 1", "ask 1 mango", "no")
    assert "said no" in refusal(state, "ask 1 kiwi")
    assert view.to_dict()["bake"]["gifts"] == [{"seat": 1, "ingredient": "kiwi", "count": 1}]
    assert view.to_dict()["bake"]["needed"] == {"kiwi": 3, "mango": 2, "chocolate": 1}


def test_f12_baking_discards_your_cards_and_scores_the_helpers():
    state = table("kmmcs", "kkk")
    state.play("choose kiwi-tart")
    assert "3 more kiwis" in refusal(state, "bake")
    view = play(state, "ask 1 kiwi", "give 3", "bake")
    assert (state.view(0).hand, sum(view.discards)) == (("strawberry",), 4)
    assert [(r["cakes"], r["pile"]) for r in state.results()[:2]] == [
        (["kiwi-tart"], {}),
        ([], {"kiwi": 3}),
    ]


def test_f12_helpers_may_supply_the_whole_cake():
    state = table("", TART)
    asks = ["ask 1 kiwi", "give 4", "ask 1 mango", "give 2", "ask 1 chocolate", "give 1"]
    assert play(state, "choose kiwi-tart", *asks, "bake").baked[0] == ("kiwi-tart",)


def test_f13_abandoning_returns_every_gift_even_when_you_could_bake():
    state = table(TART, "kk")
    view = play(state, "choose kiwi-tart", "ask 1 kiwi", "give 2", "abandon")
    assert (view.hand_sizes, view.bake, view.to_move, view.cakes) == ((7, 2, 0), None, 1, (*CAKES,))
    assert all(state.game.sample(view, seed).view(1).hand == ("kiwi",) * 2 for seed in range(9))


def test_f14_a_baked_cake_is_replaced():
    view = play(table(TART, next_cakes=["kiwi-pavlova"]), "choose kiwi-tart", "bake")
    assert (view.cakes, view.cakes_left) == (("kiwi-pavlova", *CAKES[1:]), 6)


FLOP = ["choose mango-mousse", "abandon"]


def test_f15_after_two_rounds_of_abandoned_bakes_the_next_player_must_collect():
    state = table("")
    assert not play(state, *FLOP * 5).must_collect
    play(state, *FLOP)
    assert "Take an ingredient" in refusal(state, "choose kiwi-tart")
    assert not play(state, "take kiwi", *FLOP * 5).must_collect


def test_f15_a_baked_cake_resets_the_count_and_zero_switches_it_off():
    state = table("", "", TART)
    assert not play(state, *FLOP * 5, "choose kiwi-tart", "bake", *FLOP * 5).must_collect
    assert not play(table("", changes={"rules.stall_rounds": 0}), *FLOP * 40).must_collect


def test_f16_the_game_ends_when_the_market_is_empty():
    state = table("", market="km", discards=all_but("km"))
    assert not play(state, "take kiwi").is_over
    assert play(state, "take mango").is_over


def test_f16_the_game_ends_at_the_eighth_cake():
    seventh = table(TART, baked=[[], OTHER_CAKES[:6]])
    assert not play(seventh, "choose kiwi-tart", "bake").is_over
    eighth = table(TART, baked=[[], OTHER_CAKES])
    assert play(eighth, "choose kiwi-tart", "bake").is_over


def test_f17_cakes_help_and_the_objective_score_and_the_hand_does_not():
    setup = {"piles": ["kkm", "k"], "baked": [OTHER_CAKES[:2]]}
    assert table("sss", "bb", **setup).scores() == [2 * 5 + 3 + 3, 1, 0]
    points = {"rules.cake_points": 7, "rules.help_points": 2, "rules.objective_points": 10}
    assert table("sss", "bb", changes=points, **setup).scores() == [2 * 7 + 3 * 2 + 10, 2, 0]


def meets(animal, **setup):
    return table("", animals=[animal], **setup).results()[0]["objective_met"]


@pytest.mark.parametrize(
    ("animal", "loves"),
    [("shiba", "k"), ("cat", "b"), ("rabbit", "s"), ("capybara", "m"), ("tanuki", "c")],
)
def test_f18_five_animals_want_the_most_of_their_favourite(animal, loves):
    others = "sbkmc".replace(loves, "")
    assert meets(animal, piles=[loves * 2, loves + others * 3])
    assert not meets(animal, piles=[loves * 2 + others, "", loves * 2])
    assert not meets(animal)


def test_f18_the_otter_wants_the_most_cards_and_the_fox_the_fewest_cakes():
    assert meets("otter", piles=["skm", "cc"])
    assert not meets("otter", piles=["sk", "cc"])
    assert meets("fox", baked=[[], OTHER_CAKES[:1], OTHER_CAKES[1:2]])
    assert not meets("fox", baked=[[], OTHER_CAKES[:1], []])


def test_f19_a_cakes_type_counts_only_by_choice_and_only_for_favourites():
    setup = {"piles": ["k", "k"], "baked": [["kiwi-pavlova"]]}
    counts = {"rules.cake_type_counts": True}
    assert not meets("shiba", **setup)
    assert meets("shiba", changes=counts, **setup)
    assert not meets("otter", changes=counts, **setup)
    assert table("", animals=["shiba"], changes=counts, **setup).scores()[0] == 5 + 1 + 3


def test_f20_the_highest_score_wins_and_a_tie_is_shared():
    state = table("", market="c", piles=["kk", "mm", "k"], discards=all_but("ckkmmk"))
    assert state.winners() == []
    state.play("take chocolate")
    assert (state.scores(), state.winners()) == ([2, 2, 1], [0, 1])


def test_f21_hands_animals_and_decks_are_secret():
    one = table("kk", "ss", "mm", animals=["fox", "cat", "otter"], next_cakes=OTHER_CAKES[:1])
    other = table("kk", "bc", "cc", animals=["fox", "shiba", "cat"], next_cakes=OTHER_CAKES[1:2])
    assert (one.view(0), one.view(None)) == (other.view(0), other.view(None))
    assert (one.view(0).animal, one.view(None).animal, one.view(None).hand) == ("fox", None, ())


def test_f22_a_screen_shows_only_your_own_score_and_the_last_round():
    state = table("kmmc", "kkk")
    play(state, "choose kiwi-tart", "ask 1 kiwi", "give 3", "bake")
    assert '"give"' in json.dumps(play(state, *FLOP * 2).to_dict(recent=True))
    play(state, *FLOP)
    own, other = state.view(1).to_dict(recent=True), state.view(2).to_dict(recent=True)
    assert (own["pile"], own["score"], other["pile"], other["score"]) == ({"kiwi": 3}, 3, {}, 0)
    assert '"give"' not in json.dumps(other)
    assert "give" in [event.kind for event in state.view(2).events]


def test_f22_no_other_seats_pile_or_cakes_reach_a_screen():
    one = table("", piles=["", "kkm", ""], baked=[[], OTHER_CAKES[:1], []])
    other = table("", piles=["", "", "kkm"], baked=[[], [], OTHER_CAKES[:1]])
    assert one.view(0).to_dict() == other.view(0).to_dict()
