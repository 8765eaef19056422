"""What a seat knows, and the positions that fit it."""
