"""The game as numbers, for learning programs."""
