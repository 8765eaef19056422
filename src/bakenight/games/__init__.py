"""The list of games."""

from bakenight.core.edition.edition import game_id
from bakenight.core.errors import quoted, suggestion
from bakenight.core.game import Game
from bakenight.games.frenemy.game import Frenemy
from bakenight.games.pie_splat.game import PieSplat

GAMES: dict[str, type[Game]] = {game.id: game for game in (Frenemy, PieSplat)}


def game_named(name: str) -> type[Game]:
    key = game_id(str(name)[:100])
    if key not in GAMES:
        raise ValueError(f"There is no game called {quoted(name)}. {suggestion(key, GAMES)}")
    return GAMES[key]
