"""The engine's files. Pyodide makes them itself, under Node, since bytecode suits one Python."""

import hashlib
import json
import shutil
from pathlib import Path

from . import CACHE, HERE, PACKAGE, filling, pinned, run

#: The parts of the package that no browser runs as Python.
_LEFT_OUT = ("art", "cli", "envs", "server", "web")
_NOT_DATA = (".c", ".pxd", ".pyd", ".so", ".stamp")
#: Renamed, because some hosts do not know that .mjs is JavaScript.
_FROM_PYODIDE = {
    "engine/pyodide.js": "pyodide.mjs",
    "engine/pyodide.asm.js": "pyodide.asm.mjs",
    "engine/pyodide.asm.wasm": "pyodide.asm.wasm",
}


def files() -> dict[str, bytes]:
    """By their paths in the site: the engine, the menu, the catalogues and the icons."""
    pyodide, resvg = pinned.npm_package("pyodide"), pinned.npm_package("@resvg/resvg-wasm")
    wheels, sources = pinned.wheels(), _sources()
    logo = PACKAGE / "art" / "common" / "logo.svg"
    recipe = [HERE / name for name in ("pins.toml", "bake.mjs", "bake.py")]
    inputs = hashlib.sha256()
    for path in (*recipe, logo, *sources):
        inputs.update(path.as_posix().encode() + path.read_bytes())
    # The engine asks which pictures there are, and never opens one.
    pictures = [f"bakenight/{name}" for name in read_folder(PACKAGE / "art", "art/")]
    inputs.update("".join(pictures).encode())
    baked = CACHE / f"engine-{inputs.hexdigest()[:16]}"
    if not baked.exists():
        for stale in CACHE.glob("engine-*"):
            shutil.rmtree(stale, ignore_errors=True)
        with filling(baked) as work:
            library = {path.relative_to(PACKAGE.parent).as_posix(): path for path in sources}
            library |= {path.relative_to(wheels).as_posix(): path for path in _under(wheels)}
            (work / "empty").touch()
            library |= dict.fromkeys(pictures, work / "empty")
            order = {"pyodide": pyodide, "resvg": resvg, "logo": logo, "library": library}
            (work / "order.json").write_text(json.dumps(order, default=str), encoding="utf-8")
            run(
                "Compiling the engine", "node", HERE / "bake.mjs", work / "order.json", work / "out"
            )
    made = {name: (pyodide / source).read_bytes() for name, source in _FROM_PYODIDE.items()}
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    made["engine/pyodide-lock.json"] = json.dumps(lock).encode()
    return made | read_folder(baked / "out")


def read_folder(folder: Path, prefix: str = "") -> dict[str, bytes]:
    return {prefix + p.relative_to(folder).as_posix(): p.read_bytes() for p in _under(folder)}


def _sources() -> list[Path]:
    return [
        path
        for path in _under(PACKAGE)
        if path.relative_to(PACKAGE).parts[0] not in _LEFT_OUT and path.suffix not in _NOT_DATA
    ]


def _under(folder: Path) -> list[Path]:
    """Not bytecode, which another process may be writing under a passing name."""
    paths = (path for path in folder.rglob("[!.]*") if path.parent.name != "__pycache__")
    return sorted(path for path in paths if path.is_file())
