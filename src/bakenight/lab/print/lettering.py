"""Fonts, and text that is wrapped and shrunk to fit its place."""

import re
import unicodedata
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from fpdf import FPDF
from fpdf.fonts import TTFFont

POINT = 25.4 / 72
LEADING = 1.25
MISSING = "□"
# Chinese and Japanese have no spaces: a line may break between any two characters, except
# after an opening mark or before a closing one.
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
_PIECE = re.compile(rf"\s*[「『（]*(?:[{_WIDE}]|[^\s{_WIDE}]+)[，。、；：！？」』）]*")


def _dejavu(name: str) -> Path:
    # Found without importing matplotlib, which takes longer than the printing.
    spec = find_spec("matplotlib")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("No module named 'matplotlib'", name="matplotlib")
    return Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf" / name


def _is_invisible(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cf") or "\ufe00" <= char <= "\ufe0f"


class Lettering:
    """Each character comes from the first font that has it: the given ones, then DejaVu Sans."""

    def __init__(self, pdf: FPDF, fonts: Sequence[Path]) -> None:
        self._pdf = pdf
        given = [self._add(f"given{number}", path) for number, path in enumerate(fonts)]
        pdf.add_font("dejavu", "", _dejavu("DejaVuSans.ttf"))
        pdf.add_font("dejavu", "B", _dejavu("DejaVuSans-Bold.ttf"))
        self._given = given[0] if given else None
        pdf.set_fallback_fonts([*given, "dejavu"], exact_match=False)
        # Otherwise fpdf2 would swap "{nb}" in a cake's name for the number of pages.
        pdf.alias_nb_pages("")
        self._maps = [font.cmap for font in pdf.fonts.values() if isinstance(font, TTFFont)]
        self._widths: dict[tuple[str, bool], float] = {}
        self.missing: set[str] = set()

    def wrap(self, text: str, width: float, size: float, bold: bool = False) -> list[str]:
        """`text` in lines of at most `width` mm at `size` points."""
        lines, used = [""], 0.0
        for whole in _PIECE.findall(self._printable(text)):
            for piece in [whole] if self.width(whole.lstrip(), size, bold) <= width else whole:
                if lines[-1] and used + self.width(piece, size, bold) > width:
                    lines.append("")
                    used = 0.0
                shown = piece if lines[-1] else piece.lstrip()
                lines[-1] += shown
                used += self.width(shown, size, bold)
        return lines

    def width(self, text: str, size: float, bold: bool) -> float:
        if (text, bold) not in self._widths:
            self._choose(10, bold)
            self._widths[text, bold] = self._pdf.get_string_width(text) / 10
        return self._widths[text, bold] * size

    def line(self, text: str, x: float, y: float, size: float, bold: bool = False) -> None:
        """Writes one of `wrap`'s lines, with its top left at (x, y)."""
        self._choose(size, bold)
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

    def _add(self, family: str, path: Path) -> str:
        if not path.is_file():
            raise ValueError(f"There is no font file at {path}.")
        try:
            self._pdf.add_font(family, "", path)
        except Exception as error:  # fontTools reports damage with many kinds of exception.
            raise ValueError(
                f"{path} cannot be read as a font. It should be a .ttf, .otf or .ttc file."
            ) from error
        return family

    def _choose(self, size: float, bold: bool) -> None:
        self._pdf.set_font(self._given or "dejavu", "B" if bold and not self._given else "", size)

    def _printable(self, text: str) -> str:
        shown = ""
        for char in " ".join(unicodedata.normalize("NFC", text).split()):
            if _is_invisible(char):
                continue
            if any(ord(char) in cmap for cmap in self._maps):
                shown += char
            else:
                self.missing.add(char)
                shown += MISSING
        return shown
