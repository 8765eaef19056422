"""Cards that suit a big table are offered to one."""

from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.steps import hand, host_a_table, press, seated_names


def suggestion(page):
    return page.get_by_role("switch", name="Use the Big Table cards")


def test_a_game_against_many_bots_suggests_cards_and_one_tap_takes_them(server, visit):
    page = visit()
    page.locator("[data-game=pie-splat]").get_by_role("button", name="Play", exact=True).click()
    expect(page.get_by_role("radio", name="3", exact=True)).to_be_checked()
    expect(suggestion(page)).to_have_count(0)
    page.get_by_role("radio", name="5", exact=True).click()
    suggestion(page).check()
    assert (harness.small_targets(page), harness.scrolls_sideways(page)) == ([], False)
    # A choice that no longer suits the table must not be hidden.
    page.get_by_role("radio", name="1", exact=True).click()
    expect(suggestion(page)).to_be_checked()
    press(page, "Deal!")
    expect(hand(page)).to_have_count(5)
    assert harness.ticket_of(page, server).doc()["settings"]["edition"] == "big-table"


def test_a_lobby_suggests_them_once_it_is_full_enough(server, visit):
    page = visit()
    ana = host_a_table(page, server, "frenemy")
    for name in ("Bo", "Cy", "Di"):
        ana.join(name)
    expect(seated_names(page)).to_have_count(4)
    expect(suggestion(page)).to_have_count(0)
    ana.join("Ed")
    suggestion(page).click()
    expect(page.locator(".differences")).to_be_visible()
    assert ana.doc()["settings"]["edition"] == "big-table"
    suggestion(page).click()
    expect(page.locator(".differences")).to_have_count(0)
    page.get_by_role("radio", name="Decisive").click()
    expect(suggestion(page)).to_have_count(0)
