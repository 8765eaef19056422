"""A screen's styles stay loaded after it is left, so they must not dress or slow another's."""

import re
from pathlib import Path

import bakenight

WEB = Path(bakenight.__file__).parent / "web"
GAMES = {"frenemy", "pie_splat"}
#: Who may use the classes of a folder's style sheets. Those of css/ are for everyone.
BORROWERS = {
    "board": {*GAMES, "learning", "classroom", "lib"},
    "arithmetic": {"classroom", "bakers", "pie_splat"},
    "box": GAMES,
    "learning": GAMES,
    "workshop": GAMES,
}


def styled(sheet):
    """The classes that are a whole selector, with nothing to say where they are."""
    text = re.sub(r"/\*.*?\*/|\([^()]*\)", "", sheet.read_text(encoding="utf-8"), flags=re.S)
    return set(re.findall(r"^\s*\.([\w-]+)(?:,| \{)$", text, re.M))


def used(module):
    text = module.read_text(encoding="utf-8")
    selectors = re.findall(r'\bh\(\s*"\w*\.([\w.-]+)"', text)
    lists = re.findall(r'\bclass: (\[[^\]]*\]|"[^"]*")', text)
    words = [word for given in lists for word in re.findall(r'"([^"]*)"', given)]
    return set(re.findall(r"[\w-]+", " ".join(selectors + words)))


def test_a_class_that_one_folder_styles_is_used_only_there_and_by_those_who_borrow_from_it():
    owned = {sheet: styled(sheet) for sheet in WEB.glob("*/*.css") if sheet.parent.name != "css"}
    assert sum(map(len, owned.values())) > 200
    clashes = [
        f".{name} of {sheet.relative_to(WEB)} is used in {module.relative_to(WEB)}"
        for module in WEB.glob("*/*.js")
        for names in [used(module)]
        for sheet, own in owned.items()
        if module.parent.name not in {sheet.parent.name, *BORROWERS.get(sheet.parent.name, ())}
        for name in own & names
    ]
    assert clashes == []


def test_no_rule_watches_all_that_is_inside_a_page_or_a_board():
    """Every change inside such an element would restyle much of it."""
    whole = r"(?:html|body|:root|\.screen|\.board|\.board-scene|\.review-board)"
    watching = re.compile(rf"{whole}(?::not\()?:has\(.*")
    assert watching.search("body:not(:has(.home)) > p {")
    sheets = (sheet.read_text(encoding="utf-8") for sheet in WEB.glob("*/*.css"))
    assert [rule for text in sheets for rule in watching.findall(text)] == []
