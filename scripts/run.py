"""Sets Bake Night up in .venv and opens the table. Arguments go to `bakenight serve`.

    python3 scripts/run.py --lan
    py scripts/run.py --lan          (Windows)

Python 2.7 must be able to read this file, to be told that it is too old.
"""

import sys

from _python import require_python


def main():
    require_python()
    import _environment

    arguments = sys.argv[1:]
    _environment.prepare(compiled=False)
    if not {"-h", "--help"} & set(arguments):
        _environment.finish_in_background("lab")
    _environment.become("bakenight", ["serve"] + arguments)  # noqa: RUF005


if __name__ == "__main__":
    main()
