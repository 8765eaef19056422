"""Finds or installs the Chromium that the browser tests drive."""

import os
import shutil
import subprocess
from pathlib import Path

from _environment import PYTHON, say

SETTING = "BAKENIGHT_CHROMIUM"
# The headless shell runs the tests in two thirds of the time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
FONTS = ("fonts-dejavu-core", "fonts-liberation")
PLACES = (
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "${ProgramFiles}/Google/Chrome/Application/chrome.exe",
    "${LocalAppData}/Google/Chrome/Application/chrome.exe",
    "${ProgramFiles(x86)}/Microsoft/Edge/Application/msedge.exe",
)


def find() -> str | None:
    on_path = filter(None, map(shutil.which, NAMES))
    elsewhere = (place for place in map(os.path.expandvars, PLACES) if Path(place).is_file())
    return os.environ.get(SETTING) or next(on_path, None) or next(elsewhere, None)


def provide() -> None:
    """Names the browser in the environment. Without a name, the tests use Playwright's own."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if not find() and is_root and Path("/etc/debian_version").exists():
        say("Installing Chromium with apt-get...")
        quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        subprocess.call(["apt-get", "update", "-qq"], env=quiet)
        subprocess.call(["apt-get", "install", "-qq", NAMES[0], *FONTS], env=quiet)
    if found := find():
        os.environ[SETTING] = found
    elif subprocess.call([PYTHON, "-m", "playwright", "install", "chromium"]):
        say(f"The browser tests will fail: install Chromium or Chrome, or set {SETTING} to it.")
