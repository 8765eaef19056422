"""Whole games at a live table, by tapping and by keyboard."""

import random
import time

import pytest
from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.tapping import press_move, tap_move


def sensible_move(doc, chance):
    """A player who heads for a pie or a cake, so that every kind of move comes up."""
    view = doc["view"]

    def appeal(option):
        match option["action"]:
            case "ask":
                wanted = option["ingredient"]
                return 5 if view["bake"]["needed"][wanted] > view["hand"].count(wanted) else -1
            case "choose":
                return 6 - sum(option["missing"].values())
            case "mix":
                return 9 if option["bakes"] else 0
            case action:
                return {"bake": 9, "take": 2.5, "give": 0.2, "skip": -1}.get(action, 0)

    legal = [option for option in doc["options"] if not option["refusal"]]
    return max(legal, key=lambda option: appeal(option) + chance.random() / 2)["move"]


def play_to_the_end(page, ticket, play):
    chance, played = random.Random(1), 0
    deadline = time.monotonic() + 10 * harness.PATIENCE_SECONDS
    while (doc := ticket.doc())["status"] == "playing":
        assert time.monotonic() < deadline
        if not doc["legal"]:
            page.wait_for_timeout(30)
            continue
        page.wait_for_selector(f'.board[data-move-count="{doc["view"]["move_count"]}"]')
        play(page, sensible_move(doc, chance))
        played += 1
    assert played > 0
    return doc


def expect_final_scores(page, doc):
    page.wait_for_selector(".ceremony[data-done]")
    for seat, score in enumerate(doc["scores"]):
        expect(page.locator(f'.score[data-seat="{seat}"] .score-total')).to_have_text(str(score))
    crowned = page.locator(".score.won").evaluate_all("rows => rows.map((r) => +r.dataset.seat)")
    assert sorted(crowned) == doc["winners"]


@pytest.mark.parametrize("game", ["pie-splat", "frenemy"])
@pytest.mark.both_homes
def test_a_child_taps_through_a_whole_game(server, visit, game):
    (ana,) = server.table(game, players=3, presets=["short"])
    page = visit(ana)
    doc = play_to_the_end(page, ana, tap_move)
    expect_final_scores(page, doc)
    expect(page.get_by_role("button", name="Play again")).to_be_visible()


@pytest.mark.parametrize("game", ["pie-splat", "frenemy"])
def test_a_whole_game_by_keyboard_never_loses_the_focus(server, visit, game):
    (ana,) = server.table(game, players=3, presets=["short"])
    page = visit(ana, viewport=harness.LAPTOP if game == "pie-splat" else harness.PHONE)
    page.wait_for_selector(".board[data-my-move]")
    for _ in range(15):
        page.keyboard.press("Tab")
        if page.locator(".board :focus").count():
            break
    doc = play_to_the_end(page, ana, press_move)
    expect(page.locator(".ceremony-title")).to_be_focused()
    page.keyboard.press("Tab")
    if page.locator(".ceremony-head :focus").count():
        page.keyboard.press("Enter")
    expect_final_scores(page, doc)


def test_the_others_see_who_is_away_and_that_the_game_waits(server, visit):
    ana, bo = server.table("pie-splat", "Ana", "Bo", players=2, first=1)
    page, phone = visit(ana), visit(bo)
    phone.wait_for_selector(".board[data-my-move]")
    expect(page.locator(".place-away")).to_have_count(0)
    phone.close()
    expect(page.locator('.place[data-seat="1"] .place-away')).to_have_text("Away")
    expect(page.locator(".prompt")).to_contain_text("Bo is away")
