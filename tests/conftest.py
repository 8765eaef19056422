import signal
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import settings

import bakenight
from bakenight.core.stamp import is_fresh

# The rl extra leaves OpenSpiel out only here. On any other Python, its absence is a failure.
NO_OPENSPIEL = sys.version_info >= (3, 15) and not find_spec("pyspiel")
collect_ignore = ["envs/test_openspiel.py"] if NO_OPENSPIEL else []

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_sessionstart():
    # A background job ignores Ctrl-C, and nohup a hang-up. Commands under test would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: None)
    if bakenight.COMPILED and not is_fresh(Path(bakenight.__file__).parent):
        pytest.exit("The compiled rules are older than their source. Run scripts/test.py.", 1)
