"""Six players fit on every screen, and axe finds nothing, in each state of each game."""

import pytest
from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.arranged import NAMES, Arranged
from tests.browser.steps import play_to_the_first_bake, show_all_scores
from tests.browser.tapping import tap

SIDEWAYS = {"width": 640, "height": 360}
SMALL_TELEVISION = {"width": 1280, "height": 800}
TABLET = {"width": 768, "height": 1024}

BIG_NUMBERS = {
    "game": "pie-splat",
    "pies": [10, 15, 20, 25, 30, 120, 999],
    "rules": {"hand_size": 9, "bowl_limit": 999},
    "cards": dict.fromkeys(
        ["+1", "+7", "+10", "+100", "+250", "-100", "*10", "/5", "add", "snatch", "double"], 7
    ),
}
EVERYTHING = {"strawberry": 2, "blueberry": 3, "kiwi": 5, "mango": 1, "chocolate": 2}
ODD_CAKES = {
    "game": "frenemy",
    "cakes": {
        "kiwi-tart": {"name": "Grandma's Everything Surprise", "type": "kiwi", "needs": EVERYTHING},
        "mud": {"name": "Mud", "type": "chocolate", "needs": {"chocolate": 12}},
        "sweet": {"name": "<b>甜</b>", "type": "mango", "needs": {"mango": 7, "kiwi": 1}},
    },
}

OUT_OF_SIGHT = """() => {
  const scene = document.querySelector(".board-scene");
  const parts = ".place, .hand-card, .prompt, .act, .bowl, .pie-offer, .cake-card, .need-row";
  const strays = [...scene.querySelectorAll(`${parts}, .market-card`)].filter((part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    const inside = left >= 0 && top >= 44 && right <= innerWidth && bottom <= innerHeight;
    return part.checkVisibility() && !inside;
  });
  const scrolls = scene.scrollHeight > scene.clientHeight + 1;
  return [...strays.map((part) => part.className), ...(scrolls ? ["scrolls"] : [])];
}"""

SPILLED_SCORES = """() => [...document.querySelectorAll(".score, .score-name, .score-part")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.textContent)"""


