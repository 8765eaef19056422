"""Fonts, and text that is wrapped and shrunk to fit its place."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from fpdf import FPDF

from bakenight.lab.print.fonts import USUAL, Fonts

POINT = 25.4 / 72
LEADING = 1.25
MISSING = "□"
# Chinese and Japanese have no spaces: a line may break between any two characters, except
# after an opening mark or before a closing one.
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
_PIECE = re.compile(rf"\s*[「『（]*(?:[{_WIDE}]|[^\s{_WIDE}]+)[，。、；：！？」』）]*")
_JOINERS = "\u200c\u200d"
_RIGHT_TO_LEFT = "\u200f"


def _is_invisible(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cf") or "\ufe00" <= char <= "\ufe0f"


def _is_mark(char: str) -> bool:
    return unicodedata.category(char).startswith("M")


def _needs_shaping(text: str) -> bool:
    """Whether letters join, move or run from the right. Shaping all text would be slower."""
    return not text.isascii() and any(
        _is_mark(char) or unicodedata.bidirectional(char) in ("R", "AL") for char in text
    )


def _starts_from_the_right(text: str) -> bool:
    ways = (unicodedata.bidirectional(char) for char in text)
    return next((way for way in ways if way in ("L", "R", "AL")), "L") != "L"


def _letters(word: str) -> list[str]:
    """Each with its marks."""
    letters = [""]
    for char in word:
        if not _is_mark(char):
            letters.append("")
        letters[-1] += char
    return letters


class Lettering:
    """Each character comes from the first of the `Fonts` that has it."""

    def __init__(self, pdf: FPDF, fonts: Sequence[Path]) -> None:
        self._pdf = pdf
        self._fonts = Fonts(pdf, fonts)
        # Otherwise fpdf2 would swap "{nb}" in a cake's name for the number of pages.
        pdf.alias_nb_pages("")
        self._widths: dict[tuple[str, bool], float] = {}
        self.missing: set[str] = set()

    def wrap(self, text: str, width: float, size: float, bold: bool = False) -> list[str]:
        """`text` in lines of at most `width` mm at `size` points."""
        lines, used = [""], 0.0
        for whole in _PIECE.findall(self._printable(text)):
            fits = self.width(whole.lstrip(), size, bold) <= width
            for piece in [whole] if fits else _letters(whole):
                if lines[-1] and used + self.width(piece, size, bold) > width:
                    lines.append("")
                    used = 0.0
                shown = piece if lines[-1] else piece.lstrip()
                lines[-1] += shown
                used += self.width(shown, size, bold)
        # Each line is ordered alone, and must keep the direction of the whole.
        if _starts_from_the_right(text):
            return [
                line if _starts_from_the_right(line) else _RIGHT_TO_LEFT + line for line in lines
            ]
        return lines

    def width(self, text: str, size: float, bold: bool) -> float:
        if (text, bold) not in self._widths:
            self._choose(text, 10, bold)
            self._widths[text, bold] = self._pdf.get_string_width(text) / 10
        return self._widths[text, bold] * size

    def line(self, text: str, x: float, y: float, size: float, bold: bool = False) -> None:
        """Writes one of `wrap`'s lines, with its top left at (x, y)."""
        self._choose(text, size, bold)
        self._pdf.set_xy(x, y)
        self._pdf.cell(h=size * POINT * LEADING, text=text)

    def fit(
        self,
        text: str,
        area: tuple[float, float, float, float],
        size: float,
        bold: bool = False,
        centred: bool = True,
    ) -> None:
        """Writes all of `text` in (x, y, width, height), at `size` points or as near as fits."""
        x, y, width, height = area
        # A word is split only if it would otherwise be too small to read.
        pieces = _PIECE.findall(self._printable(text))
        widest = max((self.width(piece.lstrip(), 1, bold) for piece in pieces), default=0)
        if widest:
            size = min(size, max(7, 0.999 * width / widest))
        while len(lines := self.wrap(text, width, size, bold)) * size * POINT * LEADING > height:
            size *= 0.95
        step = size * POINT * LEADING
        top = y + (height - len(lines) * step) / 2
        for row, line in enumerate(lines):
            indent = (width - self.width(line, size, bold)) / 2 if centred else 0
            self.line(line, x + indent, top + row * step, size, bold)

    def _choose(self, text: str, size: float, bold: bool) -> None:
        shaped = _needs_shaping(text)
        family = self._fonts.best_for(text) if shaped else self._fonts.first
        self._pdf.set_text_shaping(shaped)
        self._pdf.set_font(family, "B" if bold and family == USUAL else "", size)

    def _printable(self, text: str) -> str:
        shown, shaped = "", _needs_shaping(text)
        for char in " ".join(unicodedata.normalize("NFC", text).split()):
            if _is_invisible(char) and not (shaped and char in _JOINERS):
                continue
            if self._fonts.has(char):
                shown += char
            else:
                self.missing.add(char)
                shown += MISSING
        return shown
