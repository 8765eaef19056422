"""The static site in Chromium: its size, its start with no network, its taps and its memory.

Download: what a host that compresses sends on a first visit until a hand is dealt, each file once.
The files that the site leaves until later are withheld, so the deal cannot have needed them.

Start: a profile visits once and the host stops. The time runs from launching the browser, through
Play and Deal, until the hand is on show.

Tap: from the click that plays a move until the frame in which the card sets off, and until the
frame after the board has changed, with animations on. The move is in IndexedDB by then. Both are
taken again while a table of hard bots in the same tab searches without a pause.

Expert: its usual search, in a worker, over whole games of four, beside the same moves in this
process. Forced moves are left out.

Memory, on Linux: after each of 30 whole games in one tab on a first visit, played at ten moves a
second while the board follows, with no garbage collection asked for. Each game has a hint and a
hard bot. After the second game and the last it is taken again after a rest of 20 seconds, since
Chromium gives memory back only when a page is idle. The tab's own memory is its resident memory
that no file backs, workers included, as in Chromium's task manager. The other two figures are
proportional set sizes. Playwright is not used for this, since it has the tab keep every response
and keeps the service worker from stopping.

The engine runs in workers, which Chromium's own CPU throttling may not reach. So for the start and
the taps, every process of the browser is stopped for 6 ms in every 8. `slowing` times a loop in the
page and in a worker under each of the two, to show their effects.
"""

import argparse
import contextlib
import json
import os
import random
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import httpx
import psutil
from playwright.sync_api import sync_playwright
from websockets.sync.client import connect

sys.path.append(str(Path(__file__).resolve().parent.parent))

from tests.browser import harness, static_site
from tests.browser.steps import brisk_move
from tests.browser.tapping import tap_move

GAMES = ("frenemy", "pie-splat")
TURN_SECONDS = 0.002
REST_SECONDS = 20
TIME_TAPS = """() => {
  window.taps = { sent: [], shown: [] };
  let tapped = null;
  const drawn = (list, since) =>
    requestAnimationFrame(() => setTimeout(() => list.push(performance.now() - since)));
  addEventListener("click", (event) => { tapped = event.timeStamp; }, true);
  addEventListener("transitionrun", ({ target, propertyName }) => {
    const isSent = document.querySelector(".prompt[aria-busy=true]");
    if (isSent && propertyName === "translate" && target.ariaPressed === "true" && tapped) {
      drawn(taps.sent, tapped);
    }
  }, true);
  new MutationObserver((changes) => {
    const moved = changes.some((c) => c.oldValue !== c.target.dataset.moveCount);
    if (!moved || tapped === null) return;
    drawn(taps.shown, tapped);
    tapped = null;
  }).observe(document, {
    subtree: true, attributeFilter: ["data-move-count"], attributeOldValue: true,
  });
}"""
TIME_EXPERT = """
import time, bakenight
result = []
for seed in range({rounds}):
    state, bot = bakenight.load("{game}", 4).new(seed), bakenight.bot("expert", seed=seed)
    while not state.is_over:
        view, began = state.view(state.to_move), time.perf_counter()
        state.play(bot.choose(view))
        result += [(time.perf_counter() - began) * 1000] * (len(view.legal_codes) > 1)
"""
LOOP = """() => {
  const began = performance.now();
  let sum = 0;
  for (let i = 0; i < 1e8; i++) sum = (sum + i * i) | 0;
  return performance.now() - began + sum * 0;
}"""


def browser_processes():
    found = []
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            if "chrom" in process.name():
                found.append(process)
    return found


@contextlib.contextmanager
def slowed(times):
    """Lets the browsers that this process has started run for one part in `times`."""
    over, pids = threading.Event(), []

    def send(order):
        for pid in pids:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, order)

    def stutter():
        listed = 0
        while not over.is_set():
            began = time.monotonic()
            time.sleep(TURN_SECONDS)
            send(signal.SIGSTOP)
            stopped = time.monotonic()
            if stopped - listed > 0.1:
                pids[:], listed = [process.pid for process in browser_processes()], stopped
            time.sleep(max(0, began + times * (stopped - began) - time.monotonic()))
            send(signal.SIGCONT)

    thread = threading.Thread(target=stutter)
    if times > 1:
        thread.start()
    try:
        yield
    finally:
        over.set()
        if times > 1:
            thread.join()


