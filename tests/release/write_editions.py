"""Editions and sheets in each spelling and encoding that the release accepts."""

import tempfile
from pathlib import Path

import bakenight
from tests.release import public

PIE = """game = "pie-splat"
name = "Crème brûlée"
pies = [10, 20]

[rules]
hand_size = 4

[cards]
"+7" = 9
"+3" = 9
"-5" = 9
"*2" = 4
"/2" = 4
snatch = 1
"""
FRENEMY = """game = "frenemy"
name = "Año de piñas"

[rules]
cake_type_counts = true

[ingredients]
kiwi = 9

[cakes.kiwi-tart]
name = "Tarte à l’été"
needs = { kiwi = 4, mango = 2 }

[cakes.bun]
type = "kiwi"
needs = { mango = 1 }

[cakes.truffle]
needs = { chocolate = 3 }
"""
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
SPELLINGS = {
    "signs": (PIE, {'"*2"': '"×2"', '"/2"': '"÷2"', '"-5"': '"−5"', '"+7"': '"+ 7"'}),
    "bare-keys": (PIE, {'"*2"': "×2", '"/2"': "/2", '"-5"': "–5", '"+7"': "+7"}),
    "letter-x": (PIE, {'"*2"': "X2", "snatch": "Pie Snatch"}),
    "capitals": (PIE, {"[cards]": "[CARDS]", "hand_size": "Hand Size", "game": "Game"}),
    "curly-quotes": (PIE, {'"pie-splat"': "“Pie Splat!”", '"+7"': "‘+7’", '"+3"': "„+3“"}),
    "odd-spaces": (PIE, {"hand_size = ": "hand_size\u00a0=\u3000", "[rules]": "\u200b[rules]"}),
    "numbers": (PIE, {"[10, 20]": '[20.0, "10"]', "= 4\n\n": '= "4"\n\n', "= 1\n": "= 1.0\n"}),
    "fenced": (f"```toml\n{PIE}```\n", {}),
    "end-mark": (PIE + "\x1a", {}),
    "format": ("format = 1\n" + PIE, {}),
    "chinese": (FRENEMY, {"Año de piñas": "草莓蛋糕"}),
    "capital-flag": (FRENEMY, {"true": "True", "Tarte à l’été": "Tart"}),
    "worded-flag": (
        FRENEMY,
        {"true": '"yes"', "kiwi = 4": "Kiwis = 4", "kiwi-tart": '"Kiwi Tart"'},
    ),
    "least-pie-splat": ('game = "pie-splat"', {}),
    "least-frenemy": ('game = "frenemy"', {}),
}
SHEETS = {
    "pie-splat-typed.csv": b"Our deck\r\n\r\nCard;Qty;Notes\r\n7;20,0;a\r\n-5;9\r\n"
    b"x2;4\r\n=+3;9\r\nPie 20;2\r\nTotal;44\r\n",
    "pie-splat-tabs.csv": "card\tcopies\n+1\t20\n÷2\t4\ndouble\t3\n".encode("utf-16"),
    "frenemy-ingredients.csv": b"ingredient,copies\nKiwis,9\nmango,20\n",
    "frenemy-cp1252.csv": "cake;strawberry;blueberry;kiwi;mango;chocolate\r\nCrème;2;;;;1\r\n"
    "Gâteau;;3;;;\r\nPiña;;;1;2;\r\n".encode("cp1252"),
}


def editions(folder):
    for game, text in (("pie-splat", PIE), ("frenemy", FRENEMY)):
        for encoding, end in zip(ENCODINGS, ["\n", "\r\n", "\r"] * 3, strict=False):
            data = text.replace("\n", end).encode(encoding)
            (folder / f"{game}-{encoding}.toml").write_bytes(data)
        for name in bakenight.load(game).shipped():
            whole = bakenight.load(game, edition=name).edition.to_toml()
            (folder / f"{game}-shipped-{name}.toml").write_bytes(whole.encode())
    for name, (text, spellings) in SPELLINGS.items():
        for clean, typed in spellings.items():
            assert clean in text
            text = text.replace(clean, typed)
        game = "frenemy" if "frenemy" in text else "pie-splat"
        (folder / f"{game}-{name}.toml").write_bytes(text.encode())
    return {path.name: read(path) for path in sorted(folder.iterdir())}


def sheets(folder):
    for game in ("pie-splat", "frenemy"):
        public.run("export-csv", game, "--out", folder / f"{game}-exported.csv")
    for name, data in SHEETS.items():
        (folder / name).write_bytes(data)
    found = {}
    with tempfile.TemporaryDirectory() as scratch:
        for path in sorted(folder.iterdir()):
            out = Path(scratch) / f"{path.stem}.toml"
            public.run("import-csv", game_of(path), path, "--name", "Ours", "--out", out)
            found[path.name] = read(out)
    return found


def game_of(path):
    return "frenemy" if path.name.startswith("frenemy") else "pie-splat"


def read(path):
    return bakenight.load(game_of(path), 3, path).edition.to_dict()
