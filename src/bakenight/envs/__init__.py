"""Adapters for PettingZoo, Gymnasium and OpenSpiel: the extra `rl`. They hold no rules."""

from bakenight.envs._shared import Encoding, PolicyBot, encoding

__all__ = ["Encoding", "PolicyBot", "encoding"]
