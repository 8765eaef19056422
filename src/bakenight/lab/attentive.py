"""A trained policy at the referee's table, with no view to build for each move."""

from bakenight.bots.network import NetworkStrategy
from bakenight.core.position import Position
from bakenight.core.strategy import Strategy, Summary


class Attentive(Strategy):
    """Before each move its senses read the position's log, which holds no secret."""

    def __init__(self, policy: NetworkStrategy) -> None:
        Strategy.__init__(self, Summary(), 1, 0)
        self.policy = policy

    def move_in(self, position: Position) -> int:
        self.policy.senses.catch_up(position.log or ())
        self.policy.rng = self.rng
        return self.policy.move_in(position)
