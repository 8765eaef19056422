"""Runs `bakenight` as a user does."""

import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "bakenight"]


def run(*arguments, typed="", cwd=None, **environment):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", "COLUMNS": "80", **environment},
        timeout=300,
    )
