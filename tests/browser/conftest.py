"""Fixtures for every browser test. An error in a page's console fails the test that caused it."""

import contextlib
import functools
import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import harness, static_site
from tests.browser.network import Relay

expect.set_options(timeout=harness.PATIENCE_SECONDS * 1000)
# A test's page is gone before optimising Pyodide pays. Benchmarks share the harness, but not this.
harness.CHROMIUM_FLAGS.append("--js-flags=--liftoff-only")


def pytest_configure(config):
    config.addinivalue_line("markers", "both_homes: also run with the static site as `server`")


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_homes"):
        metafunc.parametrize("server", ["server", "site"], indirect=True)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with harness.Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def server(request):
    """Shared by the tests of one process. A test that stops its server takes `own_server`.

    A test marked `both_homes` runs again with a `static_site.Site` here, and has one device.
    """
    if getattr(request, "param", None) == "site":
        return static_site.Site(*request.getfixturevalue("backstage"))
    return request.getfixturevalue("shared_server")


@pytest.fixture(scope="session")
def site_files(tmp_path_factory):
    return static_site.build(tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="module")
def backstage(browser, site_files):
    """The site's address, and a function that gives a page of it, opened when first wanted."""
    with static_site.Host(site_files) as host:

        @functools.cache
        def page():
            opened = harness.open_device(browser, service_workers="block").new_page()
            opened.goto(host.url)
            return opened

        yield host.url, page


@pytest.fixture
def own_server(tmp_path):
    with harness.Server(tmp_path) as running:
        yield running


# Not for the session: while Playwright runs, no other test in this process can use asyncio.run.
@pytest.fixture(scope="module")
def driver():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def launch(driver):
    """`launch()` starts a Chromium of its own."""
    with contextlib.ExitStack() as running:
        yield lambda: running.enter_context(harness.launch_chromium(driver))


@pytest.fixture(scope="module")
def browser(launch):
    return launch()


class Console:
    def __init__(self):
        self.errors, self._expected = [], []

    def expect(self, *patterns):
        """Allow errors that the test provokes, such as "status of 404"."""
        self._expected += patterns

    def expect_lost_connections(self):
        self.expect("net::ERR_", "WebSocket connection to")

    def hear(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} ({message.location['url']})")

    def unexpected(self):
        return [e for e in self.errors if not any(re.search(p, e) for p in self._expected)]


@pytest.fixture
def console():
    heard = Console()
    yield heard
    assert heard.unexpected() == []


@pytest.fixture
def relay():
    """`relay(server, ...)` starts a Relay, which outlives the pages that `visit` opens."""
    with contextlib.ExitStack() as running:
        yield lambda server, **options: running.enter_context(Relay(server, **options))


@pytest.fixture
def visit(browser, server, console, relay):
    """Open a page on a device of its own: `visit("#/puzzles")`, or `visit(ticket)` for a seat.

    Further arguments are those of `harness.open_device`. Devices are phones unless given a
    `viewport`, and ask for reduced motion.
    """
    devices = []

    def open_page(where="", browser=browser, **options):
        if isinstance(where, harness.Ticket):
            options.setdefault("tickets", [where])
            where = f"{where.server.url}#/t/{where.code}"
        on_the_site = isinstance(server, static_site.Site)
        if on_the_site:
            # Keeping the site for offline play has tests of its own, and takes seconds.
            options.setdefault("service_workers", "block")
        device = harness.open_device(browser, **options)
        devices.append(device)
        device.on("console", console.hear)
        device.on("weberror", lambda event: console.errors.append(event.error.stack))
        page = device.new_page()
        if on_the_site:
            server.move_in(page, options.get("tickets", ()))
        page.goto(where if "://" in where else server.url + where)
        return page

    yield open_page
    for device in devices:
        device.close()


@pytest.fixture
def axe():
    """`axe(page)` asserts that axe finds nothing on the page as it stands, in either theme."""

    def check(page):
        for theme in ("dark", "light"):
            page.emulate_media(color_scheme=theme)
            expect(page.locator("html")).to_have_attribute("data-theme", theme)
            # A theme changes only colours, so the other rules need checking only once.
            assert harness.accessibility_findings(page, colours_only=theme == "dark") == [], theme

    return check
