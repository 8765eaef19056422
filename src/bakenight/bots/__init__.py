"""Bots, which decide from a view alone. Knows no game."""
