"""Pie Splat in a player's words: refusals, previews, the rules, and what an edition changes."""

from typing import Any

from msgspec import structs

from bakenight.core.codes import ALLOWED
from bakenight.core.messages import Message
from bakenight.games.pie_splat import codes
from bakenight.games.pie_splat.edition import PieEdition
from bakenight.games.pie_splat.kitchen import Kitchen
from bakenight.games.pie_splat.notation import card_effect, card_face, is_number_card
from bakenight.games.pie_splat.rules import PiePosition
from bakenight.games.pie_splat.view import PieView

_REFUSALS = {
    codes.NEGATIVE: "negative",
    codes.FRACTION: "fraction",
    codes.OVERFLOW: "overflow",
    codes.NOT_HELD: "not_held",
    codes.MUST_MIX: "must_mix",
    codes.NO_SECOND: "no_second",
    codes.NO_PAIR: "no_pair",
    codes.NOTHING_TO_REWIND: "nothing_to_rewind",
    codes.OWN_PIE: "own_pie",
    codes.NO_SUCH_PIE: "no_such_pie",
    codes.SNATCH_IN_BAKE_OFF: "snatch_in_bake_off",
}


def say(key: str, **params: Any) -> Message:
    return Message(f"pie-splat.{key}", params)


def reason(kitchen: Kitchen, position: PiePosition, move: int, refusal: int) -> Message:
    key = f"refusal.{_REFUSALS[refusal]}"
    if refusal < 0:
        _, op, value = kitchen.mixes[move]
        sign = card_face(codes.SIGNS[codes.TRICKS.index(op)])
        limit = kitchen.edition.rules.bowl_limit
        return say(key, before=position.total, sign=sign, value=value, limit=limit)
    if refusal == codes.NOT_HELD:
        card = "snatch" if move >= codes.FIRST_SNATCH else kitchen.card_names[move >> 2]
        return say(key, card=card_face(card))
    if refusal == codes.NO_SUCH_PIE:
        victim, pie = divmod(move - codes.FIRST_SNATCH, codes.MAX_PIES)
        return say(key, victim=victim, pie=list(kitchen.pie_numbers)[pie])
    return say(key)


def unknown(kitchen: Kitchen, notation: str, shown: str) -> Message:
    word, *rest = notation.split() or [""]
    if word in codes.TRICKS[: codes.SNATCH]:
        a, b, c = card_effect(word)[1]
        return say("refusal.which_value", card=word, a=a, b=b, c=c)
    if word == "snatch":
        if len(rest) != 2 or not all(part.isdecimal() for part in rest):
            return say("refusal.which_pie")
        if int(rest[0]) >= kitchen.players:
            return Message("core.no_such_seat", {"number": int(rest[0])})
        return say("refusal.no_such_pie", victim=int(rest[0]), pie=int(rest[1]))
    if notation == "skip":
        return say("refusal.which_skip")
    if is_number_card(card := notation.removeprefix("skip ")):
        return say("refusal.not_held", card=card_face(card))
    return say("refusal.not_a_move", text=shown)


def sum_of(view: PieView, move: int) -> dict[str, Any] | None:
    kitchen = view.kitchen
    if move not in kitchen.mixes or (result := kitchen.book.mix(view.bowl, move)) < 0:
        return None
    _, op, value = kitchen.mixes[move]
    return {"op": op, "before": view.bowl, "value": value, "result": result}


def options(position: PiePosition, view: PieView) -> list[dict[str, Any]]:
    kitchen = view.kitchen
    found = []

    def offer(move: int, action: str, card: str, **preview: Any) -> None:
        refusal = position.check(move)
        why = None if refusal == ALLOWED else reason(kitchen, position, move, refusal).to_dict()
        if why and "result" in preview:
            preview.update(result=None, **({"bakes": False} if action == "mix" else {}))
        notation = str(view.game.engine.by_code[move])
        found.append({"move": notation, "action": action, "refusal": why, "card": card, **preview})

    for name in dict.fromkeys(view.hand):
        card = kitchen.card_numbers[name]
        action, values = card_effect(name)
        for move, value in enumerate(values, card * 4):
            result = kitchen.book.mix(view.bowl, move)
            sums = {"op": codes.TRICKS[action], "value": value, "before": view.bowl}
            offer(
                move,
                "mix",
                name,
                **sums,
                result=result,
                bakes=result == view.pie,
                takes_word=move in kitchen.announced,
            )
        if action == codes.REWIND:
            before = view.bowl_cards[-1].before if view.bowl_cards else None
            offer(card * 4, name, name, result=before)
        elif action == codes.DOUBLE:
            offer(card * 4, name, name)
        elif action == codes.SNATCH:
            others = [(v, s) for v, s in enumerate(view.stashes) if v != view.seat and s]
            for victim, stash in others:
                for pie in dict.fromkeys(stash):
                    offer(
                        view.game.engine.codes[f"snatch {victim} {pie}"],
                        name,
                        name,
                        victim=victim,
                        pie=pie,
                    )
            if not others:
                why = say("refusal.must_mix" if view.double else "refusal.nothing_to_snatch")
                nothing = {"move": None, "action": name, "refusal": why.to_dict(), "card": name}
                found.append({**nothing, "victim": None, "pie": None})
        offer(card * 4 + codes.SKIP_SLOT, "skip", name)
    return found


def rules_text(edition: PieEdition) -> list[Message]:
    rules = edition.rules
    held = [name for name, copies in edition.cards if copies]
    divides = any(card_effect(name)[0] == codes.DIVIDE for name in held)
    return [
        say("rules.goal", count=len(edition.pies)),
        say("rules.turn", count=rules.hand_size),
        say("rules.limits" if divides else "rules.limits_whole", limit=rules.bowl_limit),
        say("rules.bake"),
        say("rules.skip"),
        *(say(f"rules.{name}") for name in held if name in codes.TRICKS),
        *([say("rules.stale", count=rules.stale_after)] if rules.stale_after else []),
        say("rules.end", target=rules.bake_off_target, count=rules.bake_off_points),
    ]


def differences(edition: PieEdition, standard: PieEdition) -> list[Message]:
    found = []
    if edition.pies != standard.pies:
        found.append(say("differs.pies", pies=", ".join(map(str, edition.pies))))
    for key, value in structs.asdict(edition.rules).items():
        if value != (usual := getattr(standard.rules, key)):
            is_off = key == "stale_after" and not value
            found.append(
                say(f"differs.{'never_stale' if is_off else key}", count=value, usual=usual)
            )
    ours, theirs = dict(edition.cards), dict(standard.cards)
    for name in {**theirs, **ours}:
        count, usual = ours.get(name, 0), theirs.get(name, 0)
        if count != usual:
            key = "differs.card" if count else "differs.no_card"
            found.append(say(key, card=card_face(name), count=count, usual=usual))
    return found
