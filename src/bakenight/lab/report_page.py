"""A report as one HTML file, with no script and nothing to fetch."""

import base64
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from bakenight._version import VERSION
from bakenight.core.edition.album import Album
from bakenight.core.limits import MAX_DECISIONS
from bakenight.core.messages import Message
from bakenight.lab import observers, people_text, study
from bakenight.lab.report import Report, bots_in_words
from bakenight.parts.art import source_of
from bakenight.parts.metrics import Chart, Estimate, Readings, written

MOST_BINS = 36
SHORTEST_SHARE_SCALE = 0.25


class Bar(NamedTuple):
    """An estimate with its places along a track, in percent."""

    estimate: Estimate
    start: float
    end: float
    low: float
    high: float
    fair: float | None


class Row(NamedTuple):
    name: str
    picture: str
    bars: list[Bar | None]


class Panel(NamedTuple):
    """A table of bars. `players` is None if its rows are the table sizes."""

    players: int | None
    rows: list[Row]


class Drawing(NamedTuple):
    chart: Chart
    panels: list[Panel]

    @property
    def has_tabs(self) -> bool:
        return len(self.panels) > 1 and len(self.chart.columns) > 1


class Histogram(NamedTuple):
    estimate: Estimate
    # (first value, last value, share of games, height in percent)
    bins: list[tuple[int, int, float, float]]


class Scale:
    """Shared by all of a measure's bars, so that they compare across table sizes."""

    def __init__(self, estimates: Sequence[Estimate]) -> None:
        marks = [0.0, *(end for e in estimates for end in (e.low, e.high, e.figure.fair or 0))]
        # A rare event should not fill its track.
        marks += [SHORTEST_SHARE_SCALE for e in estimates[:1] if e.figure.is_share]
        self.least = min(marks)
        self.span = (max(marks) - self.least) or 1.0

    def place(self, value: float) -> float:
        return round(100 * (value - self.least) / self.span, 2)

    def bar(self, estimate: Estimate) -> Bar:
        fair = estimate.figure.fair
        start, end = sorted((self.place(0), self.place(estimate.value)))
        ends = self.place(estimate.low), self.place(estimate.high)
        return Bar(estimate, start, end, *ends, None if fair is None else self.place(fair))


def _draw(chart: Chart, readings: Readings) -> Drawing:
    rows: dict[int | None, dict[str | int, Row]] = {}
    for column, measure in enumerate(chart.columns):
        estimates = readings.everywhere(measure)
        scale = Scale(estimates)
        for estimate in estimates:
            item, players = estimate.figure.item, estimate.players
            name, picture = (item.name, item.picture) if item else (f"{players} players", "")
            panel = rows.setdefault(players if item else None, {})
            blank = Row(name, picture, [None] * len(chart.columns))
            panel.setdefault(item.id if item else players, blank).bars[column] = scale.bar(estimate)
    return Drawing(chart, [Panel(size, list(panel.values())) for size, panel in rows.items()])


def _histograms(readings: Readings) -> list[Histogram]:
    """On one scale. The last bin also holds the longest one game in two hundred."""
    lengths = readings.everywhere("turns")
    longest = max((turns.percentile(0.995) for turns in lengths), default=0)
    step = longest // MOST_BINS + 1
    count = longest // step + 1
    shares = [[0.0] * count for _ in lengths]
    for bins, turns in zip(shares, lengths, strict=True):
        for value, games in turns.spread:
            bins[min(value // step, count - 1)] += games / turns.games
    tallest = max(map(max, shares), default=1)
    return [
        Histogram(
            turns,
            [
                (at * step, (at + 1) * step - 1, share, round(100 * share / tallest, 1))
                for at, share in enumerate(bins)
            ],
        )
        for bins, turns in zip(shares, lengths, strict=True)
    ]


def _data_url(data: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def _picture(album: Album, name: str) -> str:
    source = source_of(name, album)
    if isinstance(source, bytes):
        return _data_url(source, "image/jpeg")
    return _data_url(source.read_bytes(), "image/svg+xml")


def to_html(report: Report) -> str:
    readings, game = report.readings, report.game
    parts = {
        "The shape of a game": observers.CHARTS,
        "Inside the game": report.metrics.charts,
    }
    drawn = {
        title: [drawing for chart in charts if (drawing := _draw(chart, readings)).panels]
        for title, charts in parts.items()
    }
    items = [estimate.figure.item for estimate in readings.estimates if estimate.figure.item]
    environment = Environment(
        loader=PackageLoader("bakenight.lab"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("report.html.jinja").render(
        report=report,
        title=str(Message(f"game.{game.id}")),
        differences=[str(difference) for difference in game.differences()],
        parts=drawn,
        people=people_text,
        histograms=_histograms(readings),
        pictures=sorted({item.picture for item in items if item.picture}),
        version=VERSION,
        move_cap=MAX_DECISIONS,
        endless_games=study.ENDLESS_GAMES,
        written=written,
        bots_in_words=bots_in_words,
        picture=partial(_picture, game.edition.album),
        data_url=_data_url,
    )
