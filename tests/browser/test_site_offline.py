"""The static site's first download, its life with no network, and its next version."""

import io
import json
from base64 import b64encode

import pytest
from PIL import Image
from playwright.sync_api import expect

from bakenight.core.messages import catalogue, languages
from scripts._site.folder import seal
from tests.browser import harness
from tests.browser.static_site import Host, Tab, build, deal, hand_of, later_files, wait_until_kept
from tests.browser.steps import expect_in_step, hand, press, skip_a_card

WASM = "engine/pyodide.asm.wasm"
WORDS = catalogue("en")
LOOK_FOR_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  const found = new Promise((resolve) => registration.addEventListener("updatefound", resolve));
  dispatchEvent(new Event("online"));
  await found;
  const worker = registration.installing;
  await new Promise((resolve) => worker.addEventListener("statechange", resolve));
  return worker.state;
}"""


@pytest.fixture
def host(site_files):
    with Host(site_files) as running:
        yield running


def next_version(files, title):
    words = json.loads(files["locales/en/first.json"]) | {"offline.title": title}
    styles = files["static/css/home.css"] + b"\n"
    changed = {"locales/en/first.json": json.dumps(words).encode(), "static/css/home.css": styles}
    return seal(files | changed)


def test_after_one_visit_it_installs_and_plays_offline_in_every_language(host, visit, console, axe):
    page = visit(host.url)
    wait_until_kept(page)
    expect(page.locator(".toast")).to_have_text(WORDS["offline.state.ready"])
    assert host.asked.count(WASM) == 1
    assert harness.small_targets(page) == []
    axe(page)
    host.stop()

    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(f"{host.url}?from=chat")
    # Only for a response that is passed on untouched does Chromium keep what it compiled.
    script = "performance.getEntriesByType('resource').find(({ name }) => name.endsWith('.js'))"
    assert page.evaluate(f"{script}.deliveryType") == "cache-storage"
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["parsed"]["scope"]) == ([], host.url)
    for icon in json.loads(manifest["data"])["icons"]:
        width, height = Image.open(io.BytesIO(host.files[icon["src"]])).size
        assert f"{width}x{height}" == icon["sizes"]

    for language in (*languages(), "en"):
        page.locator(".masthead .icon-btn").click()
        page.locator("select[name=language]").select_option(language)
        expect(page.locator(".offline-panel")).to_contain_text(
            catalogue(language)["offline.state.ready"]
        )
        page.keyboard.press("Escape")

    ana = deal(page, "pie-splat", 1, "expert")
    press(page, "Hint")
    expect(page.locator("[data-hinted]").first).to_be_visible()
    skip_a_card(page)
    page.wait_for_selector('.board:not([data-move-count="0"], [data-move-count="1"])')
    ana.post("finish")
    page.get_by_role("link", name="Review").click()
    expect(page.get_by_role("heading", name="Your costliest moves")).to_be_visible()
    for screen in ("learn/frenemy", "puzzles"):
        page.goto(f"{host.url}#/")
        expect(page.locator(".home")).to_be_visible()
        page.goto(f"{host.url}#/{screen}")
        expect(hand(page).first).to_be_visible()
    assert [url for url in asked if not url.startswith(host.url)] == []


def test_offline_an_edition_is_saved_as_a_workbook_opened_again_and_played(host, visit, tmp_path):
    page = visit(host.url)
    wait_until_kept(page)
    host.stop()
    page.goto(f"{host.url}#/lab/pie-splat")
    snatches = page.locator('[name="cards.snatch"]')
    snatches.fill("0")
    expect(page.locator(".differences")).to_contain_text("No Pie Snatch cards.")
    expect(page.locator(".lab-results")).to_contain_text(WORDS["offline.needs.figures"])
    press(page, "Download")
    with page.expect_download() as saving:
        press(page, WORDS["lab.download.xlsx"])
    saving.value.save_as(workbook := tmp_path / saving.value.suggested_filename)
    page.keyboard.press("Escape")

    snatches.fill("1")
    page.locator(".lab input[type=file]").set_input_files(workbook)
    press(page, "Drop them")
    expect(snatches).to_have_value("0")
    sheet = "card;copies\n+7;30\npie 21;1\n".encode("utf-16")
    read = Tab(page).api(
        "lab/upload",
        {"name": "a.csv", "content": b64encode(sheet).decode(), "edition": {"game": "pie-splat"}},
    )
    assert read["edition"]["cards"]["+7"] == 30

    page.keyboard.press("Escape")
    press(page, "Play this")
    page.locator("dialog [type=submit]").click()
    expect(page.locator(".lobby .differences")).to_contain_text("No Pie Snatch cards.")
    page.locator(".lobby-foot .primary").click()
    skip_a_card(page)
    page.wait_for_selector('.board:not([data-move-count="0"], [data-move-count="1"])')
    page.goto(f"{host.url}#/class")
    expect(page.locator("main")).to_contain_text(WORDS["offline.needs.classes"])


def test_the_page_and_its_workers_may_run_no_text_as_a_script(host, visit, console):
    console.expect("Content Security Policy")
    page = visit(host.url)
    page.wait_for_selector("[data-engine=ready]")
    page.evaluate(
        """() => document.body.append(
          Object.assign(document.createElement("script"), { text: "window.ran = true" }))"""
    )
    assert page.evaluate("window.ran") is None
    later = "new Promise((go) => setTimeout(go)).then(() => new Function('return 1')).catch(String)"
    assert "EvalError" in page.workers[0].evaluate(later)


def test_a_cut_off_download_says_so_and_deals_before_it_has_the_extras(host, visit, axe):
    host.cut = {WASM}
    page = visit(host.url)
    expect(page.locator(".offline-strip")).to_have_text(WORDS["offline.state.network"])
    page.reload()
    page.locator("[data-game=frenemy] .primary").click()
    press(page, "Deal!")
    expect(page.locator("dialog .offline-strip")).to_have_text(WORDS["offline.state.network"])
    axe(page)
    host.cut = later_files(host.files)
    expect(hand(page).first).to_be_visible()
    assert harness.ticket_of(page, Tab(page)).post("hint")["move"]
    assert host.asked.count("engine/library.bin") == 1
    assert page.locator(".offline-panel").get_attribute("data-offline") != "ready"
    host.cut = set()
    expect(page.locator(".offline-panel")).to_have_attribute("data-offline", "ready")


def test_a_host_that_lacks_a_file_plays_online_and_never_claims_to_be_ready(host, visit):
    host.files = {path: data for path, data in host.files.items() if path != "licences.txt"}
    page = visit(host.url)
    expect(page.locator(".offline-panel")).to_contain_text(WORDS["offline.state.host"])
    deal(page, "frenemy")


def test_a_new_version_comes_whole_between_games_and_opens_the_old_ones(host, visit):
    page = visit(host.url)
    wait_until_kept(page)
    ana = deal(page, "pie-splat")
    cards, old = hand_of(page), host.files
    page.evaluate("window.untouched = true")

    host.files = next_version(old, "Half baked") | {
        "static/css/home.css": old["static/css/home.css"]
    }
    assert page.evaluate(LOOK_FOR_UPDATE) == "redundant"
    host.files = next_version(old, "Fresh from the oven")
    host.asked.clear()
    assert page.evaluate(LOOK_FOR_UPDATE) == "installed"
    assert set(host.asked) == {"service-worker.js", "locales/en/first.json", "static/css/home.css"}
    host.stop()

    other = page.context.new_page()
    other.goto(host.url)
    expect(other.get_by_text(WORDS["offline.title"], exact=True)).to_be_visible()
    expect(other.locator(".offline-panel")).to_contain_text(WORDS["offline.update.other_tabs"])
    other.close()
    expect_in_step(page, ana)
    assert page.evaluate("window.untouched")

    page.go_back()
    expect(page.get_by_text("Fresh from the oven")).to_be_visible()
    page.locator(".carry-on a").click()
    assert hand_of(page) == cards
    versions = [name for name in page.evaluate("caches.keys()") if "python" not in name]
    assert len(versions) == 1


def test_plain_http_plays_and_says_what_it_and_the_site_cannot_do(host, visit, axe):
    page = visit(host.url.replace("127.0.0.1", harness.HOME_NETWORK_NAME))
    expect(page.locator(".offline-panel")).to_contain_text(WORDS["offline.state.insecure"])
    page.locator("[data-game=frenemy]").get_by_role("button", name="With friends").click()
    press(page, "Open the table")
    expect(page.locator(".lobby")).to_contain_text(WORDS["offline.needs.phones"])
    page.locator(".lobby").get_by_text("How do I do that?").click()
    expect(page.locator(".lobby").get_by_text(WORDS["offline.needs.steps"])).to_be_visible()
    assert not harness.scrolls_sideways(page)
    axe(page)
    assert Tab(page).api("games")["offers"] == []


def test_an_engine_that_cannot_load_says_so_and_is_tried_again(host, visit, console):
    console.expect_lost_connections()
    host.cut = {WASM}
    page = visit(host.url, service_workers="block")
    expect(page.locator(".offline-strip")).to_have_text(WORDS["offline.engine.lost"])
    host.cut = set()
    deal(page, "frenemy")
    expect(page.locator(".offline-strip")).to_be_empty()


def test_a_site_that_names_a_server_sends_teachers_and_friends_there(visit, server, tmp_path):
    with Host(build(tmp_path, "--server", server.url.rstrip("/"))) as host:
        page = visit(f"{host.url}#/class", service_workers="block")
        page.get_by_role("link", name=WORDS["offline.server.classes.go"]).click()
        expect(page).to_have_url(f"{server.url}#/class")
        page.goto(host.url)
        page.locator("[data-game=frenemy]").get_by_role("button", name="With friends").click()
        page.get_by_role("dialog").get_by_role("link", name="Play on separate phones").click()
        page.wait_for_url(f"{server.url}**")
        press(page, "Open the table")
        expect(page.locator(".qr img")).to_be_visible()
