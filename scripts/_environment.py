"""Keeps .venv in step with the checkout, with nothing but the standard library.

Each step leaves a note of what it was done from, and is done again only when that changes.
"""

import hashlib
import os
import runpy
import shutil
import signal
import sqlite3
import subprocess
import sys
import tomllib
import venv
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NoReturn

WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent.parent
PACKAGE = ROOT / "src" / "bakenight"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
NOTES = VENV / "setup"
LOG = NOTES / "log.txt"
# Exists while set-up goes on in the background, so that the page can say so.
INSTALLING = NOTES / "installing"
BASE = "base"


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def prepare(extras: Sequence[str] = (), compiled: bool = True) -> None:
    """Makes the environment and installs Bake Night with those extras.

    Without `compiled`, rules that have yet to be compiled are left to run as they are.
    """
    groups = [BASE, *extras]
    if _has_python() and not _missing(groups) and (_is_built() if compiled else _can_run()):
        return
    try:
        with _one_at_a_time():
            if not _has_python():
                _make_environment()
            _install(groups)
            if compiled:
                _build()
            elif not _can_run():
                _link("plain")
    except KeyboardInterrupt:
        say("\nStopped. Run the same command to carry on.")
        sys.exit(130)
    except (OSError, sqlite3.Error, subprocess.CalledProcessError) as error:
        sys.exit(f"Bake Night could not be set up in {VENV}: {error}")


def finish_in_background(extra: str) -> None:
    """Compiles, then installs an extra, beyond the reach of Ctrl-C, which would leave them half
    written. A process that is already running stays uncompiled; those it starts later are not."""
    if _is_built() and not _missing([extra]):
        return
    say(f"The fast rules and the {extra} are being set up in the background. Play meanwhile!")
    INSTALLING.touch()
    os.environ["BAKENIGHT_INSTALLING"] = str(INSTALLING)
    subprocess.Popen(
        [PYTHON, __file__, extra],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def become(module: str, arguments: Sequence[str]) -> NoReturn:
    """Runs a module in the environment, in place of this process."""
    command = [str(PYTHON), "-m", module, *arguments]
    if not WINDOWS:
        os.execv(PYTHON, command)
    # Windows has no exec. Ctrl-C reaches the child too, which decides when to stop.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def _is_done(step: str, inputs: str) -> bool:
    note = NOTES / f"{step}.done"
    return note.exists() and note.read_text(encoding="utf-8") == inputs


def _mark_done(step: str, inputs: str) -> None:
    (NOTES / f"{step}.done").write_text(inputs, encoding="utf-8")


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """SQLite's lock works on every platform, and ends with the process that holds it."""
    NOTES.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(NOTES / "lock", timeout=1)) as lock:
        told = False
        while True:
            try:
                lock.execute("BEGIN EXCLUSIVE")
                break
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                if not told:
                    say("Waiting for an earlier install to finish...")
                told = True
        yield


def _python_inputs() -> str:
    """An environment breaks when its folder moves, or when its Python is upgraded under it."""
    probe = [PYTHON, "-I", "-S", "-c", "import sys; print(sys.version_info[:2])"]
    try:
        return f"{ROOT} {subprocess.run(probe, capture_output=True, text=True).stdout}"
    except OSError:
        return ""


def _has_python() -> bool:
    return _is_done("python", _python_inputs())


def _make_environment() -> None:
    say(f"Setting up in {VENV}. Only the first run takes a while.")
    for note in NOTES.glob("*.done"):
        note.unlink()
    if Path(sys.prefix).resolve() == VENV:
        subprocess.run([PYTHON, "-m", "ensurepip"], check=True, stdout=subprocess.DEVNULL)
    else:
        # A link to a Python that has gone, or to another one, would be kept otherwise.
        for old in PYTHON.parent.glob("python*"):
            old.unlink()
        venv.EnvBuilder(with_pip=True, symlinks=not WINDOWS).create(VENV)
    _mark_done("python", _python_inputs())


def _requirements(group: str) -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    if group == BASE:
        return [*project["build-system"]["requires"], *project["project"]["dependencies"]]
    return project["project"]["optional-dependencies"][group]


def _install_inputs(group: str) -> str:
    return f"{_requirements(group)} {_digest('constraints.txt')}"


def _missing(groups: Sequence[str]) -> list[str]:
    return [group for group in groups if not _is_done(group, _install_inputs(group))]


def _install(groups: Sequence[str]) -> None:
    if not (missing := _missing(groups)):
        return
    say("Installing packages...")
    wanted = [requirement for group in missing for requirement in _requirements(group)]
    if not _pip("--only-binary", ":all:", "--constraint", "constraints.txt", *wanted):
        say("The versions in constraints.txt are not to be had here. Trying others...")
        if not _pip("--prefer-binary", *wanted):
            _give_up("Installing failed: this machine is offline, or a package lacks this Python.")
    for group in missing:
        _mark_done(group, _install_inputs(group))


def _stamp() -> dict[str, Any]:
    return runpy.run_path(str(PACKAGE / "core" / "stamp.py"))


def _build_inputs() -> str:
    stamp = _stamp()
    sources = stamp["fingerprint"](PACKAGE)
    binaries = len(_binaries()), stamp["is_fresh"](PACKAGE)
    mode = os.environ.get("BAKENIGHT_BUILD", "")
    return f"{sources} {binaries} {mode} {_digest('pyproject.toml')} {_digest('setup.py')}"


def _binaries() -> list[Path]:
    return [*PACKAGE.rglob("*.so"), *PACKAGE.rglob("*.pyd")]


def _is_built() -> bool:
    return _is_done("build", _build_inputs())


def _can_run() -> bool:
    """Whether Bake Night is installed, with no binary that is older than its source."""
    is_fresh = not _binaries() or _stamp()["is_fresh"](PACKAGE)
    return is_fresh and _is_done("link", _digest("pyproject.toml"))


def _link(mode: str) -> None:
    """Installs the checkout itself. `mode` is setup.py's BAKENIGHT_BUILD."""
    # Python prefers a binary to its source, so an old one must not outlive a failed build.
    for binary in _binaries():
        binary.unlink()
    shutil.rmtree(ROOT / "build" / "c", ignore_errors=True)
    if not _pip("--no-deps", "--no-build-isolation", "--editable", ".", BAKENIGHT_BUILD=mode):
        _give_up("Bake Night could not be built.")
    _mark_done("link", _digest("pyproject.toml"))


def _build() -> None:
    if _is_built():
        return
    say("Compiling the rules, which is the longest step...")
    _link(os.environ.get("BAKENIGHT_BUILD", ""))
    if not _binaries():
        say("The rules were not compiled, which takes a C compiler. All works, but more slowly.")
    _mark_done("build", _build_inputs())


def _digest(name: str) -> str:
    return hashlib.sha256((ROOT / name).read_bytes()).hexdigest()


def _pip(*arguments: str, **environment: str) -> bool:
    command = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--no-compile"]
    with LOG.open("wb") as log:
        status = subprocess.call(
            [*command, *arguments],
            cwd=ROOT,
            env=os.environ | environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
    return status == 0


def _give_up(text: str) -> NoReturn:
    last_lines = LOG.read_text(encoding="utf-8", errors="replace").splitlines()[-5:]
    sys.exit("\n".join([*last_lines, f"{text} The whole log is in {LOG}"]))


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)
    try:
        with _one_at_a_time():
            try:
                _build()
            finally:
                _install(sys.argv[1:])
    finally:
        INSTALLING.unlink(missing_ok=True)
