"""What a game gives its bots."""

from abc import ABC, abstractmethod
from typing import ClassVar

from bakenight.core.strategy import Strategy


class Tactics(ABC):
    # Ways for `medium` to play, beyond its own.
    styles: ClassVar[tuple[str, ...]]
    # How many play-outs `hard` runs for a move.
    simulations: ClassVar[int]

    @abstractmethod
    def strategy(self, style: str) -> Strategy:
        """`easy`, `medium` or one of `styles`."""
