"""What the terminal shows once the server is listening."""

from __future__ import annotations

import io
import os
import sys
from pathlib import Path

import segno


def say(text: str) -> None:
    encoding = sys.stdout.encoding or "ascii"
    print(text.encode(encoding, "replace").decode(encoding), flush=True)


def show(here: str, nearby: list[str] | None, public_url: str | None, folder: Path) -> None:
    """`nearby` is None unless other devices were invited."""
    lines = [f"Bake Night is ready at {here}"]
    if public_url:
        lines.append(f"Players open {public_url}")
    if nearby:
        lines += [f"On the same Wi-Fi, open {nearby[0]} or scan this:", qr_text(nearby[0])]
        if nearby[1:]:
            lines.append(f"If that does not open, try {' or '.join(nearby[1:])}")
    elif nearby is not None:
        lines.append("This computer is on no network, so no phone can reach it yet.")
    elif not public_url:
        lines.append("To let phones on this network join, start it with --lan.")
    say("\n".join([*lines, f"Tables are kept in {folder}. Press Ctrl-C to stop."]))


def qr_text(url: str) -> str:
    code, drawing = segno.make_qr(url), io.StringIO()
    code.terminal(drawing, border=2, compact=True)
    try:
        drawing.getvalue().encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        rows = code.matrix_iter(border=2)
        return "\n".join("".join("  " if dark else "##" for dark in row) for row in rows)
    lines = drawing.getvalue().splitlines()
    if sys.stdout.isatty() and sys.platform != "win32" and not os.environ.get("NO_COLOR"):
        # The blocks are the light squares, which a light theme would turn dark.
        lines = [f"\x1b[97;40m{line}\x1b[0m" for line in lines]
    return "\n".join(lines)
