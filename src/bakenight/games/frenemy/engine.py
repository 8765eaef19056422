"""Frenemy's rules, views and words, joined for one table."""

from functools import partial
from typing import Any

from bakenight.core.edition.fields import Fields
from bakenight.core.engine import Engine
from bakenight.core.game import Game
from bakenight.games.frenemy import explain
from bakenight.games.frenemy.arrange import Layout
from bakenight.games.frenemy.codes import CAKE_DECK, DEALT, GOT_ANIMAL, INGREDIENT_DECK, INGREDIENTS
from bakenight.games.frenemy.edition import by_ingredient
from bakenight.games.frenemy.kitchen import Kitchen
from bakenight.games.frenemy.knowledge.positions import (
    FrenemySampler,
    lay_out,
    seen_position,
    view_of,
)
from bakenight.games.frenemy.notation import all_moves, standard_notation
from bakenight.games.frenemy.rules import FrenemyPosition


def _arrange(kitchen: Kitchen, position: FrenemyPosition, setup: Fields) -> dict[int, list[int]]:
    layout = Layout.read(kitchen, setup)
    if setup.problems:
        return {}
    lay_out(kitchen, position, layout)
    return {
        INGREDIENT_DECK: [INGREDIENTS.index(name) for name in layout.draws],
        CAKE_DECK: [kitchen.cake_numbers[name] for name in layout.next_cakes],
    }


def _result(kitchen: Kitchen, position: FrenemyPosition, seat: int) -> dict[str, Any]:
    view = view_of(kitchen, position, seat, None, (), ())
    rules = kitchen.edition.rules
    met = position.meets_objective(seat)
    return {
        "score": position.scores()[seat],
        "animal": view.animal,
        "cakes": list(view.baked[seat]),
        "cake_points": len(view.baked[seat]) * rules.cake_points,
        "pile": by_ingredient(view.piles[seat]),
        "help_points": sum(view.piles[seat]) * rules.help_points,
        "objective_met": met,
        "objective_points": rules.objective_points * met,
    }


def engine(game: Game) -> Engine:
    kitchen = game.part(Kitchen)
    largest_need = max(max(cake.needs) for cake in kitchen.edition.cakes)
    return Engine(
        notation=all_moves(kitchen.cake_ids, game.players, largest_need),
        secret_events=frozenset({DEALT, GOT_ANIMAL}),
        position=kitchen.position,
        arrange=partial(_arrange, kitchen),
        view=partial(view_of, kitchen),
        seen_position=seen_position,
        sampler=FrenemySampler,
        options=explain.options,
        result=partial(_result, kitchen),
        reason=partial(explain.reason, kitchen),
        standard_notation=standard_notation,
        unknown=partial(explain.unknown, kitchen),
    )
