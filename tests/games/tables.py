"""The tables that the conformance suite runs on: every size, and editions at the limits."""

import bakenight
from bakenight.games import GAMES

INGREDIENTS = ["strawberry", "blueberry", "kiwi", "mango", "chocolate"]
TRICKS = ["add", "subtract", "multiply", "divide", "snatch", "rewind", "double"]
NUMBERS = [f"+{n}" for n in range(1, 60)] + [f"-{n}" for n in range(1, 56)]
NUMBERS += ["+1000", "-1000", "*0", "*2", "*1000", "/2", "/1000"]

ODD_EDITIONS = {
    "pie-splat": {
        "largest": {
            "cards": dict.fromkeys(NUMBERS, 5) | dict.fromkeys(TRICKS, 56) | {"rewind": 59},
            "pies": [*range(1, 100), 1000],
            "rules": {"hand_size": 20, "bowl_limit": 1000, "stale_after": 3},
        },
        "bare": {
            "cards": {"+1": 5, "+3": 2, "rewind": 2, "double": 2, "snatch": 1},
            "pies": [7, 7, 9],
            "rules": {"hand_size": 2, "bowl_limit": 12, "stale_after": 15},
        },
    },
    "frenemy": {
        "largest": {
            "ingredients": dict.fromkeys(INGREDIENTS, 200),
            "cakes": {
                f"cake-{n}": {"needs": {INGREDIENTS[n % 5]: 50 if n % 25 == 0 else 1 + n % 3}}
                for n in range(100)
            },
            "rules": {"starting_hand": 20, "max_helpers": 5, "cake_points": 1000},
        },
        "bare": {
            "ingredients": dict.fromkeys(INGREDIENTS, 0) | {"kiwi": 9},
            "cakes": {name: {"needs": {"kiwi": 2}} for name in "abc"},
            "rules": {"starting_hand": 0, "cake_points": 0, "help_points": 0, "stall_rounds": 1},
        },
    },
}


def tables():
    """Each game by a name for its tests."""
    found = {}
    for name, kind in GAMES.items():
        for players in range(kind.min_players, kind.max_players + 1):
            found[f"{name}-{players}"] = bakenight.load(name, players)
        for edition in kind.shipped()[1:]:
            found[f"{name}-{edition}"] = bakenight.load(name, 4, edition)
        for label, edition in ODD_EDITIONS[name].items():
            found[f"{name}-{label}"] = bakenight.load(name, 6, {"game": name, **edition})
    return found


def positions(game, seed, levels=("random", "medium", "easy")):
    """One state at each point of a game, with the levels seated in turn."""
    state = game.new(seed=seed, first=seed % game.players)
    bots = [
        bakenight.bot(levels[(seat + seed) % len(levels)], seed) for seat in range(game.players)
    ]
    yield state
    while not state.is_over:
        assert state.move_count < 20_000
        state.play(bots[state.to_move].choose(state.view(state.to_move)))
        yield state


def finished(game, seed, levels=("random", "medium", "easy")):
    *_, state = positions(game, seed, levels)
    return state
