"""Bad input exits 2 with its cause and no traceback."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

EXTRAS = {
    "lab": (
        "fontTools",
        "fpdf",
        "matplotlib",
        "numpy",
        "optuna",
        "PIL",
        "pypdfium2",
        "scipy",
        "uharfbuzz",
    ),
    "cluster": ("dask", "distributed"),
    "rl": ("gymnasium", "pettingzoo", "pyspiel"),
}


@contextmanager
def reporting_errors() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except ModuleNotFoundError as error:
        package = (error.name or "").partition(".")[0]
        for extra, packages in EXTRAS.items():
            if package in packages:
                install = f'pip install ".[{extra}]"'
                _fail(f"This needs the {extra} extra. In Bake Night's folder, run: {install}")
        raise


def _fail(text: str) -> None:
    from bakenight.core.errors import printable

    print("\n".join(map(printable, text.splitlines())), file=sys.stderr)
    raise SystemExit(2)
