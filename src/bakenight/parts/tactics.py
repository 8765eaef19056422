"""What a game gives its bots."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import ClassVar

from bakenight.core.strategy import Strategy
from bakenight.parts.senses import Senses


class Tactics(ABC):
    # Ways for `medium` to play, beyond its own.
    styles: ClassVar[tuple[str, ...]]
    # How many play-outs `hard` runs for a move.
    simulations: ClassVar[int]
    # The weights of `learnt`.
    policy: ClassVar[Path]

    @abstractmethod
    def strategy(self, style: str) -> Strategy:
        """`easy`, `medium` or one of `styles`."""

    @abstractmethod
    def senses(self) -> Senses:
        """With nothing remembered yet."""
