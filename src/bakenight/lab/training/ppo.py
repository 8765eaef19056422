"""Proximal policy optimisation in NumPy, for the network of bots/network.py."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bakenight.bots.layers import LAYERS
from bakenight.core.codes import WIN
from bakenight.core.limits import MAX_MOVE_SENSES, MAX_TABLE_SENSES
from bakenight.lab.training.practice import Practice
from bakenight.parts.senses import ONE

Array = NDArray[Any]
# By layer: a row for each input, and then one of biases.
Weights = dict[str, Array]

CLIP = 0.2
# How far an advantage looks ahead before it trusts the value (GAE's lambda).
FORESIGHT = 0.85
# A game's reward is mostly the win. The margin tells near misses from routs.
MARGIN_SHARE = 0.3
VALUE_WEIGHT = 4.0
BATCH = 1024


class Adam(NamedTuple):
    weights: Weights
    mean: Weights
    square: Weights

    @classmethod
    def starting_from(cls, weights: Weights) -> "Adam":
        # Squares that start high make the first steps small, in place of Adam's bias correction.
        mean = {name: np.zeros_like(layer) for name, layer in weights.items()}
        return cls(weights, mean, {name: layer + 1e-3 for name, layer in mean.items()})

    def step(self, slopes: Weights, rate: float) -> None:
        for name, slope in slopes.items():
            self.mean[name] += 0.1 * (slope - self.mean[name])
            self.square[name] += 0.01 * (slope * slope - self.square[name])
            self.weights[name] -= rate * self.mean[name] / (np.sqrt(self.square[name]) + 1e-8)


def fresh_weights(rng: np.random.Generator) -> Weights:
    weights = {}
    for name, (inputs, outputs) in LAYERS.items():
        layer = rng.normal(0, (0.1 if outputs == 1 else 1.2) / inputs**0.5, (inputs + 1, outputs))
        layer[-1] = 0
        weights[name] = layer.astype(np.float32)
    return weights


class Pass:
    """The network run forward on some decisions, each with `counts` rows of `moves`."""

    def __init__(self, weights: Weights, tables: Array, moves: Array, counts: Array) -> None:
        self.weights, self.counts = weights, counts
        self.starts = np.cumsum(counts) - counts
        self.inputs: Weights = {}
        base = self._through("table", tables)
        wide = self._through("move", moves) + np.repeat(base, counts, axis=0)
        self.ratings = self._conclude("rating", wide)
        self.values = self._conclude("value", base)
        below_best = self.ratings - np.repeat(
            np.maximum.reduceat(self.ratings, self.starts), counts
        )
        self.log_odds = below_best - np.log(self.by_decision(np.exp(below_best)))

    def by_decision(self, rows: Array) -> Array:
        """For each move, the sum over the moves of its decision."""
        return np.repeat(np.add.reduceat(rows, self.starts), self.counts)

    def slopes(self, of_ratings: Array, of_values: Array) -> Weights:
        """The gradient of a loss, from its gradient at the two outputs."""
        slopes: Weights = {}

        def note(name: str, slope: Array) -> Array:
            slopes[name] = np.vstack([self.inputs[name].T @ slope, slope.sum(0)])
            return slope

        def back(name: str, slope: Array) -> Array:
            earlier: Array = note(name, slope) @ self.weights[name][:-1].T
            return np.multiply(earlier, self.inputs[name] > 0, out=earlier)

        wide = note("move", back("rating", back("rating_out", of_ratings[:, None])))
        base = back("value", back("value_out", of_values[:, None]))
        note("table", base + np.add.reduceat(wide, self.starts))
        return slopes

    def _through(self, name: str, inputs: Array) -> Array:
        self.inputs[name] = inputs
        outputs: Array = inputs @ self.weights[name][:-1]
        outputs += self.weights[name][-1]
        return outputs

    def _conclude(self, name: str, wide: Array) -> Array:
        narrow = self._through(name, np.maximum(wide, 0))
        return self._through(f"{name}_out", np.maximum(narrow, 0))[:, 0]


def improve(
    adam: Adam, practice: Practice, rng: np.random.Generator, rate: float, curiosity: float
) -> None:
    """One pass over the decisions. `curiosity` weighs the entropy, which keeps it exploring."""
    if not practice.decisions:
        return
    tables = np.frombuffer(practice.tables, np.int8).reshape(-1, MAX_TABLE_SENSES)
    moves = np.frombuffer(practice.moves, np.int8).reshape(-1, MAX_MOVE_SENSES)
    counts, chosen, costs, before = np.array(practice.decisions).T
    starts = np.cumsum(counts) - counts

    def run(some: Array) -> Pass:
        sizes = counts[some]
        rows = np.repeat(starts[some] - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
        unit = np.float32(1 / ONE)
        return Pass(adam.weights, tables[some] * unit, moves[rows] * unit, sizes)

    batches = np.array_split(rng.permutation(len(counts)), -(-len(counts) // BATCH))
    was, values = np.empty((2, len(counts)), np.float32)
    for some in batches:
        seen = run(some)
        was[some], values[some] = seen.log_odds[seen.starts + chosen[some]], seen.values
    gains = _advantages(practice, values, costs / 1000, before)
    targets, gains = values + gains, gains / (gains.std() + 1e-8)
    for some in batches:
        seen = run(some)
        made, odds = seen.starts + chosen[some], np.exp(seen.log_odds)
        ratio = np.exp(seen.log_odds[made] - was[some])
        pull = gains[some] * ratio * (np.sign(gains[some]) * (ratio - 1) < CLIP)
        slope = odds * np.repeat(pull, seen.counts)
        slope[made] -= pull
        slope += curiosity * odds * (seen.log_odds - seen.by_decision(odds * seen.log_odds))
        of_values = VALUE_WEIGHT * (seen.values - targets[some])
        adam.step(seen.slopes(slope / len(some), of_values / len(some)), rate)


def _advantages(practice: Practice, values: Array, costs: Array, before: Array) -> Array:
    """Works back from the end of every game at once."""
    at, shares, margins = map(np.array, zip(*practice.endings, strict=True))
    ahead = (1 - MARGIN_SHARE) * shares / WIN + MARGIN_SHARE * (0.5 + margins / 2)
    gains = np.empty_like(values)
    while len(at):
        gains[at] = ahead - costs[at] - values[at]
        goes_on = before[at] >= 0
        ahead, at = (values[at] + FORESIGHT * gains[at])[goes_on], before[at][goes_on]
    return gains
