"""A trained policy at the referee's table, with no view to build for each move."""

from bakenight.bots.network import NetworkStrategy
from bakenight.core.position import Position
from bakenight.core.strategy import Strategy, Summary

# A point of `medium`'s in a policy's ratings. It is large, so that the style has the last word.
POINT = 40


class Attentive(Strategy):
    """Before each move its senses read the position's log, which holds no secret."""

    def __init__(self, policy: NetworkStrategy) -> None:
        Strategy.__init__(self, Summary(), 1, 0)
        self.policy = policy

    def move_in(self, position: Position) -> int:
        self.policy.senses.catch_up(position.log or ())
        self.policy.rng = self.rng
        return self.policy.move_in(position)


class Styled(Attentive):
    """A policy that leans from its own ratings as far as a style leans from `medium`'s."""

    def __init__(self, policy: NetworkStrategy, style: Strategy, medium: Strategy) -> None:
        Attentive.__init__(self, policy)
        self.style = style
        self.medium = medium

    def move_in(self, position: Position) -> int:
        move = Attentive.move_in(self, position)
        if self.policy.summary.count == 1:
            return move
        count = position.list_moves()
        self.style.summary.look(position, count)
        self.style.rate()
        self.medium.summary.look(position, count)
        self.medium.rate()
        for place in range(self.policy.summary.count):
            for index in range(count):
                if position.moves[index] == self.policy.summary.moves[place]:
                    lean = self.style.worth[index] - self.medium.worth[index]
                    self.policy.worth[place] += POINT * lean
        return self.policy.choose()
