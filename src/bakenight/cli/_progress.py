"""Progress on standard error, for runs that turn out to be long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_line(total: int, unit: str = "games") -> Iterator[Callable[[int], None]]:
    """Yields a function to call with the number done. A terminal gets one line, rewritten."""
    on_terminal = sys.stderr.isatty()
    pause = 0.2 if on_terminal else 5.0
    started = time.monotonic()
    due = started + 1.0
    width = 0

    def show(done: int) -> None:
        nonlocal due, width
        now = time.monotonic()
        if now < due or not done:
            return
        due = now + pause
        left = (now - started) * (total - done) / done
        line = f"{done:,} of {total:,} {unit} ({done / total:.0%}), about {left:.0f} s left"
        width = max(width, len(line))
        print(line.ljust(width), end="\r" if on_terminal else "\n", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if on_terminal and width:
            print(" " * width, end="\r", file=sys.stderr, flush=True)
