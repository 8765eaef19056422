"""Draw every picture on one sheet: large, then at phone size on the light and dark tables.

    python scripts/art_sheet.py sheet.png
    python scripts/art_sheet.py cakes.png --only cake-

The sheet goes through fpdf2, as printed cards do. One point of the PDF is one pixel of the PNG.
"""

import argparse
import math
from pathlib import Path

from fpdf import FPDF
from pypdfium2 import PdfDocument

ART = Path(__file__).resolve().parent.parent / "src" / "bakenight" / "art"
LIGHT, DARK = "#fff8ec", "#2b2030"
COLUMNS, WIDTH, LARGE, STRIP = 8, 200, 180, 56
HEIGHT = LARGE + 24 + STRIP


def sheet(pictures: list[Path]) -> bytes:
    """Return a one-page PDF with a cell for each picture."""
    rows = math.ceil(len(pictures) / COLUMNS)
    pdf = FPDF(unit="pt", format=(COLUMNS * WIDTH, rows * HEIGHT))
    pdf.set_auto_page_break(False)
    pdf.add_page()
    pdf.set_font("helvetica", size=11)
    for index, picture in enumerate(pictures):
        left, top = index % COLUMNS * WIDTH, index // COLUMNS * HEIGHT
        strip = top + HEIGHT - STRIP
        pdf.set_fill_color(LIGHT)
        pdf.rect(left, top, WIDTH, HEIGHT, style="F")
        pdf.set_fill_color(DARK)
        pdf.rect(left + WIDTH / 2, strip, WIDTH / 2, STRIP, style="F")
        places = [(left + 10, top + 4, LARGE)]
        for half in (left, left + WIDTH // 2):
            places += [(half + 6, strip + 4, 48), (half + 60, strip + 12, 32)]
        for x, y, size in places:
            pdf.image(picture, x, y, size, size, keep_aspect_ratio=True)
        pdf.text(left + 10, strip - 6, f"{picture.parent.name}/{picture.stem}")
    return bytes(pdf.output())


def main() -> None:
    parser = argparse.ArgumentParser(description="Draw every picture on one sheet.")
    parser.add_argument("out", type=Path, help="a .png or .pdf file")
    parser.add_argument("--only", default="", help="keep pictures whose folder/name has this text")
    args = parser.parse_args()
    pictures = [p for p in sorted(ART.glob("*/*.svg")) if args.only in f"{p.parent.name}/{p.name}"]
    if not pictures:
        parser.error(f"no picture has {args.only!r} in its name")
    document = sheet(pictures)
    if args.out.suffix == ".png":
        PdfDocument(document)[0].render().to_pil().save(args.out)
    else:
        args.out.write_bytes(document)


if __name__ == "__main__":
    main()
