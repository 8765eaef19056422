"""Steps a second of the learning environments, each beside its peer in the same run.

A step is: get the observation and the legal actions of the player to move, pick one at random,
and play it. Deals are timed too, and PettingZoo's closing `step(None)` calls are timed but not
counted. "Replayed" is the same with the picking done beforehand, on both sides. A Gymnasium step
also holds the moves of the `medium` bots up to the agent's next. RLCard runs with no wrapper.
The contenders take turns in short rounds on one core, timed by the process's CPU clock. Each
figure is the median of its rounds, and each ratio the median of the rounds' ratios.

Needs the rl extra, and `pip install rlcard`.
"""

import argparse
import random
import statistics
import time
from functools import partial
from itertools import cycle

import gymnasium
import numpy as np
import rlcard

import bakenight
from bakenight.envs import Batch
from bakenight.envs.gymnasium import env as seat_env
from bakenight.envs.pettingzoo import env, raw_env
from bakenight.games import GAMES

REPLAYED_GAMES, REPLAYED_STEPS = 50, 1_000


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


def replayed_games(table):
    """Yields the steps of each of a few random games, played over and over."""
    games, rng = [], random.Random(1)
    for _ in range(REPLAYED_GAMES):
        our_game(table, rng)
        record, layout = table.game_state.record(), table.encoding
        state, actions = table.game.new(record.seed), []
        for move in record.moves:
            actions.append(layout.action(move, state.to_move))
            state.play(move)
        games.append((record.seed, actions))
    yield 0
    for seed, actions in cycle(games):
        table.reset(seed=seed)
        for action, _ in zip(
            [*actions, *[None] * table.num_agents], table.agent_iter(), strict=True
        ):
            table.last()
            table.step(action)
        yield len(actions)


def pick(masks, rng):
    """For each row, a legal action, each as likely as any other."""
    legal = np.flatnonzero(masks.view(np.bool_))
    rows = np.arange(0, masks.size + 1, masks.shape[1])
    starts = legal.searchsorted(rows)
    chosen = starts[:-1] + rng.random(len(masks)) * (starts[1:] - starts[:-1])
    return legal[chosen.astype(np.intp)] - rows[:-1]


def batch_steps(batch, rng):
    batch.step(pick(batch.observe()[1], rng))
    return batch.size


def replayed_batch(make):
    """Making the batch again, when the recorded actions run out, is timed too."""
    batch, rng, recorded = make(), np.random.default_rng(1), []
    for _ in range(REPLAYED_STEPS):
        recorded.append(pick(batch.observe()[1], rng))
        batch.step(recorded[-1])
    yield 0
    while True:
        batch = make()
        for actions in recorded:
            batch.observe()
            batch.step(actions)
            yield batch.size


def vector_steps(vector):
    rng, (_, info) = np.random.default_rng(1), vector.reset(seed=1)
    yield 0
    while True:
        info = vector.step(pick(info["action_mask"], rng))[4]
        yield vector.num_envs


def started(steps):
    next(steps)
    return partial(next, steps)


def rate(play, seconds):
    steps, began = 0, time.process_time()
    while (spent := time.process_time() - began) < seconds:
        steps += play()
    return steps / spent


def contenders(players, size):
    """By name: a function that takes some steps, and the name of its peer."""
    rng, uno = random.Random(1), "RLCard `uno`"
    found = {uno: (partial(uno_game, rlcard.make("uno", config={"seed": 1}), rng), uno)}
    for game in GAMES:
        make = partial(Batch, game, players, size, 1)
        spec = seat_env(game).spec.id
        vector = partial(gymnasium.make_vec, spec, size, players=players)
        plain, replayed, sync = (
            f"`{game}`, {label}" for label in ("unwrapped", "unwrapped, replayed", "sync")
        )
        found |= {
            f"`{game}`, standard wrappers": (partial(our_game, env(game, players), rng), uno),
            plain: (partial(our_game, raw_env(game, players), rng), uno),
            f"`{game}`, `Batch`": (partial(batch_steps, make(), np.random.default_rng(1)), plain),
            replayed: (started(replayed_games(raw_env(game, players))), plain),
            f"`{game}`, `Batch`, replayed": (started(replayed_batch(make)), replayed),
            sync: (started(vector_steps(vector("sync"))), uno),
            f"`{game}`, `make_vec`": (started(vector_steps(vector())), sync),
        }
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--seconds", type=float, default=0.1, help="for each contender in a round")
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--size", type=int, default=256, help="games in a batch or a vector")
    args = parser.parse_args()

    found = contenders(args.players, args.size)
    rates = {name: [] for name in found}
    for _ in range(args.rounds):
        for name, (play, _) in found.items():
            rates[name].append(rate(play, args.seconds))

    print(f"{args.players} players, {'compiled' if bakenight.COMPILED else 'uncompiled'}\n")
    print("| Environment | Steps a second | Range | Ratio | To |\n|---|--:|--:|--:|---|")
    for name, (_, peer) in found.items():
        own = rates[name]
        ratio = statistics.median(a / b for a, b in zip(own, rates[peer], strict=True))
        spread = f"{min(own):,.0f} to {max(own):,.0f}"
        print(f"| {name} | {statistics.median(own):,.0f} | {spread} | {ratio:.1f}× | {peer} |")


if __name__ == "__main__":
    main()
