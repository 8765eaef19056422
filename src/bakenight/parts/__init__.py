"""What a game may supply to the rest of the package. `Game.part` finds each by its class."""
