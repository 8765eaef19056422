"""Whom a learner practises against, and one worker's stint of self-play and learning."""

import random
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from bakenight.bots.layers import WORTH, whole_weights
from bakenight.bots.network import Network, NetworkStrategy
from bakenight.bots.policy import Layers, Policy
from bakenight.core.game import Game
from bakenight.lab.training import ppo
from bakenight.lab.training.self_play import SelfPlay
from bakenight.parts.senses import FAIR, GANGING, STINGY, TEMPERS
from bakenight.parts.tactics import Tactics

DECISIONS_AN_UPDATE = 12_000
MOST_GAMES_AN_UPDATE = 2_000
UPDATES_A_STINT = 4
# The share of each table size.
SIZES = {2: 3, 3: 2, 4: 4, 5: 3, 6: 3}
# The shares of tables that are all the learner, all one rival, all stingy, and mixed.
TABLES = {"mirror": 2, "alike": 4, "cold": 3, "mixed": 3}
# The share of tables that are all one clique, where there are any.
CLIQUE_TABLES = 6


class Company(NamedTuple):
    """Whom a learner meets. By default that is the league: itself, its past selves and the bots."""

    # In place of the league: one policy, or nobody but itself.
    against: Policy | None = None
    alone: bool = False
    # Beside the league: policies that keep to their own kind, and so fill a table.
    cliques: tuple[Policy, ...] = ()

    def tables(self) -> dict[str, int]:
        if self.against or self.alone:
            return {"theirs" if self.against else "mirror": 1}
        return TABLES | {"clique": CLIQUE_TABLES * bool(self.cliques)}


class Stint(NamedTuple):
    games: tuple[Game, ...]
    # The run's first edition at each size. Cliques are met there, being weak on cards new to them.
    home: tuple[Game, ...]
    adam: ppo.Adam
    tables: dict[str, int]
    # Past selves, or the policy that it is against.
    rivals: list[Layers]
    cliques: list[Layers]
    polite: bool
    seed: str
    rate: float
    curiosity: float


def layers_of(weights: ppo.Weights, digits: int = 4) -> Layers:
    return {
        name: layer.astype(float).round(digits).ravel().tolist() for name, layer in weights.items()
    }


def practise(stint: Stint) -> tuple[ppo.Adam, int, int]:
    """The learner after the stint, and the games and decisions that it took."""
    pick = random.Random(stint.seed)
    rng = np.random.default_rng(pick.getrandbits(64))
    adam = ppo.Adam(*({name: layer.copy() for name, layer in part.items()} for part in stint.adam))
    selves = [Network(whole_weights(layers)) for layers in stint.rivals]
    cliques = [Network(whole_weights(layers)) for layers in stint.cliques]
    leagues = {game: League(game, selves, cliques) for game in (*stint.games, *stint.home)}
    games = decisions = 0
    # Each worker has a core to itself.
    with threadpool_limits(1):
        for update in range(UPDATES_A_STINT):
            self_play = SelfPlay(f"{stint.seed} {update}", stint.polite)
            network = Network(whole_weights(layers_of(adam.weights)))
            learners = {game: league.strategy(network) for game, league in leagues.items()}
            for game, kind in draw_tables(stint.tables, stint.games, stint.home, pick):
                self_play.play(game, learners[game], *leagues[game].table(kind, pick))
                games += 1
                if len(self_play.values) >= DECISIONS_AN_UPDATE:
                    break
            ppo.improve(adam, self_play, rng, stint.rate, stint.curiosity)
            ppo.imitate(adam, self_play, rng, stint.rate)
            decisions += len(self_play.values)
    return adam, games, decisions


def draw_tables(
    kinds: dict[str, int], games: Sequence[Game], home: Sequence[Game], pick: random.Random
) -> Iterator[tuple[Game, str]]:
    for kind in pick.choices(list(kinds), list(kinds.values()), k=MOST_GAMES_AN_UPDATE):
        among = home if kind == "clique" else games
        yield pick.choices(among, [SIZES[game.players] for game in among])[0], kind


class League:
    def __init__(self, game: Game, selves: list[Network], cliques: list[Network]) -> None:
        self.game = game
        self._tactics = tactics = game.part(Tactics)
        self._senses = tactics.senses()
        self._selves = [*map(self.strategy, selves)]
        self._cliques = [*map(self.strategy, cliques)]
        self._styles = [tactics.strategy(name) for name in tactics.styles]
        self._bots = [*map(tactics.strategy, ("medium", "medium", "easy")), *self._styles]

    def strategy(self, network: Network) -> NetworkStrategy:
        return NetworkStrategy(network, self._senses, self._tactics.strategy("guide"), WORTH // 2)

    def table(self, kind: str, pick: random.Random) -> tuple[list[Any], list[int]]:
        """The seats, with the learner in the first, and their tempers. Any seat may start."""
        others = self.game.players - 1
        rivals: list[tuple[Any, int]]
        if kind == "mirror":
            rivals = [(None, FAIR)] * others
        elif kind == "theirs":
            rivals = [(self._selves[0], FAIR)] * others
        elif kind == "clique":
            # Some shut the learner out whatever it does, as a clique that it has never met may.
            rivals = [(pick.choice(self._cliques), pick.choice([*[FAIR] * 5, GANGING]))] * others
        elif kind == "alike":
            rivals = [self._rival(pick)] * others
        elif kind == "cold":
            rivals = [(pick.choice([*self._styles, pick.choice(self._selves)]), STINGY)] * others
        else:
            rivals = [
                self._rival(pick) if pick.random() < 0.7 else (None, FAIR) for _ in range(others)
            ]
        return [None, *(rival for rival, _ in rivals)], [FAIR, *(temper for _, temper in rivals)]

    def _rival(self, pick: random.Random) -> tuple[Any, int]:
        temper = pick.choice([*[FAIR] * 7, *range(TEMPERS)])
        return pick.choice(self._selves if pick.random() < 0.5 else self._bots), temper
