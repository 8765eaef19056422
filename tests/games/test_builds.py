"""The same source gives the same games compiled and uncompiled."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import bakenight
from bakenight.core.stamp import is_fresh, write_stamp
from tests.games.fingerprint import fingerprints

ROOT = Path(__file__).parents[2]
BINARIES = shutil.ignore_patterns("*.so", "*.pyd", "*.stamp", "__pycache__", "*.egg-info")
needs_compiler = pytest.mark.skipif(
    not bakenight.COMPILED and not os.environ.get("CI"), reason="this machine has no C compiler"
)


@pytest.fixture
def sources(tmp_path):
    shutil.copytree(ROOT / "src", tmp_path / "src", ignore=BINARIES)
    return tmp_path


def python(folder, *arguments):
    path = os.pathsep.join([str(folder / "src"), str(ROOT)])
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": path},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@needs_compiler
def test_compiled_and_uncompiled_rules_and_bots_play_the_same_games(sources):
    assert bakenight.COMPILED
    uncompiled = python(sources, "-m", "tests.games.fingerprint", "--few-pies")
    assert uncompiled == f"False {fingerprints(few_pies=True)}"
    assert python(sources, "-m", "bakenight", "--version").endswith("(uncompiled)")


def test_an_edit_to_compiled_source_marks_the_binaries_stale(sources):
    package = sources / "src" / "bakenight"
    write_stamp(package, package)
    assert is_fresh(package)
    with (package / "games" / "frenemy" / "rules.py").open("a") as file:
        file.write("\n")
    assert not is_fresh(package)
