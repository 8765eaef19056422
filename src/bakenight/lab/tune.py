"""Searches for an edition that meets stated goals, then checks it on games it has not seen."""

import math
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from typing import Any

import optuna
from msgspec import Struct, structs

from bakenight.core.chance import Rng
from bakenight.core.edition.edition import Edition
from bakenight.core.errors import EditionError
from bakenight.games import GAMES
from bakenight.lab import statistics
from bakenight.lab.goals import Goal, Knob
from bakenight.lab.report import FORMAT, describe_figure, describe_value, tables_for
from bakenight.lab.runners import Runner
from bakenight.lab.study import Progress, Study, Table
from bakenight.parts.metrics import Estimate, written

# Candidates are asked for in rounds of a fixed size, so the search is the same for any workers.
ROUND = 8
FINALISTS = 3
CONFIRMING_FACTOR = 10
# The cost of a candidate that cannot be played, or never shows a figure that a goal names.
HOPELESS = 1_000.0
# Among candidates that meet the goals, the one that changes least wins.
COST_OF_CHANGE = 0.01

Picks = tuple[int, ...]


class Check(Struct, frozen=True):
    """A goal, with the figure that comes closest to missing it."""

    goal: Goal
    worst: Estimate | None

    def miss(self, surely: bool = True) -> float:
        return min(self.goal.miss(self.worst, surely), HOPELESS) if self.worst else HOPELESS

    @property
    def verdict(self) -> str:
        return "missed" if self.miss(False) else "too close to call" if self.miss() else "met"

    def __str__(self) -> str:
        if not (worst := self.worst):
            return f"{self.goal.text}: missed. No game showed this figure."
        low, high = (written(end, worst.figure.is_share) for end in (worst.low, worst.high))
        return (
            f"{self.goal.text}: {self.verdict}. {worst.figure.label}, {worst.players} players: "
            f"{worst} ({low} to {high})."
        )


class Candidate(Struct, frozen=True):
    edition: Edition
    changes: dict[str, Any]
    checks: list[Check]
    cost: float

    @property
    def meets_goals(self) -> bool:
        return not any(check.miss() for check in self.checks)


class Outcome(Struct, frozen=True):
    """`best` is as it did on fresh seeds, unless the search was stopped before that."""

    best: Candidate | None
    tried: int
    is_complete: bool

    @property
    def is_confirmed(self) -> bool:
        return self.is_complete and self.best is not None and self.best.meets_goals

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "confirmed": self.is_confirmed,
            "complete": self.is_complete,
            "tried": self.tried,
            "changes": self.best and self.best.changes,
            "edition": self.best and self.best.edition.to_dict(),
            "goals": [
                {"goal": check.goal.text, "verdict": check.verdict}
                | (
                    describe_figure(check.worst) | describe_value(check.worst)
                    if check.worst
                    else {}
                )
                for check in (self.best.checks if self.best else ())
            ],
        }


