"""Frenemy's coach: a move in words, and a reason for it that is true of the position.

No reason speaks of another seat's score or score pile (F22).
"""

from bakenight.core.messages import Message
from bakenight.games.frenemy import codes
from bakenight.games.frenemy.arrange import counted
from bakenight.games.frenemy.codes import ANIMALS, INGREDIENTS, KINDS
from bakenight.games.frenemy.edition import Cake
from bakenight.games.frenemy.explain import say, shortfall
from bakenight.games.frenemy.view import Bake, FrenemyView
from bakenight.parts.coach import Coach


def _cake(view: FrenemyView, cake_id: str) -> Cake:
    return view.kitchen.edition.cakes[view.kitchen.cake_numbers[cake_id]]


def move_text(view: FrenemyView, move: int) -> Message:
    if move < codes.BAKE:
        count, kind = divmod(move - codes.TAKE, KINDS)
        return say("move.take", ingredient=INGREDIENTS[kind], count=count + 1)
    if view.bake is None:
        return say("move.choose", name=view.kitchen.edition.cakes[move - codes.CHOOSE].name)
    if view.bake.question:
        count = move - codes.NO
        return say(
            "move.give" if count else "move.no", ingredient=view.bake.question[1], count=count
        )
    if move >= codes.ASK:
        helper, kind = divmod(move - codes.ASK, KINDS)
        return say("move.ask", helper=helper, ingredient=INGREDIENTS[kind])
    key = "move.bake" if move == codes.BAKE else "move.abandon"
    return say(key, name=_cake(view, view.bake.cake).name)


def advice(view: FrenemyView, move: int, instead_of: int | None) -> Message | None:
    if view.bake is None:
        return _on_collecting(view, move) if move < codes.BAKE else _on_choosing(view, move)
    if view.bake.question:
        return _on_answering(view, move - codes.NO, view.bake.question[1])
    return _on_baking(view, view.bake, move)


def _on_collecting(view: FrenemyView, move: int) -> Message | None:
    extra, kind = divmod(move - codes.TAKE, KINDS)
    name = INGREDIENTS[kind]
    if extra:
        return say("hint.take_two")
    hand = counted(view.hand)
    cakes = [_cake(view, cake) for cake in view.cakes]
    helped = [
        (sum(shortfall(c.needs, hand)) - 1, c.name) for c in cakes if c.needs[kind] > hand[kind]
    ]
    if helped and min(helped)[0] <= 3:
        count, cake = min(helped)
        key = "hint.take_closer" if count else "hint.take_last"
        return say(key, ingredient=name, name=cake, left=count)
    if view.animal == ANIMALS[kind]:
        return say("hint.take_favourite", ingredient=name)
    if wanting := [cake.name for cake in cakes if cake.needs[kind]]:
        return say("hint.take_wanted", ingredient=name, name=wanting[0])
    return None


def _on_choosing(view: FrenemyView, move: int) -> Message | None:
    cake = view.kitchen.edition.cakes[move - codes.CHOOSE]
    missing = shortfall(cake.needs, counted(view.hand))
    if not any(missing):
        return say("hint.choose_ready", name=cake.name)
    others = [known for seat, known in enumerate(view.known) if seat != view.seat]
    if not any(shortfall(missing, tuple(map(sum, zip(*others, strict=True))))):
        return say("hint.choose_help", name=cake.name, count=sum(missing))
    return None


def _on_baking(view: FrenemyView, bake: Bake, move: int) -> Message | None:
    missing = shortfall(bake.needed, counted(view.hand))
    if move == codes.BAKE:
        return say("hint.bake", count=view.kitchen.edition.rules.cake_points)
    if move == codes.ABANDON:
        return say("hint.abandon", count=sum(missing)) if any(missing) else None
    helper, kind = divmod(move - codes.ASK, KINDS)
    facts = {"helper": helper, "ingredient": INGREDIENTS[kind]}
    if not missing[kind]:
        return say("hint.ask_spare", **facts)
    if view.known[helper][kind]:
        return say("hint.ask_known", **facts)
    return say("hint.ask_missing", **facts, count=missing[kind])


def _on_answering(view: FrenemyView, count: int, ingredient: str) -> Message | None:
    rules = view.kitchen.edition.rules
    if not count:
        key = "hint.no" if view.cakes_left else "hint.no_last"
        return say(key, baker=view.turn_seat, ingredient=ingredient, points=rules.cake_points)
    if view.animal in (ANIMALS[INGREDIENTS.index(ingredient)], ANIMALS[codes.OTTER]):
        return say("hint.give_goal", count=count * rules.help_points)
    return say("hint.give", count=count * rules.help_points)


COACH = Coach(move_text, advice)
