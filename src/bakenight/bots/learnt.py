"""`learnt`, and any other trained policy, as a bot."""

from bakenight.bots.layers import WORTH
from bakenight.bots.network import NetworkStrategy
from bakenight.bots.policy import Policy, trusted
from bakenight.core.chance import Rng
from bakenight.core.game import Game
from bakenight.core.move import Move
from bakenight.core.soundness import require_turn
from bakenight.core.strategy import Strategy
from bakenight.core.view import View
from bakenight.parts.tactics import Tactics

# Moves that are rated within this of the best are sometimes played, so it is not predictable.
NOISE = WORTH // 4


class LearntBot:
    """Without a policy it is `learnt`, for which `medium` stands in on an unfamiliar edition."""

    def __init__(self, rng: Rng, policy: Policy | None = None) -> None:
        self._rng = rng
        self._policy = policy
        self._ready: tuple[Game, Strategy] | None = None

    def choose(self, view: View) -> Move:
        view = require_turn(view)
        game, engine = view.game, view.game.engine
        if self._ready is None or self._ready[0] is not game:
            policy, medium = self._policy or trusted(game), game.part(Tactics).strategy("medium")
            self._ready = game, policy.strategy(game, NOISE) if policy else medium
        strategy = self._ready[1]
        strategy.rng = self._rng
        if not isinstance(strategy, NetworkStrategy):
            return engine.by_code[strategy.move_from(view)]
        strategy.senses.catch_up(view.history)
        # The senses read only what the seat knows, so any position that fits its view will do.
        position = engine.position(view.turn_seat)
        engine.sampler(view, False).fill(position, self._rng)
        return engine.by_code[strategy.choice(position)]

    def __reduce__(self) -> tuple[object, ...]:
        return LearntBot, (self._rng, self._policy)

    def __repr__(self) -> str:
        return "<Bot learnt>"
