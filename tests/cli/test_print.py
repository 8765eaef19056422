import os
import subprocess
import sys

import pytest
from PIL import Image, ImageChops
from pypdfium2 import PdfDocument

from tests.lab.print.fonts import font_with

EDITION = (
    'game = "pie-splat"\nname = "\U00030001 Day"\npies = [3]\n[cards]\n"+1" = 10\nsnatch = 9\n'
)


def run(folder, *args, before=""):
    script = f"import sys; {before}\nfrom bakenight.cli.main import main; main()"
    return subprocess.run(
        [sys.executable, "-c", script, "print", *args],
        cwd=folder,
        env=os.environ | {"PYTHONUTF8": "1", "XDG_DATA_HOME": str(folder)},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


def test_a_teacher_prints_their_own_edition_and_is_told_of_a_missing_character(tmp_path):
    (tmp_path / "mine.toml").write_text(EDITION, encoding="utf-8")
    options = "--edition mine.toml --set cards.snatch=0 --paper Letter --backs --low-ink"
    done = run(tmp_path, "pie-splat", *options.split())
    assert done.returncode == 0, done.stderr
    assert "pie-splat.pdf: 11 cards, 8 pages" in done.stdout
    assert "\U00030001 (U+30001)" in done.stderr
    assert "--font" in done.stderr
    assert PdfDocument((tmp_path / "pie-splat.pdf").read_bytes())[0].get_size() == (612, 792)


@pytest.mark.skipif(sys.platform == "win32", reason="Fonts are installed through the registry.")
def test_pictures_hold_every_card_and_use_an_installed_font(tmp_path):
    (tmp_path / "fonts").mkdir()
    font_with(tmp_path / "fonts" / "mine.ttf", "\U00030001")
    options = "--set cakes.kiwi-tart.name=\U00030001 --png cards --tabletop table"
    done = run(tmp_path, "frenemy", *options.split())
    assert (done.returncode, done.stderr, list(tmp_path.glob("*.pdf"))) == (0, "", [])
    fronts = sorted((tmp_path / "cards").glob("*-x*.png"))
    assert sum(int(path.stem.rpartition("x")[2]) for path in fronts) == 87
    assert len({path.read_bytes() for path in fronts}) == 22
    assert Image.open(fronts[0]).size == (744, 1039)

    def place(name, number):
        sheet = Image.open(tmp_path / "table" / f"frenemy-ingredients-{name}.png")
        assert sheet.size == (4090, 3997)
        x, y = number % 10 * 409, number // 10 * 571
        return sheet.crop((x, y, x + 409, y + 571))

    def same(one, other):
        return ImageChops.difference(one, other).getbbox() is None

    assert same(place("sheet-1-x69", 0), place("sheet-1-x69", 13))
    assert not same(place("sheet-1-x69", 13), place("sheet-1-x69", 14))
    assert same(place("sheet-1-x69", 68), place("sheet-2-x1", 0))
    assert same(
        place("sheet-2-x1", 69), Image.open(tmp_path / "table/frenemy-ingredients-back.png")
    )


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--out mine.toml", "should end in .pdf"),
        ("--png mine.toml", "a folder cannot be made there"),
        ("--out nowhere/cards.pdf", "no folder nowhere"),
        ("--out old.pdf --font mine.toml", "mine.toml cannot be read as a font"),
    ],
)
def test_a_slip_exits_2_and_spoils_no_file(tmp_path, options, reason):
    for name in ("mine.toml", "old.pdf"):
        (tmp_path / name).write_text("keep me")
    done = run(tmp_path, "frenemy", *options.split())
    assert done.returncode == 2
    assert reason in done.stderr
    assert "Traceback" not in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["keep me"] * 2


@pytest.mark.parametrize("package", ["fpdf", "matplotlib"])
def test_without_the_lab_extra_one_line_says_what_to_install(tmp_path, package):
    done = run(tmp_path, "frenemy", before=f"sys.modules[{package!r}] = None")
    assert done.returncode == 2
    assert done.stderr.count("\n") == 1
    assert 'pip install ".[lab]"' in done.stderr
