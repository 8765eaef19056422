"""The steps of build_site.py, with nothing but the standard library, pip and npm."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PACKAGE = ROOT / "src" / "bakenight"
CACHE = ROOT / "build" / "site-cache"


class BuildError(Exception):
    """Its text tells the user what to do."""


def run(doing: str, program: str, *arguments: object) -> None:
    found = shutil.which(program)
    if found is None:
        raise BuildError(
            f"{doing} takes {program}. Install Node.js 18 or newer, which brings npm: "
            "on Debian or Ubuntu, `sudo apt install nodejs npm`."
        )
    print(f"{doing}...", file=sys.stderr, flush=True)
    done = subprocess.run(
        [found, *map(str, arguments)], capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        said = [line[:300] for line in (done.stdout + done.stderr).splitlines()[-25:]]
        raise BuildError("\n".join([f"{doing} failed:", *said]))


@contextmanager
def filling(target: Path) -> Iterator[Path]:
    """A folder that becomes `target` once whole, so a build cut short leaves nothing half made."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="unfinished-", dir=target.parent) as scratch:
        work = Path(scratch, "work")
        work.mkdir()
        yield work
        # Another build may have got there first, with the same result.
        with suppress(OSError):
            work.rename(target)
