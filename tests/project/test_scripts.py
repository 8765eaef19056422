"""scripts/run.py and scripts/test.py. CI runs the second for real; here pip is a stand-in."""

import ast
import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("script", ["run.py", "test.py"])
@pytest.mark.parametrize(
    ("damage", "advice"),
    [
        ("sys.version_info = (3, 10, 4)", "needs Python 3.11 or newer, and this is 3.10"),
        ("sys.modules['ensurepip'] = None", "apt install python3-venv"),
    ],
)
def test_an_unfit_python_gets_one_line(script, damage, advice):
    code = f"import runpy, sys; {damage}; runpy.run_path('{script}', run_name='__main__')"
    command = [sys.executable, "-B", "-c", code]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT / "scripts")
    assert (done.returncode, done.stderr.count("\n"), advice in done.stderr) == (1, 1, True)


@pytest.mark.parametrize("script", ["run.py", "test.py", "_python.py"])
def test_what_an_old_python_reads_has_no_new_syntax(script):
    text = (ROOT / "scripts" / script).read_text(encoding="ascii")
    newer = (ast.JoinedStr, ast.AnnAssign, ast.Starred)
    for node in ast.walk(ast.parse(text, feature_version=(3, 4))):
        assert not isinstance(node, newer)
        assert not (getattr(node, "returns", None) or getattr(node, "annotation", None))


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """The set-up module of a small copy of the project. `steps()` runs it and says what it did."""
    for name in ("pyproject.toml", "setup.py", "constraints.txt", "scripts/_environment.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    core = "src/bakenight/core"
    built = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    shutil.copytree(ROOT / core, tmp_path / core, ignore=built)
    spec = importlib.util.spec_from_file_location("copy", tmp_path / "scripts/_environment.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    done = []

    def pip(*arguments, BAKENIGHT_BUILD=None):
        done.append({None: "install", "plain": "link"}.get(BAKENIGHT_BUILD, "build"))
        module.LOG.write_text("pip's last words")
        return module.is_online

    def steps(*extras, compiled=True):
        done.clear()
        module.prepare(extras, compiled)
        return done[:]

    monkeypatch.setattr(module.venv.EnvBuilder, "_setup_pip", lambda *_: done.append("venv"))
    module._pip, module.steps, module.is_online = pip, steps, True
    return module


def edit(path):
    with path.open("a") as file:
        file.write("# edited\n")


def test_each_step_runs_again_only_when_its_inputs_change(checkout):
    assert checkout.steps() == ["venv", "install", "build"]
    assert checkout.steps() == []
    edit(checkout.PACKAGE / "core/view.py")
    assert checkout.steps() == []
    for changed in ("src/bakenight/core/state.py", "src/bakenight/core/state.pxd", "setup.py"):
        edit(checkout.ROOT / changed)
        assert checkout.steps() == ["build"]
    assert checkout.steps("lab") == ["install"]
    assert checkout.steps("lab") == []
    checkout.PYTHON.unlink()
    assert checkout.steps() == ["venv", "install", "build"]


def test_an_old_binary_does_not_outlive_a_build_that_makes_none(checkout):
    checkout.steps()
    (checkout.PACKAGE / "core/state.so").touch()
    assert checkout.steps() == ["build"]
    assert not (checkout.PACKAGE / "core/state.so").exists()


def test_a_game_never_waits_for_the_compiler_nor_runs_on_a_stale_binary(checkout):
    assert checkout.steps(compiled=False) == ["venv", "install", "link"]
    assert checkout.steps(compiled=False) == []
    assert checkout.steps() == ["build"]
    binary = checkout.PACKAGE / "core/state.so"
    binary.touch()
    checkout._stamp()["write_stamp"](checkout.PACKAGE, checkout.PACKAGE)
    assert (checkout.steps(compiled=False), binary.exists()) == ([], True)
    edit(checkout.PACKAGE / "core/state.py")
    assert (checkout.steps(compiled=False), binary.exists()) == (["link"], False)


def test_a_failed_install_says_so_and_is_tried_again(checkout):
    checkout.is_online = False
    with pytest.raises(SystemExit, match=r"pip's last words\n.*offline"):
        checkout.steps()
    checkout.is_online = True
    assert checkout.steps() == ["install", "build"]


def test_the_constraints_are_plain_pins():
    lines = (ROOT / "constraints.txt").read_text(encoding="ascii").splitlines()
    assert all(line.count("==") == 1 and ":" not in line for line in lines if line[0] != "#")
