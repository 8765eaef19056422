"""Bots, which decide from a view alone. Knows no game."""

from bakenight.bots.levels import LEVELS, Bot, bot
from bakenight.bots.plugins import load_bot

__all__ = ["LEVELS", "Bot", "bot", "load_bot"]
