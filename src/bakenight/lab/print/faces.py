"""Draws one card, front or back."""

from bakenight.lab.print.canvas import Area, Canvas
from bakenight.lab.print.pictures import WHITE
from bakenight.parts.cards import Face, Palette, Token

WIDTH, HEIGHT = 63.0, 88.0
# A white rim, so that a cut which wanders takes nothing with it.
RIM = 2.75
CORNER = 13.0


def draw_front(canvas: Canvas, face: Face, backdrop: str, x: float, y: float) -> None:
    _Front(canvas, face, backdrop, x, y).draw()


def draw_back(canvas: Canvas, back: str, x: float, y: float) -> None:
    scale = 0.5 if canvas.low_ink else 1
    canvas.picture(back, x + WIDTH * (1 - scale) / 2, y + HEIGHT * (1 - scale) / 2, WIDTH * scale)


class _Front:
    """Measures are from the card's own top left."""

    def __init__(self, canvas: Canvas, face: Face, backdrop: str, x: float, y: float) -> None:
        self.canvas, self.face, self.backdrop, self.x, self.y = canvas, face, backdrop, x, y
        self.palette: Palette = face.palette

    def draw(self) -> None:
        frame = self._band(RIM, HEIGHT - 2 * RIM, WIDTH - 2 * RIM)
        self.canvas.panel(frame, 4, self.palette.tint, self.palette.strong, 0.9)
        if self.face.headline:
            self._number()
        elif self.face.text or self.face.tokens:
            self._described()
        else:
            self._portrait()
        self._corner()
        if self.face.badge:
            area = (self.x + WIDTH - RIM - 15.5, self.y + RIM, 15.5, 10.5)
            self.canvas.label(self.face.badge, area, 4, 18, self.palette)

    def _number(self) -> None:
        self._backdrop(39, 54)
        self.canvas.write(self.face.headline, self._band(23, 32, 37), 64, self.palette.strong, True)
        if self.face.text:
            self._details(64, 17)
            return
        self._picture(self.face.picture, 72, 20)
        with self.canvas.pdf.rotation(180, self.x + WIDTH / 2, self.y + HEIGHT / 2):
            self._corner()

    def _portrait(self) -> None:
        size = 46 if self.face.stamp else 40
        self._backdrop(41, 53)
        self._picture(self.face.picture, 40.5, size)
        if self.face.stamp:
            plaque = self._band(40.5 - size * 0.19, size * 0.34, size * 0.4)
            self.canvas.write(self.face.stamp, plaque, 32, bold=True)
        self._title(70, 11, 16)

    def _described(self) -> None:
        self._backdrop(29.5, 47)
        self._picture(self.face.picture, 28.5, 38)
        self._details(53, 29, inset=6.5)
        self._title(49, 9.5, 12)

    def _details(self, top: float, height: float, inset: float = 0) -> None:
        """A white box of text and tokens, which start `inset` below its top."""
        self.canvas.panel(self._band(top, height, 51), 2.5, WHITE)
        top, height = top + inset, height - inset - 1
        row = (8.0 if self.face.text else height) if self.face.tokens else 0
        if self.face.text:
            self.canvas.write(self.face.text, self._band(top, height - row - 1, 47), 10.5)
        tokens = self.face.tokens
        for place, token in enumerate(tokens):
            width = min(16, 49 / len(tokens))
            left = self.x + WIDTH / 2 + (place - len(tokens) / 2) * width
            self._token(token, (left, self.y + top + height - row, width, row))

    def _token(self, token: Token, area: Area) -> None:
        x, y, width, height = area
        if not token.picture:
            self.canvas.label(token.label, (x + 1.5, y + 0.5, width - 3, 6.5), 3, 12, self.palette)
            return
        size = min(13, width - 0.5)
        top = y + (height - size - 7.5) / 2
        self.canvas.picture(token.picture, x + (width - size) / 2, top, size)
        self.canvas.write(token.label, (x + 0.5, top + size, width - 1, 7.5), 17, bold=True)

    def _corner(self) -> None:
        x, y = self.x + RIM, self.y + RIM
        if self.face.corner:
            self.canvas.label(self.face.corner, (x, y, 15.5, 10.5), 4, 18, self.palette)
        elif self.face.corner_picture:
            self.canvas.panel((x, y, CORNER, CORNER), 4, WHITE, self.palette.strong, 0.9)
            self.canvas.picture(self.face.corner_picture, x + 1.25, y + 1.25, CORNER - 2.5)

    def _title(self, top: float, height: float, size: float) -> None:
        if self.face.title:
            self.canvas.label(self.face.title, self._band(top, height, 53), 4.5, size, self.palette)

    def _backdrop(self, middle: float, size: float) -> None:
        if not self.canvas.low_ink:
            self._picture(self.backdrop, middle, size)

    def _picture(self, name: str, middle: float, size: float) -> None:
        self.canvas.picture(name, self.x + (WIDTH - size) / 2, self.y + middle - size / 2, size)

    def _band(self, top: float, height: float, width: float) -> Area:
        """An area centred across the card."""
        return self.x + (WIDTH - width) / 2, self.y + top, width, height
