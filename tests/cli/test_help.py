import shlex
import subprocess
import sys

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from bakenight.cli.main import build_app

HEAVY = {"jinja2", "matplotlib", "numpy", "optuna", "rich", "scipy", "starlette", "uvicorn"}
COMMANDS = get_command(build_app()).commands


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_an_example_that_it_accepts(name):
    shown = CliRunner().invoke(build_app(), [name, "--help"])
    assert (shown.exit_code, "Example: bakenight" in shown.output) == (0, True)
    example = shlex.split(COMMANDS[name].help.split("Example:")[1].split("\n\n")[0])
    assert example[:2] == ["bakenight", name]
    COMMANDS[name].make_context(name, example[2:])


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "bakenight", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {*HEAVY, "bakenight.core"}


def test_the_list_of_commands_says_what_each_command_says_of_itself():
    listed = get_command(build_app(loaded=())).commands
    assert {name: command.help for name, command in listed.items()} == {
        name: command.help.split("\n")[0] for name, command in COMMANDS.items()
    }
