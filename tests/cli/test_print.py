import os
import subprocess
import sys

import pytest
from pypdfium2 import PdfDocument

EDITION = 'game = "pie-splat"\nname = "派 Day"\npies = [3]\n[cards]\n"+1" = 10\nsnatch = 9\n'


def run(folder, *args, before=""):
    script = f"import sys; {before}\nfrom bakenight.cli.main import main; main()"
    return subprocess.run(
        [sys.executable, "-c", script, "print", *args],
        cwd=folder,
        env=os.environ | {"PYTHONUTF8": "1"},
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
    assert "派 (U+6D3E)" in done.stderr
    assert "--font" in done.stderr
    assert PdfDocument((tmp_path / "pie-splat.pdf").read_bytes())[0].get_size() == (612, 792)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--out mine.toml", "should end in .pdf"),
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
