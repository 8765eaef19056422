"""A browser that last saw release 143f35d still has all that it kept."""

import json
import shutil

from playwright.sync_api import expect

from tests.browser import harness
from tests.release.public import FOR_EVER, STORED, stored


def test_its_seat_settings_stars_and_drafts_are_all_still_there(tmp_path, visit):
    shutil.copytree(STORED / "data", tmp_path / "data")
    values = stored("browser.json")
    (ticket,) = json.loads(values["bakenight.tables"])["value"]
    with harness.Server(tmp_path, *FOR_EVER) as server:
        kept = [{"name": name, "value": value} for name, value in values.items()]
        origin = {"origin": server.url.rstrip("/"), "localStorage": kept}
        page = visit(server.url, storage_state={"cookies": [], "origins": [origin]})
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")
        page.locator(f'a[href$="{ticket["code"]}"]').click()
        expect(page.locator(".hand [data-card]")).to_have_count(5)

        page.goto(f"{server.url}#/puzzles/junior/2")
        expect(page.locator(".puzzle-goal .puzzle-stars")).to_be_visible()
        page.goto(f"{server.url}#/lab")
        expect(page.locator('[name="cards.snatch"]')).to_have_value("0")
        page.goto(f"{server.url}#/lab/frenemy")
        expect(page.locator('[name="ingredients.kiwi"]')).to_have_value("20")

        page.goto(f"{server.url}#/")
        page.locator("[data-game=pie-splat]").get_by_role("button", name="Play").first.click()
        expect(page.get_by_label("Your name")).to_have_value("Zoë")
        page.close()
