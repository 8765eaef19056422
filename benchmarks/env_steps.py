"""Steps a second of the PettingZoo environments, beside RLCard's `uno` in the same run.

A step is: get the observation and the legal actions of the player to move, pick one at random,
and play it. Resets are timed too, and the closing `step(None)` calls are timed but not counted.
RLCard runs through its own interface, with no wrapper. A `Batch` is timed without the picking.
The contenders take turns in short rounds
on one core, timed by the process's CPU clock, and each figure is the median of its rounds.

Needs the rl extra, and `pip install rlcard`.
"""

import argparse
import random
import statistics
import time
from functools import partial

import numpy as np
import rlcard

import bakenight
from bakenight.envs import Batch
from bakenight.envs.pettingzoo import env, raw_env
from bakenight.games import GAMES

UNTIMED = []


def uno_game(uno, rng):
    state, _ = uno.reset()
    steps = 0
    while not uno.is_over():
        state, _ = uno.step(rng.choice(list(state["legal_actions"])))
        steps += 1
    return steps


def our_game(table, rng):
    table.reset(seed=rng.getrandbits(32))
    steps = 0
    for _ in table.agent_iter():
        observation, _, terminated, truncated, _ = table.last()
        if terminated or truncated:
            table.step(None)
        else:
            table.step(rng.choice(observation["action_mask"].nonzero()[0].tolist()))
            steps += 1
    return steps


def batch_steps(batch, rng):
    """Drawing an action is the caller's work, so its time is given back."""
    _, masks, _ = batch.observe()
    started = time.process_time()
    actions = (rng.random(masks.shape, dtype=np.float32) * masks + masks).argmax(axis=1)
    UNTIMED.append(time.process_time() - started)
    batch.step(actions)
    return batch.size


def rate(play_game, seconds):
    UNTIMED.clear()
    steps, started = 0, time.process_time()
    while (spent := time.process_time() - started) < seconds:
        steps += play_game()
    return steps / (spent - sum(UNTIMED))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=0.5, help="for each contender in a round")
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--size", type=int, default=128, help="games in a batch")
    args = parser.parse_args()

    rng, uno = random.Random(1), "RLCard `uno`"
    contenders = {uno: partial(uno_game, rlcard.make("uno", config={"seed": 1}), rng)}
    for game in GAMES:
        for label, make in (("unwrapped", raw_env), ("standard wrappers", env)):
            contenders[f"`{game}`, {label}"] = partial(our_game, make(game, args.players), rng)
        batch = Batch(game, args.players, size=args.size, seed=1)
        contenders[f"`{game}`, `Batch`"] = partial(batch_steps, batch, np.random.default_rng(1))
    rates = {name: [] for name in contenders}
    for _ in range(args.rounds):
        for name, play_game in contenders.items():
            rates[name].append(rate(play_game, args.seconds))

    print(f"{args.players} players, {'compiled' if bakenight.COMPILED else 'uncompiled'}\n")
    print("| Environment | Steps a second | Range | Against `uno` |\n|---|--:|--:|--:|")
    for name, found in rates.items():
        middle, spread = statistics.median(found), f"{min(found):,.0f} to {max(found):,.0f}"
        ratio = middle / statistics.median(rates[uno])
        print(f"| {name} | {middle:,.0f} | {spread} | {ratio:.1f}× |")


if __name__ == "__main__":
    main()