@contextlib.contextmanager
def open_site(playwright, host, **options):
    with harness.launch_chromium(playwright) as browser:
        page = harness.open_device(browser, **options).new_page()
        page.goto(host.url)
        page.wait_for_selector("[data-engine=ready]")
        yield page


def spread(values, unit, digits=0):
    middle, most = statistics.median(values), max(values)
    return f"median {middle:.{digits}f} {unit}, longest {most:.{digits}f} {unit} of {len(values)}"


def download(playwright, host, _given):
    host.asked.clear()
    host.cut = static_site.later_files(host.files)
    with open_site(playwright, host) as page:
        static_site.deal(page, "frenemy")
    sent = sum(len(host.packed.get(path, b"")) for path in set(host.asked) - host.cut)
    host.cut = set()
    yield "Download before the first deal", f"{sent / 1e6:.2f} MB", "7.5 MB"
    yield "The whole site", f"{sum(map(len, host.packed.values())) / 1e6:.2f} MB", ""


def start(playwright, host, given):
    seconds = []
    with tempfile.TemporaryDirectory() as profile:
        with static_site.installed_browser(playwright, profile) as page:
            page.goto(host.url)
            page.wait_for_selector("[data-offline=ready][data-engine=ready]")
            static_site.deal(page, GAMES[0])
        host.stop()
        for game in GAMES * given.rounds:
            began = time.perf_counter()
            with slowed(given.slowed), static_site.installed_browser(playwright, profile) as page:
                page.goto(host.url)
                page.locator(f"[data-game={game}] .primary").click()
                page.locator("dialog [type=submit]").click()
                # This looks at every frame, where waiting for a selector may sleep for 500 ms.
                page.wait_for_function("() => document.querySelector('.hand [data-card]')")
                seconds.append(time.perf_counter() - began)
        host.start()
    name = f"Slowed {given.slowed}×: from starting the browser offline to a dealt hand"
    yield name, spread(seconds, "s", 1), "7 s"


def sit_down(page, game, **settings):
    (ticket,) = static_site.Tab(page).table(game, start=False, **settings)
    page.evaluate(
        """async ([code, token]) => {
          (await import("./static/shell/my-tables.js")).remember({ code, token });
          location.hash = `#/t/${code}`;
        }""",
        [ticket.code, ticket.token],
    )
    return ticket


def tap(playwright, host, given):
    chance = random.Random(1)
    with open_site(playwright, host, reduced_motion="no-preference") as page, slowed(given.slowed):
        page.evaluate(TIME_TAPS)
        bots = None
        for name in ("", " while a bot thinks"):
            if name:
                (bots,) = static_site.Tab(page).table("frenemy", watch=True, bots="hard")
            for game in GAMES:
                ticket = sit_down(page, game, players=3)
                ticket.post("start")
                for _ in range(6 * given.rounds):
                    while not (doc := ticket.doc())["legal"] and doc["status"] == "playing":
                        page.wait_for_timeout(50)
                    if doc["status"] == "over":
                        break
                    if bots and bots.doc()["status"] == "over":
                        bots.post("rematch")
                    page.wait_for_selector(f'[data-move-count="{doc["view"]["move_count"]}"]')
                    tap_move(page, chance.choice(doc["legal"]))
            page.wait_for_timeout(300)
            for moment, words, target in (
                ("sent", "the card on its way", "100 ms"),
                ("shown", "the move stored and shown", "250 ms"),
            ):
                taps = page.evaluate(f"taps.{moment}.splice(0)")
                row = f"Slowed {given.slowed}×: from a tap to {words}{name}"
                yield row, spread(taps, "ms"), "" if name else target


class BarePage:
    """What `memory` needs of a page, over a debugging socket that watches nothing."""

    def __init__(self, socket, url):
        self.socket, self.url = socket, url

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        return json.loads(self.socket.recv(harness.PATIENCE_SECONDS)).get("result", {})

    def evaluate(self, function, argument):
        script = f"({function})({json.dumps(argument)})"
        done = self.call(
            "Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True
        )
        return done.get("result", {}).get("value")

    def wait_for_selector(self, selector):
        for _ in range(10 * harness.PATIENCE_SECONDS):
            if self.evaluate("(selector) => !!document.querySelector(selector)", selector):
                return
            time.sleep(0.1)
        raise TimeoutError(selector)


