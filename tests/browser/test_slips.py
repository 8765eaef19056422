"""A slip of the finger, or of the Wi-Fi, costs nothing."""

import pytest
from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.arranged import Arranged
from tests.browser.steps import expect_in_step, from_menu, press, skip_a_card

COUNT_DRAWS = """async () => {
  const { CardTable } = await import("./static/board/kit.js");
  const { update } = CardTable.prototype;
  window.drawn = [];
  CardTable.prototype.update = function (doc, events) {
    drawn.push(doc.view.move_count);
    update.call(this, doc, events);
  };
}"""

WORDS_UNDER_THE_POINTER = """() => {
  const boxesOf = (text) => {
    const range = new Range();
    range.selectNode(text);
    return [...range.getClientRects()];
  };
  const walker = document.createTreeWalker(document.querySelector(".board"), NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  return [...document.querySelectorAll("[data-hinted]")].flatMap((control) => {
    const pointer = getComputedStyle(control, "::after");
    if (pointer.display === "none" || pointer.position === "static") return [];
    const { x, y } = control.getBoundingClientRect();
    const [left, top] = [x + parseFloat(pointer.left), y + parseFloat(pointer.top)];
    const size = parseFloat(pointer.width);
    // A line's box is taller than its letters.
    const covered = (box) => box.left < left + size && left < box.right
      && box.top + box.height / 5 < top + size && top < box.bottom - box.height / 5;
    return texts.filter((text) => !text.parentNode.closest(".sr-only"))
      .filter((text) => boxesOf(text).some(covered)).map((text) => text.data);
  });
}"""


def test_a_double_tap_takes_back_one_turn(server, visit):
    (ana,) = server.table("pie-splat", players=2)
    page = visit(ana)
    turns = []
    for _ in range(2):
        turns.append(ana.doc()["view"]["move_count"])
        expect_in_step(page, ana)
        skip_a_card(page)
        page.wait_for_selector(f'.board[data-my-move]:not([data-move-count="{turns[-1]}"])')
    harness.double_tap(page.get_by_role("button", name="Take back"))
    page.wait_for_selector(".toast")
    press(page, "Rules")
    page.wait_for_selector("dialog .rules")
    assert ana.doc()["view"]["move_count"] == turns[1]


def test_a_second_tap_misses_whatever_the_first_brought_up(server, visit):
    (ana,) = server.table("frenemy")
    page = visit(ana)
    harness.double_tap(page.get_by_role("button", name="Menu"))
    harness.double_tap(page.get_by_role("button", name="Leave the table"))
    expect(page.locator("dialog[open]")).to_have_count(1)
    press(page, "Cancel")
    assert ana.doc()["you"]["seats"] == [0]


def test_the_mover_draws_the_new_table_once(server, visit):
    ana, bo = server.table("pie-splat", "Ana", "Bo", players=2)
    page = visit("healthz", tickets=[ana])
    with page.expect_websocket() as opened:
        page.goto(f"{server.url}#/t/{ana.code}")
    opened.value.wait_for_event("framereceived")
    expect_in_step(page, ana)
    page.evaluate(COUNT_DRAWS)
    with page.expect_response("**/moves"):
        skip_a_card(page)
    bo.play(next(move for move in bo.doc()["legal"] if move.startswith("skip")))
    expect_in_step(page, ana)
    assert page.evaluate("drawn").count(1) == 1


def test_cant_reach_goes_when_the_connection_is_back(server, visit, console):
    console.expect_lost_connections()
    ana, _ = server.table("pie-splat", "Ana", "Bo", players=2)
    table, code_box, new_screen = visit(ana), visit(), visit()
    pages = (table, code_box, new_screen)
    expect_in_step(table, ana)
    code_box.locator("#code").fill(ana.code)
    new_screen.wait_for_selector("#code")
    for page in pages:
        page.context.set_offline(True)
    skip_a_card(table)
    code_box.keyboard.press("Enter")
    new_screen.evaluate("location.hash = '#/puzzles'")
    for page in pages:
        expect(page.locator("main")).to_contain_text("Can't reach Bake Night")
    for page in pages:
        page.context.set_offline(False)
    for page in pages:
        expect(page.locator("main")).not_to_contain_text("Can't reach Bake Night")
    new_screen.wait_for_selector(".bar")


def test_the_keyboard_keeps_its_place(server, visit):
    (ana,) = server.table("frenemy", players=3)
    page = visit(ana)
    page.get_by_role("button", name="Hint").press("Enter")
    page.wait_for_selector(".hint")
    page.keyboard.press("ArrowRight")
    expect(page.locator("[data-hinted]")).to_be_focused()
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")

    ana.post("finish")
    page.get_by_role("button", name="Show all").press("Enter")
    page.get_by_role("button", name="Play again").press("Enter")
    page.wait_for_selector(".board:not([data-ended]):focus-within")

    from_menu(page, "Settings")
    page.get_by_label("Language").select_option("es")
    page.wait_for_selector('.bar [aria-label="Menú"]')
    page.wait_for_selector(".board .hand")
    page.keyboard.press("Escape")
    page.wait_for_selector(".board:focus-within")


@pytest.mark.parametrize(
    ("game", "setup", "moves"),
    [
        ("pie-splat", {"hands": [["+10", "add", "double"], *[None] * 3]}, ["+10", "double"]),
        ("frenemy", {"cakes": ["kiwi-tart"]}, ["choose kiwi-tart"]),
    ],
)
def test_a_hints_pointer_covers_no_words(visit, game, setup, moves):
    page = visit()
    table = Arranged(page, game, 4, setup)
    moves = [*moves, str(table.state.legal_moves()[0])]
    for screen in (harness.PHONE, harness.LAPTOP):
        page.set_viewport_size(screen)
        for move in moves:
            page.evaluate("(move) => board.suggest(move, 'Try this one. It is a good one!')", move)
            expect(page.locator("[data-hinted]").first).to_be_visible()
            assert page.evaluate(WORDS_UNDER_THE_POINTER) == [], move
