"""The list of commands. Each imports what is heavy only when it runs."""

import importlib
import io
import sys
from typing import Annotated

from typer import Exit, Option, Typer

import bakenight
from bakenight.cli._errors import reporting_errors

# Each is a function of the same name in cli/<name>.py. `print` is `print_` there.
COMMANDS = (
    "serve",
    "play",
    "replay",
    "check",
    "simulate",
    "report",
    "compare",
    "tune",
    "import_csv",
    "export_csv",
    "tournament",
    "print",
)


def _show_version(wanted: bool) -> None:
    if wanted:
        engine = "compiled" if bakenight.COMPILED else "uncompiled"
        print(f"bakenight {bakenight.__version__} ({engine})")
        raise Exit


def _root(
    version: Annotated[
        bool,
        Option(
            "--version",
            callback=_show_version,
            is_eager=True,
            help="Show the version, and whether the rules are compiled.",
        ),
    ] = False,
) -> None:
    """Frenemy Pastry Party and Pie Splat: play them, test them and write bots for them.

    Example: bakenight serve
    """


def build_app() -> Typer:
    app = Typer(
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    for name in COMMANDS:
        module = importlib.import_module(f"bakenight.cli.{name}")
        app.command(name.replace("_", "-"))(
            getattr(module, name, None) or getattr(module, f"{name}_")
        )
    return app


def main() -> None:
    # A console that cannot show × or a player's name prints a stand-in for it.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    with reporting_errors():
        build_app()(prog_name="bakenight")
