"""Frenemy in a player's words: refusals, previews, the rules, and what an edition changes."""

from typing import Any

from msgspec import structs

from bakenight.core.codes import ALLOWED
from bakenight.core.messages import Message
from bakenight.games.frenemy import codes
from bakenight.games.frenemy.arrange import counted
from bakenight.games.frenemy.codes import INGREDIENTS, KINDS
from bakenight.games.frenemy.edition import FrenemyEdition, by_ingredient
from bakenight.games.frenemy.kitchen import Kitchen
from bakenight.games.frenemy.rules import FrenemyPosition
from bakenight.games.frenemy.view import Counts, FrenemyView

_PLAIN_REFUSALS = {
    codes.MUST_ANSWER: "must_answer",
    codes.NOT_ASKED: "not_asked",
    codes.STILL_BAKING: "still_baking",
    codes.NOT_BAKING: "not_baking",
    codes.MUST_COLLECT: "must_collect",
    codes.ASKS_SELF: "asks_self",
}


def say(key: str, **params: Any) -> Message:
    return Message(f"frenemy.{key}", params)


def shortfall(needs: Counts, hand: Counts) -> Counts:
    return tuple(max(need - held, 0) for need, held in zip(needs, hand, strict=True))


def reason(kitchen: Kitchen, position: FrenemyPosition, move: int, refusal: int) -> Message:
    start = position.to_move * KINDS
    hand = tuple(position.hands[start : start + KINDS])
    helper, asked_for = divmod(move - codes.ASK, KINDS)
    question = position.question
    match refusal:
        case codes.NOT_IN_MARKET:
            return say("refusal.not_in_market", ingredient=INGREDIENTS[move - codes.TAKE])
        case codes.TOO_FEW_FOR_TWO:
            return say("refusal.too_few_for_two", ingredient=INGREDIENTS[move - codes.TAKE_TWO])
        case codes.CAKE_NOT_SHOWN:
            return say(
                "refusal.cake_not_shown", name=kitchen.edition.cakes[move - codes.CHOOSE].name
            )
        case codes.ALREADY_REFUSED:
            return say("refusal.already_refused", helper=helper)
        case codes.TOO_MANY_HELPERS:
            most = kitchen.edition.rules.max_helpers
            return say("refusal.too_many_helpers" if most else "refusal.no_helpers", count=most)
        case codes.NOT_NEEDED:
            return say("refusal.not_needed", ingredient=INGREDIENTS[asked_for])
        case codes.MORE_THAN_NEEDED:
            count = position.needed[question]
            return say("refusal.more_than_needed", ingredient=INGREDIENTS[question], count=count)
        case codes.MORE_THAN_HELD:
            key = "refusal.more_than_held" if hand[question] else "refusal.none_held"
            return say(key, ingredient=INGREDIENTS[question], count=hand[question] or 1)
        case codes.SHORT_OF_RECIPE:
            missing = by_ingredient(shortfall(tuple(position.needed), hand))
            name, count = next(iter(missing.items()))
            if len(missing) > 1:
                return say("refusal.short_of_several", count=sum(missing.values()))
            return say("refusal.short_of_recipe", ingredient=name, count=count)
    return say(f"refusal.{_PLAIN_REFUSALS[refusal]}")


def unknown(kitchen: Kitchen, notation: str, shown: str) -> Message:
    verb, *rest = notation.split() or [""]
    if verb == "ask" and rest and rest[0].isdecimal() and int(rest[0]) >= kitchen.players:
        return Message("core.no_such_seat", {"number": int(rest[0])})
    if verb in ("take", "choose", "ask", "give"):
        return say(f"refusal.how_to_{verb}", text=shown)
    return say("refusal.not_a_move", text=shown)


def options(position: FrenemyPosition, view: FrenemyView) -> list[dict[str, Any]]:
    kitchen = view.kitchen
    found = []

    def offer(move: int, action: str, **preview: Any) -> None:
        refusal = position.check(move)
        why = None if refusal == ALLOWED else reason(kitchen, position, move, refusal).to_dict()
        found.append(
            {
                "move": str(view.game.engine.by_code[move]),
                "action": action,
                "refusal": why,
                **preview,
            }
        )

    bake = view.bake
    if bake and bake.question:
        name = bake.question[1]
        for count in range(1, bake.needed[INGREDIENTS.index(name)] + 1):
            offer(codes.NO + count, "give", ingredient=name, count=count)
        offer(codes.NO, "no")
    elif bake:
        for helper in range(view.players):
            for kind, name in enumerate(INGREDIENTS):
                if helper != view.seat:
                    offer(codes.ASK + helper * KINDS + kind, "ask", helper=helper, ingredient=name)
        offer(codes.BAKE, "bake", missing=by_ingredient(shortfall(bake.needed, counted(view.hand))))
        offer(codes.ABANDON, "abandon")
    else:
        for name in dict.fromkeys(view.market):
            offer(codes.TAKE + INGREDIENTS.index(name), "take", ingredient=name, count=1)
            offer(codes.TAKE_TWO + INGREDIENTS.index(name), "take", ingredient=name, count=2)
        for name in view.cakes:
            cake = kitchen.cake_numbers[name]
            missing = shortfall(kitchen.edition.cakes[cake].needs, counted(view.hand))
            offer(codes.CHOOSE + cake, "choose", cake=name, missing=by_ingredient(missing))
    return found


def rules_text(edition: FrenemyEdition) -> list[Message]:
    rules = edition.rules
    asking = [say("rules.ask", count=rules.max_helpers), say("rules.answer")]
    return [
        say("rules.goal", cake_points=rules.cake_points, count=rules.help_points),
        say("rules.deal", count=rules.starting_hand),
        say("rules.collect"),
        say("rules.choose"),
        *(asking if rules.max_helpers else []),
        say("rules.bake"),
        say("rules.animals", count=rules.objective_points),
        *([say("rules.cake_type_counts")] if rules.cake_type_counts else []),
        *([say("rules.stall", count=rules.stall_rounds)] if rules.stall_rounds else []),
        say("rules.end", count=len(edition.cakes) - codes.CAKES_SHOWN + 1),
    ]


def differences(edition: FrenemyEdition, standard: FrenemyEdition) -> list[Message]:
    found = []
    for key, value in structs.asdict(edition.rules).items():
        if value != (usual := getattr(standard.rules, key)):
            is_off = key == "stall_rounds" and not value
            name = "never_stalls" if is_off else key
            found.append(say(f"differs.{name}", count=int(value), usual=int(usual)))
    for name, count, usual in zip(
        INGREDIENTS, edition.ingredients, standard.ingredients, strict=True
    ):
        if count != usual:
            found.append(say("differs.ingredient", ingredient=name, count=count, usual=usual))
    theirs = {cake.id: cake for cake in standard.cakes}
    for cake in edition.cakes:
        if cake != (usual := theirs.pop(cake.id, None)):
            found.append(
                say("differs.changed_cake" if usual else "differs.new_cake", name=cake.name)
            )
    return found + [say("differs.no_cake", name=cake.name) for cake in theirs.values()]
