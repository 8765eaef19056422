"""Fetches what pins.toml names, once, through whichever registries npm and pip are set to use."""

import base64
import hashlib
import shutil
import sys
import tarfile
import tomllib
import venv
import zipfile
from importlib.util import find_spec
from pathlib import Path

from . import CACHE, HERE, BuildError, filling, run

PINS = tomllib.loads((HERE / "pins.toml").read_text(encoding="utf-8"))


def npm_package(name: str) -> Path:
    """The folder of its files. No script of the package is run to install it."""
    pin = PINS["npm"][name]
    home = _home("npm", pin)
    if not home.exists():
        with filling(home) as work:
            wanted = f"{name}@{pin['version']}"
            run(f"Fetching {wanted}", "npm", "pack", wanted, "--pack-destination", work)
            (packed,) = work.glob("*.tgz")
            digest = base64.b64encode(hashlib.sha512(packed.read_bytes()).digest()).decode()
            if f"sha512-{digest}" != pin["integrity"]:
                raise BuildError(f"{wanted} does not have the checksum that pins.toml gives it.")
            with tarfile.open(packed) as archive:
                for member in archive:
                    if content := archive.extractfile(member):
                        (work / Path(member.name).name).write_bytes(content.read())
            packed.unlink()
    return home


def wheels() -> Path:
    """A folder with every wheel unpacked into it."""
    target = PINS["target"]
    home = _home("wheels", [target, PINS["wheels"]])
    if not home.exists():
        with filling(home) as work:
            scratch = work / "scratch"
            scratch.mkdir()
            lines = [
                f"{name}=={pin['version']} --hash=sha256:{pin['sha256']}\n"
                for name, pin in PINS["wheels"].items()
            ]
            (scratch / "wanted.txt").write_text("".join(lines), encoding="utf-8")
            run(
                "Fetching the wheels",
                *(_python_with_pip(scratch), "-m", "pip", "download", "--no-deps"),
                *("--only-binary", ":all:", "--require-hashes", "-r", scratch / "wanted.txt"),
                *("--platform", target["platform"], "--python-version", target["python"]),
                *("--dest", scratch),
            )
            for wheel in scratch.glob("*.whl"):
                with zipfile.ZipFile(wheel) as archive:
                    archive.extractall(work)
            shutil.rmtree(scratch)
    return home


def _python_with_pip(scratch: Path) -> str:
    """Debian's Python has no pip outside an environment."""
    if find_spec("pip"):
        return sys.executable
    builder = venv.EnvBuilder(with_pip=True)
    builder.create(scratch / "venv")
    return builder.ensure_directories(scratch / "venv").env_exe


def _home(kind: str, pin: object) -> Path:
    return CACHE / f"{kind}-{hashlib.sha256(repr(pin).encode()).hexdigest()[:16]}"
