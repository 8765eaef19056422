"""Adapters for PettingZoo, Gymnasium and OpenSpiel: the extra `rl`. They hold no rules."""

from bakenight.envs._shared import Encoding, PolicyBot, encoding
from bakenight.envs.batch import Batch

__all__ = ["Batch", "Encoding", "PolicyBot", "encoding"]
