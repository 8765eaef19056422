"""Adapters for PettingZoo, Gymnasium and OpenSpiel: the extra `rl`. They hold no rules."""

from bakenight.core.encoding import Encoding
from bakenight.envs._shared import PolicyBot, encoding

__all__ = ["Encoding", "PolicyBot", "encoding"]