def overlap(one, other):
    return all(
        one[start] < other[start] + other[size] and other[start] < one[start] + one[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def pie_splat_moments(page, custom=False):
    hand = ["+10", "/5", "add", "snatch", "double"] + custom * ["+1", "+100", "+250", "-100"]
    setup = {
        "hands": [hand, None, None, None, None, ["+7"]],
        "stashes": [[10], [20, 15], [], [30], [], []],
        "pies": [25],
        "bowl": 1,
    }
    table = Arranged(page, "pie-splat", 6, setup, first=5, edition=BIG_NUMBERS if custom else None)
    table.play("+7")
    expect(page.locator(".prompt-title")).to_have_text("Your turn!")
    yield table
    for card in ("/5", "add", "snatch"):
        tap(page, f'.hand-card[data-card="{card}"]')
        yield table
    table.play("double")
    expect(page.locator(".stage-alert")).to_be_visible()
    yield table


def frenemy_moments(page, custom=False):
    big_hand = ["kiwi", "mango", "strawberry", "blueberry", "chocolate"] * 3
    setup = {"hands": [big_hand, ["mango", "kiwi"], [], None, None, None], "cakes": ["kiwi-tart"]}
    table = Arranged(page, "frenemy", 6, setup, edition=ODD_CAKES if custom else None)
    yield table
    tap(page, '[data-card="kiwi-tart"]')
    yield table
    table.play("choose kiwi-tart", "ask 1 kiwi", "give 1", "ask 2 kiwi", "no")
    expect(page.locator(".said-no")).to_be_visible()
    tap(page, '[data-need="kiwi"]')
    yield table
    table.play("abandon", "choose kiwi-tart", "ask 0 kiwi")
    expect(page.locator('[data-move="give 3"].act')).to_be_visible()
    yield table


GAMES = pytest.mark.parametrize("moments", [pie_splat_moments, frenemy_moments])


@GAMES
def test_six_players_fit_every_screen_with_room_for_a_finger(visit, moments):
    page = visit()
    for moment, _ in enumerate(moments(page)):
        for screen in (SIDEWAYS, TABLET, harness.LAPTOP, harness.PHONE):
            page.set_viewport_size(screen)
            assert page.evaluate(OUT_OF_SIGHT) == [], (moment, screen)
            assert harness.small_targets(page) == [], (moment, screen)


@GAMES
@pytest.mark.parametrize("variant", ["large cards", "custom edition"])
def test_a_phone_still_holds_the_table(visit, moments, variant):
    page = visit(settings={"largeCards": variant == "large cards"})
    for moment, _ in enumerate(moments(page, custom=variant == "custom edition")):
        assert page.evaluate(OUT_OF_SIGHT) == [], moment
        assert harness.small_targets(page) == [], moment


@GAMES
def test_axe_finds_nothing_from_the_first_turn_to_the_ceremony(visit, axe, moments):
    page = visit()
    for table in moments(page):  # noqa: B007
        axe(page)
    table.finish()
    show_all_scores(page)
    axe(page)


@pytest.mark.parametrize("game", ["pie-splat", "frenemy"])
def test_a_television_shows_the_whole_table(visit, axe, game):
    page = visit(viewport=harness.TELEVISION)
    table = Arranged(page, game, 6, None, seat=None)
    assert page.evaluate(OUT_OF_SIGHT) == []
    axe(page)
    table.finish()
    show_all_scores(page)
    assert page.evaluate(OUT_OF_SIGHT) == []
    for screen in (harness.TELEVISION, SMALL_TELEVISION):
        page.set_viewport_size(screen)
        assert page.evaluate(SPILLED_SCORES) == [], screen


def test_a_laptop_shows_whole_names_in_the_final_scores(visit):
    page = visit(viewport=harness.LAPTOP)
    Arranged(page, "frenemy", 6, None).finish()
    show_all_scores(page)
    assert page.evaluate(SPILLED_SCORES) == []


def test_a_television_gives_the_final_scores_its_whole_width(visit, server):
    host, *guests = server.table("frenemy", *NAMES, players=6)
    play_to_the_first_bake([host, *guests])
    page = visit(f"#/tv/{host.code}", viewport=SMALL_TELEVISION)
    expect(page.locator(".place")).to_have_count(6)
    host.post("finish")
    page.wait_for_selector(".ceremony:not([data-done])")
    assert not page.locator(".ceremony-actions").is_visible()
    show_all_scores(page)
    expect(page.locator(".wins")).to_be_visible()
    assert page.locator(".scores").bounding_box()["width"] > 0.9 * SMALL_TELEVISION["width"]
    assert page.evaluate(SPILLED_SCORES) == []
    assert page.evaluate(OUT_OF_SIGHT) == []


def test_the_newest_line_is_whole_beside_a_tip_from_its_first_frame(visit):
    page = visit()
    setup = {"hands": [["add"], None, None, None, None, ["+5"]], "bowl": 1, "pies": [20]}
    table = Arranged(page, "pie-splat", 6, setup, first=5)
    page.evaluate(
        "(update) => board.update(...update)",
        table.unseen_move("+5", {"say": "enormous wobbly gummy worms"}),
    )
    expect(page.locator(".first-sight")).to_be_visible()
    line = page.locator(".news-line").first
    expect(line).to_contain_text("gummy worms")
    assert line.evaluate("(line) => line.scrollHeight <= line.clientHeight")
    assert page.evaluate(OUT_OF_SIGHT) == []
    first_frame = """(line) => {
      line.style.cssText = "animation-play-state: paused";
      line.parentNode.prepend(line);
      return getComputedStyle(line).opacity;
    }"""
    assert line.evaluate(first_frame) == "1"


def test_a_hint_covers_nothing_and_comes_back_after_a_look_at_a_card(visit, server):
    (ana,) = server.table("frenemy", players=6)
    page = visit(ana)
    bulb, hint = page.get_by_role("button", name="Hint"), page.locator(".hint")
    bulb.click()
    expect(hint).to_be_visible()
    for screen in (SIDEWAYS, harness.PHONE):
        page.set_viewport_size(screen)
        for part in page.locator(".places, .middle, .hand").all():
            assert not overlap(hint.bounding_box(), part.bounding_box()), screen
        assert page.evaluate(OUT_OF_SIGHT) == []
    expect(page.locator("#announcer")).to_contain_text(hint.inner_text())
    page.locator(".cake-card").first.click()
    expect(hint).to_have_count(0)
    bulb.click()
    expect(hint).to_be_visible()
    bulb.click()
    expect(hint).to_have_count(0)
