import csv
import io
from pathlib import Path

import pytest

from bakenight import EditionError
from bakenight.games import GAMES
from bakenight.games.loading import read_edition
from bakenight.lab.sheets import export_csv, import_csv

PIE = GAMES["pie-splat"].editions.shipped("standard")
FRENEMY = GAMES["frenemy"].editions.shipped("standard")
CARDS = "card,copies\nplus 7,20\nminus 5,10\ntimes 2,4\ndivide by 2,3\nsnatch,1\npie 14,2\n"
RECIPES = (
    "cake,strawberry,blueberry,kiwi,mango,chocolate\n"
    "Crème Brûlée,0,0,0,4,1\nKiwi Tart,0,0,4,2,1\nPlain,3,0,0,0,0\n"
)


def read(base, text, encoding="utf-8"):
    return import_csv(base, text.encode(encoding))[0]


@pytest.mark.parametrize("game_id", GAMES)
def test_every_shipped_edition_comes_back_from_its_sheet(cli, game_id):
    for name in GAMES[game_id].shipped():
        edition = GAMES[game_id].editions.shipped(name)
        assert cli("export-csv", game_id, "--edition", name, "--out", "s.csv").code == 0
        words = ("--edition", name, "--name", edition.name, "--out", "e.toml")
        assert cli("import-csv", game_id, "s.csv", *words).code == 0
        assert read_edition(Path("e.toml")) == edition


def test_a_card_list_replaces_the_deck_and_the_pies():
    edition = read(PIE, CARDS)
    assert dict(edition.cards) == {"+7": 20, "-5": 10, "*2": 4, "/2": 3, "snatch": 1}
    assert edition.pies == (14, 14)
    assert read(PIE, CARDS.replace("pie 14,2\n", "")).pies == PIE.pies


def test_a_recipe_table_replaces_the_cakes_and_a_card_list_sets_ingredients():
    cakes = read(FRENEMY, RECIPES).to_dict()["cakes"]
    assert list(cakes) == ["crème-brûlée", "kiwi-tart", "plain"]
    needs = {"mango": 4, "chocolate": 1}
    assert cakes["crème-brûlée"] == {"name": "Crème Brûlée", "type": "mango", "needs": needs}
    assert read(FRENEMY, "Ingredient;Count\nKiwis;20\n").ingredients == (14, 14, 20, 14, 14)


SAVED = {
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "sep line": lambda text: "sep=;\n" + text.replace(",", ";"),
    "title": lambda text: "Our cards, second try,\n,,\n" + text,
    "empty rows": lambda text: text.replace("\n", "\n,,\n\n"),
    "empty first column": lambda text: "," + text.replace("\n", "\n,"),
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "padded": lambda text: text.replace(",", " , "),
    "quoted": lambda text: '"' + text.strip().replace(",", '","').replace("\n", '"\n"') + '"',
    "decimals": lambda text: (
        text.replace(",", ";").replace("0\n", "0,00\n").replace("1\n", "1.0\n")
    ),
    "blank zeros": lambda text: text.replace(",0", ","),
    "units": lambda text: text.replace("\n", "\n,(cards)\n", 1),
    "total": lambda text: text + "Total,38\n",
    "footnote": lambda text: text + "\nLast changed on Tuesday\n",
    "notes column": lambda text: text.replace("\n", ",hello\n"),
    "headings again": lambda text: text + text.partition("\n")[0],
    "capital headings": lambda text: (
        text.partition("\n")[0].upper() + "\n" + text.partition("\n")[2]
    ),
}


@pytest.mark.parametrize("how", SAVED)
@pytest.mark.parametrize(("base", "text"), [(PIE, CARDS), (FRENEMY, RECIPES)], ids=GAMES)
def test_a_sheet_as_spreadsheets_save_it_reads_like_the_clean_one(base, text, how):
    assert read(base, SAVED[how](text)) == read(base, text)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-8-sig", "cp1252"])
def test_other_encodings_read_alike_and_a_guess_is_owned_up_to(encoding):
    edition, notes = import_csv(FRENEMY, RECIPES.encode(encoding))
    assert edition == read(FRENEMY, RECIPES)
    assert any("Windows-1252" in note for note in notes) == (encoding == "cp1252")


def test_an_encoding_can_be_named():
    data = RECIPES.replace("Crème Brûlée", "鳳梨酥").encode("big5")
    assert "鳳梨酥" in import_csv(FRENEMY, data, encoding="big5")[0].to_dict()["cakes"]
    with pytest.raises(EditionError, match="cannot be read in the encoding"):
        import_csv(FRENEMY, data, encoding="nonsense")


@pytest.mark.parametrize("written", ["+7", "'+7", "7", "7.0", "=+7", '"=""+7"""', "＋７", "Plus 7"])
def test_plus_seven_is_read_however_a_spreadsheet_left_it(written):
    assert read(PIE, CARDS.replace("plus 7", written)) == read(PIE, CARDS)


@pytest.mark.parametrize("name", ["=1+1", "+SUM(A1)", "-2", "@home", "'=quoted"])
def test_nothing_exported_reads_as_a_formula(name):
    edition = FRENEMY.changed({"cakes.kiwi-tart.name": name})
    for exported in (export_csv(edition), export_csv(PIE)):
        rows = csv.reader(io.StringIO(exported.decode("utf-8-sig")))
        assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
    assert import_csv(FRENEMY, export_csv(edition))[0] == edition


@pytest.mark.parametrize(
    ("base", "text", "cause"),
    [
        (PIE, "", 'no row has the headings "card" and "copies"'),
        (PIE, "card,copies\n", "nothing under the headings"),
        (
            PIE,
            CARDS + "snach,2\n",
            'line 8: there is no card called "snach". Did you mean "snatch"',
        ),
        (PIE, CARDS + "+7,2\n", 'line 8: "\\+7" is already on line 2'),
        (PIE, CARDS + "rewind,\n", "line 8: copies should be a whole number"),
        (PIE, CARDS + "rewind,2.5\n", "line 8: copies should be a whole number"),
        (PIE, CARDS + "rewind,1.000\n", "line 8: copies should be a whole number"),
        (PIE, CARDS + "rewind,1,000\n", "line 8: has more cells than there are headings"),
        (PIE, CARDS + "pie 500,1\n", "over the bowl's limit"),
        (PIE, CARDS + "pie 20,99999999\n", "over the limit"),
        (PIE, "card,copies,copies\n+7,1,2\n", 'two columns are headed "copies"'),
        (PIE, "PK\x03\x04", "Save the sheet as CSV first"),
        (PIE, "x" * 300_000, "over the limit of 250,000 bytes"),
        (FRENEMY, RECIPES.replace("mango", "mnago"), 'no column headed "mango"'),
        (FRENEMY, RECIPES + "Kiwi tart,1,1,1,1,1\n", "already on line 3"),
        (FRENEMY, RECIPES + ",1,1,1,1,1\n", "line 5: the cake needs a name"),
    ],
    ids=lambda value: str(value)[-30:] if isinstance(value, str) else value.game,
)
def test_a_bad_sheet_is_refused_with_its_line_and_cause(base, text, cause):
    with pytest.raises(EditionError, match=cause):
        read(base, text)
