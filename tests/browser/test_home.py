"""From the front door to a dealt hand."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import ticket_of
from tests.browser.steps import hand, press

GAMES = ["frenemy", "pie-splat"]


def play_button(page, game):
    return page.locator(f"[data-game={game}]").get_by_role("button", name="Play", exact=True)


@pytest.mark.parametrize("game", GAMES)
def test_two_taps_deal_a_hand_against_bots_within_300_kb_from_one_host(server, visit, game):
    page = visit("healthz")
    finished = []
    page.on("requestfinished", lambda request: finished.append(request))
    page.goto(server.url)
    play_button(page, game).click()
    press(page, "Deal!")
    expect(hand(page).first).to_be_visible()
    page.wait_for_function("[...document.images].every((picture) => picture.complete)")

    doc = ticket_of(page, server).doc()
    assert (doc["game"], doc["to_move"]) == (game, 0)
    assert [player["kind"] for player in doc["players"]] == ["person", "bot", "bot", "bot"]
    assert all(request.url.startswith(server.url) for request in finished)
    # A slow machine polls the table each second until the socket opens. That is time, not size.
    polls = [request for request in finished if request.url.endswith(f"tables/{doc['code']}")]
    sizes = [request.sizes() for request in finished if request not in polls[1:]]
    sent = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    assert 50_000 < sent < 300_000


def test_the_options_reach_the_table_and_are_offered_again_next_time(server, visit):
    page = visit()
    play_button(page, "pie-splat").click()
    page.get_by_label("Your name").fill("Mei")
    page.get_by_text("More options").click()
    page.get_by_label("How clever?").select_option(label="Easy")
    for choice in ("1", "Hide answers", "A bot"):
        page.get_by_role("radio", name=choice, exact=True).check()
    page.locator("select[name=edition]").select_option(label="Junior")
    page.get_by_role("switch", name="Short game").check()
    page.get_by_role("switch", name="Pies go stale").uncheck()
    press(page, "Deal!")
    expect(hand(page).first).to_be_visible()

    doc = ticket_of(page, server).doc()
    assert [(p["name"], p["level"]) for p in doc["players"]] == [("Mei", None), ("Mochi", "easy")]
    chosen = {
        "edition": "junior",
        "presets": ["short"],
        "options": {"rules.stale_after": 0},
        "maths": "hide",
        "first": 1,
    }
    assert {name: doc["settings"][name] for name in chosen} == chosen

    page.go_back()
    play_button(page, "pie-splat").click()
    expect(page.get_by_label("How clever?")).to_have_value("easy")
    expect(page.get_by_role("radio", name="Mei")).to_be_checked()


def test_the_home_page_lists_only_this_devices_unfinished_games(server, visit):
    (going,) = server.table("frenemy")
    (over,) = server.table("pie-splat")
    over.post("finish")
    server.table("pie-splat")
    page = visit(tickets=[over, going])
    games = page.locator(".carry-on a")
    expect(games).to_have_text([re.compile("Frenemy.*Your turn")])
    games.click()
    expect(hand(page).first).to_be_visible()


def test_a_code_is_read_however_it_is_typed_and_a_wrong_one_is_explained(server, visit, console):
    console.expect("status of 404")
    (ana,) = server.table("frenemy", start=False)
    page = visit()
    field = page.get_by_label("Got a code?")
    field.fill("2222")
    press(page, "Join")
    expect(page.get_by_role("alert")).to_contain_text("no table with that code")

    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in ana.code)
    spaced = f" {ana.code[:2].lower()} - {ana.code[2:].lower()} "
    for typed in (spaced, wide, f"{server.url}t/{ana.code}/?from=chat"):
        field.fill(typed)
        field.press("Enter")
        expect(page.get_by_role("heading", name=f"Table {ana.code}")).to_be_visible()
        page.go_back()


def test_a_screen_whose_styles_did_not_come_keeps_no_other_from_showing(server, visit, console):
    console.expect_lost_connections()
    page = visit(server.url)
    page.route("**/lab.css", lambda route: route.abort())
    page.evaluate("location.hash = '#/lab'")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    page.evaluate("location.hash = '#/grown-ups'")
    expect(page.locator(".tiles.extras")).to_be_visible()


def test_a_dead_link_leads_back_home(visit, console):
    console.expect("status of 404")
    for address, why in (("t/22222", "no table with that code"), ("#/nowhere", "no such page")):
        page = visit(address)
        expect(page.get_by_role("alert")).to_contain_text(why)
        page.get_by_role("link", name="Home").click()
        expect(play_button(page, "frenemy")).to_be_visible()


@pytest.mark.parametrize(
    "sabotage",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
        """localStorage['bakenight.tables'] = '{"format": 1, "value": [nu';
           localStorage['bakenight.settings'] = '{"format": 1, "value": 7}'""",
    ],
    ids=["full", "damaged"],
)
def test_a_browser_whose_storage_fails_can_still_play(server, visit, sabotage):
    page = visit("healthz")
    page.add_init_script(sabotage)
    page.goto(server.url)
    play_button(page, "pie-splat").click()
    press(page, "Deal!")
    expect(hand(page)).to_have_count(5)


def test_a_teachers_classes_leave_play_in_sight(server, visit):
    page = visit(tickets=server.table("frenemy"))
    classes = [{"code": code * 5, "token": code, "name": f"Class {code}"} for code in "ABC"]
    page.evaluate(
        "(value) => localStorage['bakenight.classes'] = JSON.stringify({ format: 1, value })",
        classes,
    )
    page.reload()
    expect(page.locator(".carry-on a")).to_be_visible()
    expect(page.get_by_role("link", name="Class C")).to_be_visible()
    expect(play_button(page, "frenemy")).to_be_in_viewport(ratio=1)


@pytest.mark.both_homes
def test_just_right_is_the_default_and_expert_is_offered_above_hard_and_plays(server, visit):
    page = visit()
    play_button(page, "pie-splat").click()
    levels = page.get_by_label("How clever?")
    names = ["Silly", "Easy", "Normal", "Hard", "Expert", "Just right"]
    expect(levels.locator("option")).to_have_text(names)
    expect(levels).to_have_value("just-right")
    levels.select_option(label="Expert")
    page.get_by_text("More options").click()
    for choice in ("1", "A bot"):
        page.get_by_role("radio", name=choice, exact=True).check()
    press(page, "Deal!")
    page.wait_for_selector(".board[data-my-move]")

    doc = ticket_of(page, server).doc()
    assert (doc["players"][1]["level"], doc["notices"]) == ("expert", [])
    assert doc["view"]["move_count"] > 0