@contextlib.contextmanager
def open_bare(playwright, host):
    program = harness.chromium()["executable_path"] or playwright.chromium.executable_path
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        flags = ["--headless", "--no-sandbox", "--window-size=360,640", "--mute-audio"]
        flags += ["--remote-debugging-port=0", f"--user-data-dir={profile}"]
        command = [program, *harness.CHROMIUM_FLAGS, *flags, "about:blank"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as browser:
            try:
                said = next(line for line in browser.stderr if "ws://" in line)
                threading.Thread(target=browser.stderr.read, daemon=True).start()
                listing = f"http://{said.split('/')[2]}/json"
                while not (tabs := httpx.get(listing, trust_env=False).json()):
                    time.sleep(0.1)
                with connect(tabs[0]["webSocketDebuggerUrl"], max_size=None, proxy=None) as socket:
                    yield BarePage(socket, host.url)
            finally:
                for process in browser_processes():
                    with contextlib.suppress(psutil.Error):
                        process.kill()


def megabytes():
    """The tab's own memory, the tab's with its share of Chromium's program, and the browser's."""
    used = [(p.memory_full_info(), " ".join(p.cmdline())) for p in browser_processes()]
    tab = [memory for memory, command in used if "--type=renderer" in command]
    own = sum(memory.rss - memory.shared for memory in tab)
    return own / 1e6, sum(m.pss for m in tab) / 1e6, sum(m.pss for m, _ in used) / 1e6


def memory(playwright, host, given):
    with open_bare(playwright, host) as page:
        page.wait_for_selector("body")
        after = [megabytes()]
        page.call("Page.navigate", url=host.url)
        page.wait_for_selector("[data-engine=ready]")
        for game in GAMES * (given.games // 2):
            ticket = sit_down(page, game, players=3)
            ticket.post("seats/1/bot", level="hard")
            ticket.post("start")
            ticket.post("hint")
            while (doc := ticket.doc())["status"] == "playing":
                if doc["legal"]:
                    ticket.post("moves", version=doc["version"], move=brisk_move(doc))
                time.sleep(0.1)
            page.wait_for_selector(".ceremony")
            after.append(megabytes())
            print(f"Game {len(after) - 1}: {after[-1][0]:.0f} MB", file=sys.stderr)
            if len(after) - 1 in (2, given.games):
                time.sleep(REST_SECONDS)
                rested = f"{megabytes()[0]:.0f} MB"
                yield f"The tab's own memory, resting after game {len(after) - 1}", rested, "300 MB"
    names = ("The tab's own memory", "With its share of Chromium's program", "The whole browser")
    for name, (blank, *sizes) in zip(names, zip(*after, strict=True), strict=True):
        listed = ", ".join(f"{size:.0f}" for size in sizes)
        yield name, f"{listed} MB ({blank:.0f} when blank)", "300 MB" if name == names[0] else ""


def expert(playwright, host, given):
    with open_site(playwright, host) as page:
        for game in GAMES:
            code = TIME_EXPERT.format(game=game, rounds=given.rounds)
            taken = static_site.in_python(page, code)
            exec(code, here := {})
            result = f"{spread(taken, 'ms')}; {sum(taken) / sum(here['result']):.1f}× CPython's"
            yield f"A move by `expert` in {game}", result, "300 ms"


def slowing(playwright, host, given):
    with open_site(playwright, host) as page:

        def loops():
            return [min(where.evaluate(LOOP) for _ in "123") for where in (page, page.workers[0])]

        plain = loops()
        with slowed(given.slowed):
            ours = loops()
        page.context.new_cdp_session(page).send(
            "Emulation.setCPUThrottlingRate", {"rate": given.slowed}
        )
        for name, taken in (("Chromium's throttling", loops()), ("`--slowed`", ours)):
            in_page, in_worker = (slow / quick for slow, quick in zip(taken, plain, strict=True))
            yield f"A loop under {name}", f"page {in_page:.1f}×, worker {in_worker:.1f}×", ""


def main():
    measures = {each.__name__: each for each in (slowing, start, tap, expert, memory, download)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--slowed", type=int, default=4, metavar="N", help="times slower")
    parser.add_argument("--games", type=int, default=30, help="for the memory")
    parser.add_argument(
        "--rounds", type=int, default=3, help="for each game: starts, sixes of taps, and games"
    )
    parser.add_argument("--only", nargs="+", choices=measures)
    given = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as out,
        static_site.Host(static_site.build(Path(out)), compress=True) as host,
        sync_playwright() as playwright,
    ):
        print("| Measure | Result | Target |\n|---|---|---|")
        for name in given.only or measures:
            for row in measures[name](playwright, host, given):
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
