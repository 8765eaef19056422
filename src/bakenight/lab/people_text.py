"""People's figures beside the bots', as cells of text for the terminal and the HTML."""

from collections.abc import Iterator
from typing import NamedTuple

from bakenight.lab.observers import MAIN
from bakenight.lab.people import People
from bakenight.parts.metrics import Estimate, Metrics, Readings, written

HEADINGS = ("People", "Games", "Bots")


class Panel(NamedTuple):
    players: int
    #: A figure's label, and then a cell for each of HEADINGS.
    rows: list[tuple[str, str, str, str]]


def panels(people: People, bots: Readings, metrics: Metrics) -> Iterator[Panel]:
    """The main figures only. The JSON and the CSV have them all."""
    order = ["minutes", "seconds_per_move", *MAIN, *metrics.main]
    pairs = [pair for pair in people.beside(bots.estimates) if pair[0].figure.measure in order]
    pairs.sort(key=lambda pair: order.index(pair[0].figure.measure))
    for players in sorted({ours.players for ours, _ in pairs}):
        rows = [
            (str(ours.figure.label), _cell(ours), f"{ours.games:,}", _cell(theirs))
            for ours, theirs in pairs
            if ours.players == players and ours.figure.measure != "cut_off"
        ]
        yield Panel(players, rows)


def _cell(estimate: Estimate | None) -> str:
    if estimate is None:
        return "–"
    if estimate.games < 2:
        return str(estimate)
    share = estimate.figure.is_share
    return f"{estimate} ({written(max(estimate.low, 0), share)} to {written(estimate.high, share)})"


def to_text(people: People, bots: Readings, metrics: Metrics) -> str:
    lines = [f"People played {people.summary()}"]
    for panel in panels(people, bots, metrics):
        rows = [(f"{panel.players} players", *HEADINGS), *panel.rows]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines += ["", *("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)]
    return "\n".join(lines)
