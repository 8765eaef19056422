"""Frenemy Pastry Party in a terminal. As on the page, others' piles and cakes are not shown."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from bakenight.core.messages import catalogue
from bakenight.games.frenemy.edition import by_ingredient
from bakenight.games.frenemy.view import Bake, FrenemyView
from bakenight.parts.drawing import Drawing, card, side_by_side

# Each can be read on a light and on a dark background.
COLOURS = {
    "strawberry": "deep_pink3",
    "blueberry": "dodger_blue1",
    "kiwi": "green4",
    "mango": "dark_orange3",
    "chocolate": "orange4",
}
CAKE_WIDTH = 26


class FrenemyDrawing(Drawing):
    def table(self, view: FrenemyView) -> list[RenderableType]:
        rows = [[self._part_in(view.bake, seat)] for seat in range(view.players)]
        market = self._line("market", Counter(view.market))
        market.append(f"  {self._say('deck', count=view.deck_size)}", "dim")
        drawn: list[RenderableType] = [
            self.seats(view, rows),
            side_by_side(self._cake(view, cake) for cake in view.cakes),
            market,
        ]
        if view.seat is not None:
            drawn += self._own(view)
        if view.bake:
            drawn += self._bake(view, view.bake)
        return drawn

    def preview(self, option: Mapping[str, Any]) -> Text:
        if option["action"] == "ask":
            return Text(f"({self.names[option['helper']]})", "dim")
        if option["action"] != "choose":
            return Text()
        if missing := sum(option["missing"].values()):
            return Text(self._say("missing", count=missing), "dim")
        return Text(self._say("ready"), "bold green4")

    def breakdown(self, result: Mapping[str, Any]) -> Text:
        parts = {key: result[key] for key in ("cake_points", "help_points", "objective_points")}
        return Text(self._say("breakdown", animal=result["animal"], **parts))

    def _say(self, key: str, **params: Any) -> str:
        return self.words(f"terminal.frenemy.{key}", **params)

    def _counts(self, counts: Mapping[str, int], between: str = "  ") -> Text:
        amounts = [
            Text(self._say("amount", ingredient=name, count=count), COLOURS[name])
            for name, count in counts.items()
        ]
        return Text(between).join(amounts) if amounts else Text(self._say("nothing"), "dim")

    def _line(self, key: str, counts: Mapping[str, int]) -> Text:
        return Text.assemble((self._say(key), "bold"), " ", self._counts(counts))

    def _cake(self, view: FrenemyView, cake_id: str) -> RenderableType:
        cake = view.kitchen.edition.cakes[view.kitchen.cake_numbers[cake_id]]
        needs = dict(Counter(by_ingredient(cake.needs)).most_common())
        key = f"frenemy.cake.{cake.name}"
        title = self.words(key) if key in catalogue() else cake.name
        return card(self._counts(needs, "\n"), COLOURS[cake.type], title, CAKE_WIDTH)

    def _part_in(self, bake: Bake | None, seat: int) -> Text:
        if bake is None:
            return Text()
        parts = [Text(self._say("baking"))] if seat == bake.baker else []
        if any(bake.gifts[seat]):
            parts.append(self._line("gave", by_ingredient(bake.gifts[seat])))
        if seat in bake.refused:
            parts.append(Text(self._say("refused")))
        return Text("  ").join(parts)

    def _own(self, view: FrenemyView) -> list[Text]:
        own = view.table()
        lines = [self._line("hand", Counter(view.hand))]
        if own["pile"]:
            lines.append(self._line("pile", own["pile"]))
        if view.animal:
            goal = self.words(f"frenemy.objective.{view.animal}", points=own["objective_points"])
            secret = self._say("animal", animal=view.animal, count=own["score"])
            lines.append(Text(f"{secret} {goal}", "dim"))
        return lines

    def _bake(self, view: FrenemyView, bake: Bake) -> list[Text]:
        name = view.kitchen.edition.cakes[view.kitchen.cake_numbers[bake.cake]].name
        needs = Text.assemble(
            (self._say("needs", name=name), "bold"), " ", self._counts(by_ingredient(bake.needed))
        )
        if not bake.question or bake.question[0] != view.seat:
            return [needs]
        question = self._say("question", baker=bake.baker, ingredient=bake.question[1])
        return [needs, Text(question, "bold")]
