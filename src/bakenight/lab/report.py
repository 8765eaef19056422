"""One edition under study: what to play, and the findings and figures that come of it."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, structs

from bakenight._version import VERSION
from bakenight.core.edition.edition import Edition
from bakenight.core.game import Game
from bakenight.core.limits import MAX_DECISIONS
from bakenight.core.record import Record
from bakenight.core.workbook import to_csv
from bakenight.games import GAMES
from bakenight.lab import findings, observers, people_text, statistics
from bakenight.lab.desk import dealable_sizes
from bakenight.lab.match import Match, Referee
from bakenight.lab.people import People
from bakenight.lab.statistics import ENOUGH_GAMES
from bakenight.lab.study import Study, Table
from bakenight.parts.metrics import Estimate, Finding, Metrics, Readings

# The version of the JSON that `report`, `compare` and `tune` write.
FORMAT = 1
# A trial plays this share of the games: it measures one figure, and a large effect.
TRIAL_SHARE = 4


def table_sizes(
    editions: Sequence[Edition], wanted: Sequence[int], bots: Sequence[str]
) -> list[int]:
    """Those asked for; else one seat for each of several bots; else all that can be dealt."""
    if wanted or len(bots) > 1:
        return sorted(set(wanted)) or [len(bots)]
    return min(map(dealable_sizes, editions), key=len)


def tables_for(
    sides: Sequence[tuple[Game, str]], bots: Sequence[str], games: int, seconds_per_move: float
) -> list[Table]:
    """The main table and the trials for one table size. A side is a game and its seed."""
    main = tuple(Match.checked(game, bots, seed) for game, seed in sides)
    tables = [Table(main, games, seconds_per_move)]
    first = sides[0][0]
    for trial in (*observers.TRIALS, *first.part(Metrics).trials):
        names = [trial.bot, *[trial.others] * (first.players - 1)]
        matches = tuple(Match.checked(game, names, seed) for game, seed in sides)
        tables.append(
            Table(matches, max(games // TRIAL_SHARE, min(games, ENOUGH_GAMES)), trial=trial)
        )
    return tables


def plan_report(
    edition: Edition,
    players: Sequence[int] = (),
    bots: Sequence[str] = ("medium",),
    games: int = 10_000,
    seed: str = "1",
    seconds_per_move: float | None = None,
) -> Study:
    kind = GAMES[edition.game]
    pace = seconds_per_move or kind.of().part(Metrics).seconds_per_move
    return Study.of(
        [
            table
            for size in table_sizes([edition], players, bots)
            for table in tables_for([(kind.of(size, edition), seed)], bots, games, pace)
        ]
    )


def bots_in_words(bots: Sequence[str]) -> str:
    return ", ".join(f"{bots.count(name)} × {name}" for name in dict.fromkeys(bots))


def describe_figure(estimate: Estimate) -> dict[str, Any]:
    figure = estimate.figure
    return {
        "players": estimate.players,
        "measure": figure.measure,
        "item": figure.item.id if figure.item else None,
        "label": str(figure.label),
        "is_share": figure.is_share,
    }


def describe_value(estimate: Estimate) -> dict[str, Any]:
    return {
        "value": estimate.value,
        "low": estimate.low,
        "high": estimate.high,
        "games": estimate.games,
    }


class Example(Struct, frozen=True):
    number: int
    record: Record


class Report:
    def __init__(self, study: Study, people: People | None = None) -> None:
        self.study = study
        self.people = people
        first = study.tables[0]
        self.match = first.sides[0]
        self.game = self.match.game
        self.seconds_per_move = first.seconds_per_move
        self.metrics = self.game.part(Metrics)
        self.readings = Readings(statistics.estimates(study.results()))
        found = [
            *findings.findings(self.readings, self.metrics, self.seconds_per_move),
            *self.metrics.findings(self.readings),
        ]
        found.sort(key=lambda finding: not finding.needs_attention)
        self.findings = [(finding, self._example(finding)) for finding in found]

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "bakenight": VERSION,
            "game": self.game.id,
            "edition": self.game.edition.to_dict(),
            "seed": self.match.seed,
            "seconds_per_move": self.seconds_per_move,
            "move_cap": MAX_DECISIONS,
            "games": self.study.played,
            "complete": self.study.is_complete,
            "findings": [
                {
                    "headline": finding.headline,
                    "text": finding.text,
                    "needs_attention": finding.needs_attention,
                    "players": finding.about.players,
                    "bots": list(finding.about.bots),
                    "example": example.record.to_dict(),
                }
                for finding, example in self.findings
            ],
            "figures": [
                {**self._row(estimate), "bots": list(estimate.bots)}
                | ({"spread": [list(pair) for pair in estimate.spread]} if estimate.spread else {})
                for estimate in self.readings.estimates
            ],
        } | self._of_people()

    def _of_people(self) -> dict[str, Any]:
        if not self.people:
            return {}
        figures = [self._row(estimate) for estimate in self.people.estimates]
        return {"people": {**self.people.to_dict(), "figures": figures}}

    def to_csv(self) -> bytes:
        rows = [
            {**self._row(estimate), "bots": bots_in_words(estimate.bots)}
            for estimate in self.readings.estimates
        ]
        if self.people:
            rows += [{**self._row(e), "bots": "people"} for e in self.people.estimates]
        return to_csv([list(rows[0]), *(list(row.values()) for row in rows)])

    def to_text(self) -> str:
        found = "\n".join(
            f"{'!' if finding.needs_attention else '-'} {finding.headline} {finding.text} "
            f"({bots_in_words(finding.about.bots)})"
            for finding, _ in self.findings
        )
        if not self.people:
            return found
        return f"{found}\n\n{people_text.to_text(self.people, self.readings, self.metrics)}"

    @staticmethod
    def _row(estimate: Estimate) -> dict[str, Any]:
        fairness = {"fair": estimate.figure.fair, "off_fair": estimate.leaning}
        return describe_figure(estimate) | describe_value(estimate) | fairness

    def _example(self, finding: Finding) -> Example:
        about = finding.about
        for table, totals in self.study.results():
            ids = (
                [figure.id for figure in table.figures()] if table.players == about.players else []
            )
            if about.figure.id in ids:
                match = table.sides[0]
                number = totals.example(ids.index(about.figure.id), finding.example)
                seats = range(table.players)
                names = [f"{match.bots[match.bot_at(seat, number)]} {seat + 1}" for seat in seats]
                if number not in totals.moves:
                    return Example(number, Referee(match).play(number).record(names))
                dealt = match.game.new(match.deal_seed(number)).record(names)
                return Example(number, structs.replace(dealt, moves=totals.moves[number]))
        raise AssertionError("every estimate comes from a table")
