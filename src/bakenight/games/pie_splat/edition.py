"""A Pie Splat edition: its cards, pies and house rules."""

from typing import Any, ClassVar, Self

from msgspec import Struct, structs

from bakenight.core.edition.edition import Edition
from bakenight.core.edition.fields import Fields, plain_key
from bakenight.core.errors import Problem, quoted, suggestion
from bakenight.core.limits import MAX_POINTS
from bakenight.games.pie_splat.codes import (
    MAX_BOWL,
    MAX_CARDS,
    MAX_HAND_SIZE,
    MAX_KINDS,
    MAX_PIES,
    MAX_STALE_AFTER,
    TRICKS,
)
from bakenight.games.pie_splat.notation import card_effect, card_name, card_order, is_number_card
from bakenight.games.pie_splat.rules import Cookbook

MIN_PLAYERS = 2
RULE_RANGES = {
    "hand_size": (1, MAX_HAND_SIZE),
    "bowl_limit": (1, MAX_BOWL),
    "bake_off_target": (1, MAX_BOWL),
    "bake_off_points": (0, MAX_POINTS),
    "stale_after": (0, MAX_STALE_AFTER),
}


class PieRules(Struct, frozen=True):
    hand_size: int
    bowl_limit: int
    bake_off_target: int
    bake_off_points: int
    stale_after: int


class PieEdition(Edition, frozen=True, kw_only=True):
    game: ClassVar[str] = "pie-splat"
    rules: PieRules
    pies: tuple[int, ...]
    # (name, copies), in the fixed order of kinds.
    cards: tuple[tuple[str, int], ...]

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "name": self.name,
            "pies": list(self.pies),
            "rules": structs.asdict(self.rules),
            "cards": dict(self.cards),
        }

    def card_names(self) -> tuple[str, ...]:
        """Every trick has a number, also where the edition has none of it."""
        return (*(name for name, _ in self.cards if name not in TRICKS), *TRICKS)

    def cookbook(self) -> Cookbook:
        copies = dict(self.cards)
        cards = [(*card_effect(name), copies.get(name, 0)) for name in self.card_names()]
        return Cookbook(self.rules, cards, self.pies)

    @classmethod
    def _read(cls, fields: Fields, standard: Self | None) -> Self:
        table = fields.table("rules")
        defaults = structs.asdict(standard.rules) if standard else {}
        rules = {
            key: table.number(key, *span, defaults.get(key)) for key, span in RULE_RANGES.items()
        }
        table.finish()
        if "pies" in fields and isinstance(fields.value("pies"), int):
            listed = [fields.value("pies")]
        else:
            listed = list(fields.items("pies", MAX_PIES, standard.pies if standard else None))
        pies = [fields.within("pies", pie, 1, MAX_BOWL) for pie in listed]
        keeps_cards = "cards" not in fields and standard
        return cls(
            name=fields.name("name", "Custom"),
            rules=PieRules(**rules),
            pies=tuple(sorted(pies)),
            cards=standard.cards if standard and keeps_cards else _read_cards(fields),
        )

    @classmethod
    def standard_key(cls, table: str, key: str) -> str:
        return card_name(key) if table == "cards" else plain_key(key)

    def _faults(self) -> list[Problem]:
        if not self.pies:
            return [Problem("pies", "the game needs at least one pie.")]
        limit = self.rules.bowl_limit
        plays = self._plays_to_reach()
        targets = [("pies", pie) for pie in sorted(set(self.pies))]
        # With stale pies on, a Bake-Off that nobody can win ends as a shared win.
        if self.rules.bake_off_target > limit or (not self.rules.stale_after and self.pies[1:]):
            targets.append(("rules.bake_off_target", self.rules.bake_off_target))
        faults = [problem] if (problem := self.shortage(MIN_PLAYERS)) else []
        for key, target in targets:
            if target > limit:
                text = f"{target} is over the bowl's limit of {limit} (rules.bowl_limit)."
                faults.append(Problem(key, text))
            elif target not in plays:
                faults.append(Problem(key, f"the cards can never reach a total of {target}."))
        return faults

    def shortage(self, players: int) -> Problem | None:
        cards = sum(copies for _, copies in self.cards)
        needed = players * self.rules.hand_size
        if cards >= needed:
            return None
        return Problem(
            "cards",
            f"too few cards to deal: {players} players with {self.rules.hand_size} each "
            f"need {needed}, and there are {cards}.",
        )

    def cautions(self) -> list[Problem]:
        plays = self._plays_to_reach()
        most = self.rules.stale_after * (2 if dict(self.cards).get("double") else 1)
        cautions = [
            Problem("pies", f"{pie} takes {plays[pie]} cards to reach, so it always goes stale.")
            for pie in sorted(set(self.pies))
            if 0 < most < plays[pie]
        ]
        if self.rules.bake_off_target not in plays:
            text = f"the cards can never reach {self.rules.bake_off_target}, so a tie stays a tie."
            cautions.append(Problem("rules.bake_off_target", text))
        if not self.rules.stale_after:
            cautions.append(Problem("rules.stale_after", "with 0, a game need never end."))
        return cautions

    def summary(self) -> str:
        return (
            f"{sum(copies for _, copies in self.cards)} cards, {len(self.pies)} pies worth "
            f"{sum(self.pies)} points, a bowl of up to {self.rules.bowl_limit}"
        )

    def _plays_to_reach(self) -> dict[int, int]:
        """The fewest cards to each total. Copies do not limit it, since P10 brings cards back."""
        book = self.cookbook()
        copies = dict(self.cards)
        mixes = [
            card * 4 + slot
            for card, name in enumerate(self.card_names())
            for slot in range(len(card_effect(name)[1]))
            if copies.get(name)
        ]
        plays = {0: 0}
        queue = [0]
        for total in queue:
            for move in mixes:
                after = book.mix(total, move)
                if after >= 0 and after not in plays:
                    plays[after] = plays[total] + 1
                    queue.append(after)
        return plays


def _read_cards(fields: Fields) -> tuple[tuple[str, int], ...]:
    table = fields.table("cards", card_name)
    cards = {}
    for name in table:
        if name.isdecimal():
            table.complain(name, f'a number card needs its sign. Did you mean "+{name}"?')
        elif not (name in TRICKS or is_number_card(name)):
            advice = suggestion(name, [*TRICKS, "+7", "-5", "*2", "/2"])
            table.complain(name, f"there is no card called {quoted(name)}. {advice}")
        elif name == "/0":
            table.complain(name, "nothing can be divided by 0.")
        elif is_number_card(name) and int(name[1:]) > MAX_BOWL:
            table.complain(name, f"its number is over the limit of {MAX_BOWL:,}.")
        else:
            cards[name] = table.number(name, 0, MAX_CARDS)
    numbers = len(cards.keys() - TRICKS)
    if numbers > MAX_KINDS - len(TRICKS):
        limit = MAX_KINDS - len(TRICKS)
        table.complain("", f"{numbers} kinds of number card is over the limit of {limit}.")
    elif sum(cards.values()) > MAX_CARDS:
        table.complain("", f"{sum(cards.values()):,} cards is over the limit of {MAX_CARDS:,}.")
    return tuple(sorted(cards.items(), key=lambda card: card_order(card[0])))
