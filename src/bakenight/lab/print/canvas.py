"""The PDF being drawn: shapes, pictures and words, in millimetres from a page's top left."""

from collections.abc import Sequence
from pathlib import Path

from fpdf import FPDF

from bakenight.core.edition.album import Album
from bakenight.core.messages import Message
from bakenight.lab.print.lettering import Lettering
from bakenight.lab.print.pictures import INK, WHITE, Pictures
from bakenight.parts.cards import Palette

# x, y, width, height
Area = tuple[float, float, float, float]


class Canvas:
    def __init__(
        self,
        size: tuple[float, float],
        low_ink: bool,
        lang: str,
        fonts: Sequence[Path],
        album: Album,
    ) -> None:
        self.pdf = FPDF(unit="mm", format=size)
        self.pdf.set_auto_page_break(False)
        self.pdf.set_margin(0)
        self.pdf.c_margin = 0
        self.low_ink = low_ink
        self.lang = lang
        self.ink = "#000000" if low_ink else INK
        self.letters = Lettering(self.pdf, fonts)
        self.picture = Pictures(self.pdf, low_ink, album).draw

    def panel(
        self,
        area: Area,
        radius: float,
        fill: str | None,
        edge: str | None = None,
        line: float = 0.4,
    ) -> None:
        """A rectangle with rounded corners. In low ink it is white inside."""
        if fill:
            self.pdf.set_fill_color(WHITE if self.low_ink else fill)
        if edge:
            self.pdf.set_draw_color(edge)
            self.pdf.set_line_width(min(line, 0.3) if self.low_ink else line)
        style = ("D" if edge else "") + ("F" if fill else "")
        self.pdf.rect(*area, style=style, round_corners=radius > 0, corner_radius=radius)

    def write(
        self,
        words: Message | str,
        area: Area,
        size: float,
        colour: str | None = None,
        bold: bool = False,
        centred: bool = True,
    ) -> None:
        self.pdf.set_text_color(colour or self.ink)
        text = words if isinstance(words, str) else words.text(self.lang)
        self.letters.fit(text, area, size, bold, centred)

    def label(
        self, words: Message | str, area: Area, radius: float, size: float, palette: Palette
    ) -> None:
        """White words on a strong colour, or in low ink the other way round."""
        x, y, width, height = area
        self.panel(area, radius, palette.strong, palette.strong)
        margin = min(width * 0.1, 2.5)
        inside = (x + margin, y + 0.3, width - 2 * margin, height - 0.6)
        self.write(words, inside, size, palette.strong if self.low_ink else WHITE, bold=True)
