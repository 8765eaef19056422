"""Learns Frenemy from scratch by MaskablePPO, and comes to beat three `easy` bots.

It needs the rl extra, and sb3-contrib, which brings PyTorch:  pip install ".[rl]" sb3-contrib
"""

import argparse

import numpy as np
import torch
from gymnasium.wrappers import TransformObservation
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from bakenight.envs.gymnasium import env

GAME, PLAYERS = "frenemy", 4


def table(**settings):
    """A count may be 50 where a flag is 1, and a network learns better from their logs."""
    seat = env(GAME, PLAYERS, opponents="easy", **settings)
    return TransformObservation(seat, np.log1p, seat.observation_space)


def train(steps, seed):
    # A beginner seldom wins, but its score margin tells it that it is getting closer.
    tables = make_vec_env(table, n_envs=64, seed=seed, env_kwargs={"margin_reward": 1.0})
    settings = {"n_steps": 128, "batch_size": 512, "n_epochs": 3, "gamma": 1.0, "ent_coef": 0.01}
    model = MaskablePPO("MlpPolicy", tables, lambda left: 2e-3 * left, seed=seed, **settings)
    return model.learn(steps)


def exam(model, games):
    """Its share of each win, on deals that training never saw, in each seat in turn."""
    seats, shares = [table(seat=seat) for seat in range(PLAYERS)], []
    for number in range(games):
        seat = seats[number % PLAYERS]
        (seen, info), done = seat.reset(seed=10**9 + number), False
        while not done:
            action, _ = model.predict(seen, action_masks=info["action_mask"], deterministic=True)
            seen, _, terminated, truncated, info = seat.step(action)
            done = terminated or truncated
        shares.append(1 / len(seat.unwrapped.game_state.winners()) if info.get("won") else 0)
    return np.array(shares)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=1_200_000, help="moves to learn from")
    parser.add_argument("--games", type=int, default=1_000, help="games in the exam")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)
    print(f"Learning from {args.steps:,} moves...", flush=True)
    shares = exam(train(args.steps, args.seed), args.games)
    margin = 1.96 * shares.std() / np.sqrt(args.games)
    print(f"It wins {shares.mean():.1%} ± {margin:.1%}, where an even share is {1 / PLAYERS:.0%}.")


if __name__ == "__main__":
    main()
