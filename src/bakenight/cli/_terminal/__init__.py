"""A game at the keyboard, for `bakenight play`."""
