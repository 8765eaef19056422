"""Tells whether the binaries were compiled from the sources that lie beside them.

An editable install goes on using an old binary after its .py is edited. setup.py runs this
file before the package exists, so it imports the standard library only.
"""

import hashlib
from pathlib import Path

STAMP_FILE = "compiled.stamp"


def fingerprint(package: Path) -> str:
    digest = hashlib.sha256()
    for header in sorted(package.rglob("*.pxd")):
        digest.update(header.read_bytes())
        digest.update(header.with_suffix(".py").read_bytes())
    for constants in sorted([*package.rglob("codes.py"), package / "core" / "limits.py"]):
        digest.update(constants.read_bytes())
    return digest.hexdigest()


def write_stamp(sources: Path, binaries: Path) -> None:
    (binaries / STAMP_FILE).write_text(fingerprint(sources), encoding="ascii")


def is_fresh(package: Path) -> bool:
    stamp = package / STAMP_FILE
    return stamp.exists() and stamp.read_text(encoding="ascii") == fingerprint(package)
