"""Sets up and runs the tests. Arguments go to pytest, in the project's folder.

    python3 scripts/test.py -k rewind
    py scripts/test.py -k rewind     (Windows)

Python 2.7 must be able to read this file, to be told that it is too old.
"""

import os
import sys

from _python import require_python

EXTRAS = ("lab", "cluster", "rl", "dev")
# A file stays on one worker, so its browser starts once. `-n 0` turns the workers off.
# Files go by name, which starts the long ones early and ends on short ones.
IN_PARALLEL = ["-n", "auto", "--maxprocesses", "4", "--dist", "loadfile", "--no-loadscope-reorder"]


def main():
    require_python()
    import _chromium
    import _environment

    # Packages are installed without bytecode, and the tests start Python hundreds of times.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    _environment.prepare(EXTRAS)
    _chromium.provide()
    os.chdir(_environment.ROOT)
    _environment.become("pytest", IN_PARALLEL + sys.argv[1:])


if __name__ == "__main__":
    main()
