"""`bakenight print`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from bakenight.cli._lab import check_target, write_whole
from bakenight.cli._options import Changes, EditionName, GameName, load_game
from bakenight.core.errors import printable
from bakenight.games import game_named


def print_(
    game: GameName,
    out: Annotated[
        Path | None, Option(metavar="FILE.pdf", help="Where to write. By default, GAME.pdf.")
    ] = None,
    edition: EditionName = None,
    changes: Changes = None,
    paper: Annotated[str, Option(help="a4 or letter.")] = "a4",
    backs: Annotated[
        bool, Option("--backs", help="Add backs, to print on both sides (flip on the long edge).")
    ] = False,
    low_ink: Annotated[bool, Option("--low-ink", help="White cards with pale pictures.")] = False,
    lang: Annotated[str, Option(help="The language of the cards and rules, such as es.")] = "en",
    font: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="A font to use before DejaVu Sans. Can be repeated."),
    ] = None,
) -> None:
    """Make a print-and-play PDF: the cards and a rules sheet.

    Example: bakenight print pie-splat --edition junior --backs --out junior.pdf
    """
    from bakenight.lab.print import print_and_play

    loaded = load_game(game, game_named(game).min_players, edition, changes)
    out = out or Path(f"{loaded.id}.pdf")
    check_target(out, ".pdf")
    printout = print_and_play(
        loaded, paper=paper, backs=backs, low_ink=low_ink, lang=lang, fonts=font or ()
    )
    write_whole(out, printout.pdf)
    sides = ", on both sides, flipping on the long edge" if backs else ""
    print(f"Wrote {printable(str(out))}: {printout.cards} cards, {printout.pages} pages.")
    print(f"Print it at actual size (100%){sides}.")
    if printout.missing_glyphs:
        print(_missing(printout.missing_glyphs), file=sys.stderr)


def _missing(glyphs: tuple[str, ...]) -> str:
    names = [f"{printable(glyph)} (U+{ord(glyph):04X})" for glyph in glyphs]
    return (
        f"These characters are not in the font, and print as empty squares: {', '.join(names)}.\n"
        "Give a font that has them with --font FILE."
    )
