"""Every screen and dialog around the board: axe in both themes, 44 px targets, 200% zoom."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import LAPTOP, PHONE, TELEVISION, scrolls_sideways, small_targets
from tests.browser.steps import from_menu, hand, press, seat_row

#: A 640 px window at 200%, which is also the width at which WCAG asks for no sideways scrolling.
ZOOMED = {"width": 320, "height": 384}
LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff Sr."


@pytest.fixture
def check(axe):
    def check_screen(page, once):
        expect(page.locator(once).last).to_be_visible()
        axe(page)
        assert small_targets(page) == []
        size = page.viewport_size
        page.set_viewport_size(ZOOMED)
        assert not scrolls_sideways(page)
        page.set_viewport_size(size)

    return check_screen


def test_the_home_page_and_its_dialogs(server, visit, check):
    page = visit(tickets=server.table("frenemy", "Ana", LONG_NAME)[:1])
    check(page, ".carry-on")
    page.locator("[data-game=pie-splat] .primary").click()
    page.get_by_text("More options").click()
    check(page, "dialog")
    press(page, "Close")
    page.get_by_role("button", name="Rules").first.click()
    check(page, ".rules")
    page.goto(f"{server.url}#/nowhere")
    check(page, "[role=alert]")


def test_joining_the_lobby_and_the_television(server, visit, check):
    ana, bo = server.table("pie-splat", "Ana", LONG_NAME, presets=["short"], start=False)
    check(visit(f"t/{ana.code}"), "#join")
    check(visit(bo, viewport=LAPTOP), ".qr img")
    check(visit(f"#/tv/{ana.code}", viewport=TELEVISION), ".qr img")
    page = visit(ana)
    page.get_by_text("For parents and teachers").click()
    page.get_by_text("House rules").click()
    check(page, ".qr img")
    seat_row(page, LONG_NAME).click()
    check(page, "dialog")


def test_the_dialogs_of_a_game_and_its_end(server, visit, check):
    ana, _ = server.table("pie-splat", "Ana", LONG_NAME)
    ana.play()
    page = visit(ana)
    press(page, "React")
    check(page, ".reactions")
    press(page, "Close")
    press(page, "Menu")
    check(page, ".menu")
    press(page, "Close")
    for item in ("What happened", "Read the table", "Players", "Settings", "Finish now"):
        from_menu(page, item)
        check(page, "dialog[open]")
        press(page, "Finish and score" if item == "Finish now" else "Close")
    check(page, ".end-more")


def test_the_cover_and_the_offline_notice(server, visit, check, console):
    console.expect_lost_connections()
    (both,) = server.table("frenemy", LONG_NAME, start=False)
    both.post("seats", name="Bo")
    both.post("start")
    page = visit(both)
    expect(page.locator(".board")).to_be_visible()
    page.context.set_offline(True)
    expect(page.locator(".bar.offline")).to_be_visible()
    check(page, ".cover [aria-disabled=false]")


def test_the_frame_takes_one_44_px_bar_and_leaves_the_rest_to_the_board(server, visit):
    page = visit(server.table("frenemy", players=6)[0])
    expect(hand(page).first).to_be_in_viewport()
    assert page.locator(".stage").bounding_box() == {
        "x": 0,
        "y": 44,
        "width": PHONE["width"],
        "height": PHONE["height"] - 44,
    }


def test_a_keyboard_alone_gets_from_home_to_a_hand_and_focus_returns_from_a_dialog(visit):
    page = visit()
    expect(page.locator(".home")).to_be_visible()
    for key in ["Tab"] * 5 + ["Enter"] * 2:
        page.keyboard.press(key)
    expect(hand(page).first).to_be_visible()
    page.get_by_role("button", name="Menu").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#table-in-words")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Read the table")).to_be_focused()
