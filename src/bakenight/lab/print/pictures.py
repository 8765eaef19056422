"""The table's own art, ready to draw in a PDF."""

import re
from pathlib import Path
from typing import Any

from fpdf import FPDF
from fpdf.drawing import GraphicsContext
from fpdf.drawing_primitives import Transform
from fpdf.svg import SVGObject

ART = Path(__file__).parents[2] / "art"
INK = "#4a2c2a"
WHITE = "#ffffff"
# In low ink, outlines are black and every other colour keeps this share of its strength.
WASH = 0.2


def washed(colour: str) -> str:
    if colour == INK:
        return "#000000"
    digits = colour[1:] if len(colour) == 7 else "".join(digit * 2 for digit in colour[1:])
    return "#" + bytes(255 - int((255 - part) * WASH) for part in bytes.fromhex(digits)).hex()


def edge_colour(name: str) -> str:
    """The colour at the rim of a card back, whose first shape is its ground."""
    return str(re.findall(r'fill="(#\w+)"', _source(name))[0])


def _source(name: str) -> str:
    return (ART / f"{name}.svg").read_text(encoding="utf-8")


class _Drawing(GraphicsContext):
    """Works out its PDF operators once. Doing so for every copy is most of a print's time."""

    def __init__(self, source: str) -> None:
        super().__init__()
        picture = SVGObject(source)
        assert picture.viewbox
        self.width = picture.viewbox[2]
        self.add_item(picture.base_group, False)
        self._rendered: Any = None

    def render(self, *args: Any, **options: Any) -> Any:
        self._rendered = self._rendered or super().render(*args, **options)
        return self._rendered


class Pictures:
    """The pictures of one document."""

    def __init__(self, pdf: FPDF, low_ink: bool) -> None:
        self._pdf = pdf
        self._low_ink = low_ink
        self._drawings: dict[str, _Drawing] = {}

    def draw(self, name: str, x: float, y: float, width: float) -> None:
        """Draws a picture with its top left at (x, y), as tall as its shape makes it."""
        if name not in self._drawings:
            source = _source(name)
            if self._low_ink:
                source = re.sub(r'(?<=")#\w+', lambda match: washed(match[0]), source)
            self._drawings[name] = _Drawing(source)
        drawing = self._drawings[name]
        placed = GraphicsContext()
        placed.transform = Transform.scaling(width / drawing.width).translate(x, y)
        placed.add_item(drawing, False)
        self._pdf.set_xy(0, 0)
        self._pdf.draw_path(placed, copy=False)
