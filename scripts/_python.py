"""Turns away a Python that cannot run Bake Night. Python 2.7 must be able to read this file."""

import sys

OLDEST = (3, 11)
# What some systems leave out of Python, and the Debian package that brings it.
PARTS = (("venv", "python3-venv"), ("ensurepip", "python3-venv"), ("sqlite3", "python3-full"))


def require_python():
    if sys.version_info < OLDEST:
        found = ".".join(map(str, sys.version_info[:2]))
        sys.exit(
            "Bake Night needs Python 3.11 or newer, and this is " + found + ": "
            "install one from https://www.python.org/downloads/ and run this again with it."
        )
    for module, package in PARTS:
        try:
            __import__(module)
        except ImportError:
            sys.exit(
                "This Python lacks its " + module + " module: on Debian or Ubuntu, run "
                "`sudo apt install " + package + "`; elsewhere, install Python from python.org."
            )
