"""The table's art and an edition's own pictures, ready to draw in a PDF."""

import io
import re
from pathlib import Path
from typing import Any

from fpdf import FPDF
from fpdf.drawing import GraphicsContext
from fpdf.drawing_primitives import Transform
from fpdf.svg import SVGObject
from PIL import Image, ImageDraw

from bakenight.core.edition.album import Album
from bakenight.parts.art import source_of

ART = Path(__file__).parents[2] / "art"
INK = "#4a2c2a"
WHITE = "#ffffff"
# In low ink, outlines are black and every other colour keeps this share of its strength.
WASH = 0.2
# An own picture has no outlines to carry it, so it keeps more.
OWN_WASH = 0.5
OWN_ROUNDING = 0.16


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


def _rounded(name: str, jpeg: bytes, low_ink: bool) -> Image.Image:
    try:
        picture = Image.open(io.BytesIO(jpeg), formats=["JPEG"]).convert("RGB")
    except OSError:
        raise ValueError(f"The picture {name} is damaged. Choose it again.") from None
    mask, strength = Image.new("L", picture.size), round(255 * (OWN_WASH if low_ink else 1))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), OWN_ROUNDING * mask.width, strength)
    picture.putalpha(mask)
    return picture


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

    def __init__(self, pdf: FPDF, low_ink: bool, album: Album) -> None:
        self._pdf = pdf
        self._album = album
        self._own: dict[str, Image.Image] = {}
        self._low_ink = low_ink
        self._drawings: dict[str, _Drawing] = {}

    def draw(self, name: str, x: float, y: float, width: float) -> None:
        """Draws a picture with its top left at (x, y), as tall as its shape makes it."""
        found = source_of(name, self._album)
        if isinstance(found, bytes):
            own = name.partition("#")[2]
            if own not in self._own:
                self._own[own] = _rounded(own, found, self._low_ink)
            self._pdf.image(self._own[own], x, y, width)
            return
        if name not in self._drawings:
            source = found.read_text(encoding="utf-8")
            if self._low_ink:
                source = re.sub(r'(?<=")#\w+', lambda match: washed(match[0]), source)
            self._drawings[name] = _Drawing(source)
        drawing = self._drawings[name]
        placed = GraphicsContext()
        placed.transform = Transform.scaling(width / drawing.width).translate(x, y)
        placed.add_item(drawing, False)
        self._pdf.set_xy(0, 0)
        self._pdf.draw_path(placed, copy=False)