class Tuner:
    def __init__(
        self,
        edition: Edition,
        vary: Sequence[str],
        goals: Sequence[str],
        players: Sequence[int] = (4,),
        bots: Sequence[str] = ("medium",),
        games: int = 2_000,
        seed: str = "1",
        seconds_per_move: float | None = None,
    ) -> None:
        self.edition, self.players, self.bots = edition, players, bots
        self.games, self.seed, self.pace = games, seed, seconds_per_move or 0.0
        self.knobs = [Knob.parse(text, edition) for text in vary]
        keys = [knob.key for knob in self.knobs]
        if twice := [key for key in keys if keys.count(key) > 1]:
            raise ValueError(f"{twice[0]} is given to --vary twice.")
        figures = [f for table in self._all_tables(edition, seed, games) for f in table.figures()]
        self.goals = [Goal.parse(text, figures) for text in goals]
        if not any(goal.name == "cut_off" for goal in self.goals):
            self.goals.append(Goal("every game ends", "cut_off", 0, 0))
        self.tried: dict[Picks, Candidate] = {}
        self._refusal: EditionError | None = None

    def run(self, runner: Runner, trials: int, progress: Progress = lambda done: None) -> Outcome:
        """After Ctrl-C it returns the best so far, unconfirmed."""
        with suppress(KeyboardInterrupt):
            self._search(runner, trials, progress)
            return Outcome(self._confirm(runner), len(self.tried), True)
        best = min(self.tried.values(), key=lambda candidate: candidate.cost, default=None)
        return Outcome(best, len(self.tried), False)

    def _search(self, runner: Runner, trials: int, progress: Progress) -> None:
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        sampler = optuna.samplers.TPESampler(seed=Rng(self.seed).next_word(), constant_liar=True)
        search = optuna.create_study(sampler=sampler)
        grid = [range(len(knob.values)) for knob in self.knobs]
        # Where there are few enough candidates, each is tried once.
        is_small = math.prod(map(len, grid)) <= trials
        firsts = list(product(*grid)) if is_small else [tuple(knob.usual for knob in self.knobs)]
        for first in firsts:
            search.enqueue_trial({knob.key: at for knob, at in zip(self.knobs, first, strict=True)})
        trials = len(firsts) if is_small else trials
        for start in range(0, trials, ROUND):
            asked = [search.ask() for _ in range(min(ROUND, trials - start))]
            picks = [tuple(_suggest(trial, knob) for knob in self.knobs) for trial in asked]
            fresh = [pick for pick in dict.fromkeys(picks) if pick not in self.tried]
            self.tried |= self._judge(runner, fresh, self.seed, self.games)
            for trial, pick in zip(asked, picks, strict=True):
                search.tell(trial, self.tried[pick].cost if pick in self.tried else HOPELESS)
            progress(start + len(asked))
        if self._refusal and not self.tried:
            raise EditionError(self._refusal.problems, "No candidate can be played")

    def _confirm(self, runner: Runner) -> Candidate:
        """Each finalist in turn, on seeds of its own, until one holds up."""
        ranked = sorted(self.tried, key=lambda pick: self.tried[pick].cost)
        checked = []
        for place, pick in enumerate(ranked[:FINALISTS]):
            seed = f"{self.seed[:80]} fresh {place}"
            checked.append(self._judge(runner, [pick], seed, self.games * CONFIRMING_FACTOR)[pick])
            if checked[-1].meets_goals:
                return checked[-1]
        return min(checked, key=lambda candidate: candidate.cost)

    def _judge(
        self, runner: Runner, picks: list[Picks], seed: str, games: int
    ) -> dict[Picks, Candidate]:
        plans: dict[Picks, tuple[Edition, list[Table]]] = {}
        for pick in picks:
            try:
                edition = self.edition.changed(self._changes(pick))
                tables = self._all_tables(edition, seed, games)
            except EditionError as error:
                self._refusal = error
                continue
            needed = [
                t for t in tables if any(g.covers(f) for f in t.figures() for g in self.goals)
            ]
            plans[pick] = edition, needed
        if not plans:
            return {}
        study = Study.of([table for _, tables in plans.values() for table in tables])
        study.run(runner)
        if not study.is_complete:
            raise KeyboardInterrupt
        results = iter(study.results())
        return {
            pick: self._candidate(
                pick, edition, statistics.estimates([next(results) for _ in tables])
            )
            for pick, (edition, tables) in plans.items()
        }

    def _all_tables(self, edition: Edition, seed: str, games: int) -> list[Table]:
        sides = [(GAMES[edition.game].of(size, edition), seed) for size in self.players]
        tables = [t for side in sides for t in tables_for([side], self.bots, games, self.pace)]
        return [structs.replace(table, games=games) for table in tables]

    def _changes(self, pick: Picks) -> dict[str, Any]:
        return {knob.key: knob.values[at] for knob, at in zip(self.knobs, pick, strict=True)}

    def _candidate(self, pick: Picks, edition: Edition, estimates: list[Estimate]) -> Candidate:
        checks = [_check(goal, estimates) for goal in self.goals]
        moved = sum(
            abs(at - knob.usual) / len(knob.values) if knob.is_ordered else at != knob.usual
            for knob, at in zip(self.knobs, pick, strict=True)
        )
        cost = sum(check.miss() for check in checks) + COST_OF_CHANGE * moved / len(self.knobs)
        return Candidate(edition, self._changes(pick), checks, cost)


def _check(goal: Goal, estimates: list[Estimate]) -> Check:
    def badness(estimate: Estimate) -> tuple[float, float, float]:
        off_fair = abs(estimate.value - (estimate.figure.fair or 0))
        return goal.miss(estimate, False), goal.miss(estimate, True), off_fair

    covered = [estimate for estimate in estimates if goal.covers(estimate.figure)]
    return Check(goal, max(covered, key=badness, default=None))


def _suggest(trial: optuna.Trial, knob: Knob) -> int:
    if knob.is_ordered:
        return trial.suggest_int(knob.key, 0, len(knob.values) - 1)
    return trial.suggest_categorical(knob.key, list(range(len(knob.values))))
