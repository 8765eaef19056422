"""Ways to learn the game."""
