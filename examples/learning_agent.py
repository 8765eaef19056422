"""Learns Frenemy from nothing but wins and losses, and comes to beat `random`.

The policy is linear, with a softmax over the legal actions, and is trained by REINFORCE with Adam.
It needs the rl extra:  pip install ".[rl]"
"""

import argparse

import numpy as np

import bakenight
from bakenight.envs import PolicyBot
from bakenight.envs.gymnasium import env

GAME, PLAYERS = "frenemy", 4
BATCH = 20
LEARNING_RATE = 0.02


def features(observation):
    """Counts are squashed, so that the size of the deck does not drown out a flag."""
    return np.append(np.tanh(observation), 1)


def episode(table, weights, rng):
    """Plays one game. Returns its reward, and the gradient of the log-odds of its actions."""
    observation, _ = table.reset(seed=int(rng.integers(2**63)))
    inputs, surprises, done = [], [], False
    while not done:
        inputs.append(features(observation))
        scores = np.where(table.action_masks(), weights @ inputs[-1], -np.inf)
        odds = np.exp(scores - scores.max())
        odds /= odds.sum()
        action = (scores + rng.gumbel(size=len(scores))).argmax()
        surprises.append((np.arange(len(odds)) == action) - odds)
        observation, reward, terminated, truncated, _ = table.step(action)
        done = terminated or truncated
    return reward, np.transpose(surprises) @ inputs


def train(episodes, seed):
    table, rng = env(GAME, PLAYERS, opponents="random"), np.random.default_rng(seed)
    weights = np.zeros((table.encoding.actions, table.encoding.size + 1))
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(1, episodes // BATCH + 1):
        rewards, gradients = zip(*(episode(table, weights, rng) for _ in range(BATCH)), strict=True)
        gradient = np.tensordot(rewards - np.mean(rewards), gradients, 1)
        mean += 0.1 * (gradient - mean)
        square += 0.01 * (gradient**2 - square)
        scale = np.sqrt(square / (1 - 0.99**step)) + 1e-8
        weights += LEARNING_RATE * mean / (1 - 0.9**step) / scale
        if step % 10 == 0:
            print(f"{step * BATCH:>6} games: mean reward {np.mean(rewards):+.2f}", flush=True)
    return weights


def win_share(weights, games):
    """Against three `random` bots, on deals that training never saw, with seats rotated."""
    game, noise, wins = bakenight.load(GAME, PLAYERS), np.random.default_rng(0), 0
    learner = PolicyBot(lambda seen, mask: weights @ features(seen) + noise.gumbel(size=len(mask)))
    for number in range(games):
        state, other = game.new(f"exam {number}"), bakenight.bot("random", number)
        while not state.is_over:
            bot = learner if state.to_move == number % PLAYERS else other
            state.play(bot.choose(state.view(state.to_move)))
        wins += (number % PLAYERS in state.winners()) / len(state.winners())
    return wins / games


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--episodes", type=int, default=1000)
    parser.add_argument("--games", type=int, default=400, help="games in each exam")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    weights = train(args.episodes, args.seed)
    print(f"Untrained, it wins {win_share(0 * weights, args.games):.0%} against three random bots.")
    print(f"Trained, it wins {win_share(weights, args.games):.0%}.")


if __name__ == "__main__":
    main()
