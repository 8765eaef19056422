"""What the lab's process runs. The lab is imported there, so the server itself never loads it."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Mapping
from importlib import import_module
from typing import Any


def load(module: str) -> None:
    import_module(module)


def printout(data: Mapping[str, Any], options: Mapping[str, Any]) -> tuple[bytes, str]:
    """The PDF or a ZIP of pictures, and the characters that no font has."""
    from bakenight.games import GAMES
    from bakenight.games.loading import edition_in
    from bakenight.lab.print import print_and_play

    edition = edition_in(data)
    kind = GAMES[edition.game]
    game, layout = kind.of(kind.min_players, edition), options["format"]
    looks = {name: options[name] for name in ("low_ink", "lang")}
    if layout == "pdf":
        printed = print_and_play(game, paper=options["paper"], backs=options["backs"], **looks)
        return printed.pdf, "".join(printed.missing_glyphs)

    from bakenight.lab.print.images import LAYOUTS, card_images

    images = card_images(game, LAYOUTS[layout], **looks)
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, content in images.files.items():
            archive.writestr(name, content)
    return out.getvalue(), "".join(images.missing_glyphs)
