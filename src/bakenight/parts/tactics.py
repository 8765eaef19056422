"""What a game gives its bots."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, ClassVar

from bakenight.core.messages import Message
from bakenight.core.strategy import Strategy
from bakenight.parts.senses import Senses


class Tactics(ABC):
    # Ways for `medium` to play, beyond its own.
    styles: ClassVar[tuple[str, ...]]
    # How many play-outs `hard` runs for a move.
    simulations: ClassVar[int]
    # The weights of `learnt`.
    policy: ClassVar[Path]
    # The most play-outs that `expert` runs for a move, and how many moves each looks ahead.
    foresights: ClassVar[int]
    horizon: ClassVar[int]

    @abstractmethod
    def strategy(self, style: str) -> Strategy:
        """`easy`, `medium`, one of `styles`, or the `guide` that shortlists a policy's moves."""

    @abstractmethod
    def senses(self) -> Senses:
        """With nothing remembered yet."""

    @abstractmethod
    def limit_crossed(self) -> Message | None:
        """What makes the edition too unlike the standard one for `learnt` to play it well."""

    def is_familiar(self) -> bool:
        return self.limit_crossed() is None

    def search_limit_crossed(self) -> Message | None:
        """What makes `hard` the better player than `expert`."""
        return self.limit_crossed()

    def suits_expert(self) -> bool:
        return self.search_limit_crossed() is None

    def heeded(self, view: Any) -> Any:
        """What `normal` shows `medium` of a view, having seen how the others behave."""
        return view
