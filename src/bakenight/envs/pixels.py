"""A table drawn as text, turned into the array of pixels that `rgb_array` rendering wants."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from bakenight.parts.drawing import WIDTH

# Every frame of a video must be one size, so lines past these are cut off.
LINES = 40
CELL_WIDTH, CELL_HEIGHT = 9, 16
# Pillow's own font has neither boxes nor these signs.
_PLAIN = str.maketrans("─│╭╮╰╯×÷−…", "-|++++x/-~")


def pixels(text: str) -> NDArray[np.uint8]:
    image = Image.new("RGB", (WIDTH * CELL_WIDTH, LINES * CELL_HEIGHT), "#fff4e2")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(13)
    for row, line in enumerate(text.translate(_PLAIN).splitlines()[:LINES]):
        for column, letter in enumerate(line):
            if not letter.isspace():
                place = ((column + 0.5) * CELL_WIDTH, row * CELL_HEIGHT)
                pen.text(place, letter, "#4a2c2a", font, anchor="ma")
    return np.asarray(image)
