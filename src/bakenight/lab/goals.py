"""What `tune` is told: the keys that may vary, and the figures to aim for."""

import math
import re
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from bakenight.core.edition.edition import Edition
from bakenight.core.edition.toml import parse_change
from bakenight.core.errors import EditionError, quoted, suggestion
from bakenight.core.move import tidy
from bakenight.parts.metrics import Estimate
from bakenight.parts.observer import Figure

MOST_VALUES = 1_001

_NUMBER = r"([-+]?\d{1,9}(?:\.\d+)?)%?"
_SPAN = re.compile(rf"(?:{_NUMBER})? ?(?:\.\.\.?|to|-) ?(?:{_NUMBER})?")
_AROUND = re.compile(rf"(?:fair|{_NUMBER}) ?(?:\+-|\+/-|±) ?{_NUMBER}")
_GOAL = re.compile(r"(.+?) ?(<=|>=|=|<|>) ?(.+)")


class Knob(Struct, frozen=True):
    """A key of the edition and the values that it may take."""

    key: str
    values: tuple[Any, ...]
    # Whether neighbouring values are alike, and which value is nearest the edition's own.
    is_ordered: bool
    usual: int

    @classmethod
    def parse(cls, text: str, edition: Edition) -> "Knob":
        """`cards.snatch=0..4`, or choices: `rules.cake_type_counts=true|false`."""
        key, equals, written = (part.strip() for part in text.partition("="))
        span = re.fullmatch(r"(\d{1,9}) ?(?:\.\.\.?|to|-) ?(\d{1,9})", tidy(written))
        if not (equals and key and (span or "|" in written)):
            raise ValueError(
                f"{quoted(text)} should be KEY=LOW..HIGH, such as cards.snatch=0..4, "
                "or KEY=ONE|OTHER."
            )
        now = _value_of(key, edition)
        if not span:
            values = [parse_change(f"{key}={choice}")[1] for choice in written.split("|")]
            return cls(key, tuple(values), False, values.index(now) if now in values else 0)
        numbers = range(int(span[1]), int(span[2]) + 1)
        if not 0 < len(numbers) <= MOST_VALUES:
            raise ValueError(
                f"{quoted(text)} should run upward, over {MOST_VALUES:,} values at most."
            )
        if isinstance(now, dict) and numbers[-1] > len(now):
            raise ValueError(f"{quoted(text)} asks for more than the {len(now)} that there are.")
        is_many = isinstance(now, list | dict)
        values = [_some_of(now, count) for count in numbers] if is_many else list(numbers)
        at = len(now) if is_many else now if isinstance(now, int) else 0
        return cls(key, tuple(values), True, min(max(at - numbers[0], 0), len(numbers) - 1))


def _value_of(dotted: str, edition: Edition) -> Any:
    """None for a key that the edition lacks, such as a new card."""
    value: Any = edition.to_dict()
    path = ""
    for part in dotted.split("."):
        key = edition.standard_key(path, part)
        value = value.get(key) if isinstance(value, dict) else None
        path = f"{path}.{key}".lstrip(".")
    if value is None:
        try:
            edition.changed({dotted: 1})
        except EditionError as error:
            raise EditionError(error.problems, "--vary") from None
    return value


def _some_of(entries: list[Any] | dict[str, Any], count: int) -> list[Any] | dict[str, Any]:
    """That many entries, evenly spread. A list may repeat some."""
    listed = list(entries.items() if isinstance(entries, dict) else entries)
    picked = [listed[(2 * place + 1) * len(listed) // (2 * count)] for place in range(count)]
    return dict(picked) if isinstance(entries, dict) else picked


class Goal(Struct, frozen=True):
    """Bounds on a figure, or on every figure of a measure. Shares are in percent."""

    text: str
    name: str
    low: float
    high: float
    from_fair: bool = False

    @classmethod
    def parse(cls, text: str, figures: Sequence[Figure]) -> "Goal":
        """`turns=40..50`, `ties<=5`, `minutes=10+-1` or `seat_wins=fair+-2`."""
        parts = _GOAL.fullmatch(tidy(text))
        bounds = parts and _bounds(parts[2], parts[3])
        if not (parts and bounds) or bounds[0] > bounds[1]:
            raise ValueError(
                f"{quoted(text)} should be a goal such as turns=40..50, ties=..5 or "
                "seat_wins=fair+-2."
            )
        measure, dot, item = parts[1].partition(".")
        goal = cls(text, re.sub("[ -]", "_", measure) + dot + item, *bounds)
        named = [figure for figure in figures if goal.covers(figure)]
        if not named:
            known = dict.fromkeys(figure.id if dot else figure.measure for figure in figures)
            raise ValueError(
                f"No figure is called {quoted(parts[1])}. {suggestion(goal.name, known)}"
            )
        if goal.from_fair and named[0].fair is None:
            raise ValueError(f"{quoted(parts[1])} has no fair value. Give it a range, LOW..HIGH.")
        return goal

    def covers(self, figure: Figure) -> bool:
        return self.name in (figure.measure, figure.id)

    def miss(self, estimate: Estimate, surely: bool) -> float:
        """How far outside the bounds it lies, or with `surely` its interval does, or else 0.

        The unit is the width of the goal, so that misses of different figures can be added.
        """
        unit = 100 if estimate.figure.is_share else 1
        shift = (estimate.figure.fair or 0) if self.from_fair else 0
        # No interval fits inside "never", "always" or any other single value.
        is_exact = self.low == self.high or (
            estimate.figure.is_share and not self.from_fair and (self.high == 0 or self.low == 100)
        )
        ends = (estimate.low, estimate.high) if surely and not is_exact else (estimate.value,) * 2
        low, high = ((end - shift) * unit for end in ends)
        width = self.high - self.low
        if not 0 < width < math.inf:
            width = abs(self.low if math.isfinite(self.low) else self.high) or 1
        return round(max(self.low - low, high - self.high, 0) / width, 9)


def _bounds(sign: str, text: str) -> tuple[float, float, bool] | None:
    if number := re.fullmatch(_NUMBER, text):
        value = float(number[1])
        return -math.inf if "<" in sign else value, math.inf if ">" in sign else value, False
    if sign != "=":
        return None
    if around := _AROUND.fullmatch(text):
        middle, reach = float(around[1] or 0), float(around[2])
        return middle - reach, middle + reach, around[1] is None
    if (span := _SPAN.fullmatch(text)) and (span[1] or span[2]):
        return float(span[1] or -math.inf), float(span[2] or math.inf), False
    return None
