"""The same source gives the same games compiled, uncompiled and with bounds checked."""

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


@pytest.fixture(scope="module")
def compiled():
    return fingerprints()


def python(folder, *arguments, **environment):
    path = os.pathsep.join([str(folder / "src"), str(ROOT)])
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": path} | environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@needs_compiler
def test_compiled_and_uncompiled_rules_and_bots_play_the_same_games(sources, compiled):
    assert bakenight.COMPILED
    assert python(sources, "-m", "tests.games.fingerprint") == f"False {compiled}"
    assert python(sources, "-m", "bakenight", "--version").endswith("(uncompiled)")


@needs_compiler
@pytest.mark.skipif(sys.platform == "win32", reason="the checks need GCC or Clang")
def test_no_index_leaves_its_array_even_at_the_editions_limits(sources, compiled):
    for name in ("setup.py", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, sources)
    python(sources, "setup.py", "build_ext", "--inplace", BAKENIGHT_BUILD="checked")
    assert python(sources, "-m", "tests.games.fingerprint") == f"True {compiled}"
    edited = str(ROOT / "tests" / "games" / "test_edited.py")
    assert " passed" in python(sources, "-m", "pytest", "-q", "-p", "no:cacheprovider", edited)


def test_an_edit_to_compiled_source_marks_the_binaries_stale(sources):
    package = sources / "src" / "bakenight"
    write_stamp(package, package)
    assert is_fresh(package)
    with (package / "games" / "frenemy" / "rules.py").open("a") as file:
        file.write("\n")
    assert not is_fresh(package)
