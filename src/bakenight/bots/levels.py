"""The built-in bots."""

import secrets
from typing import Protocol

from bakenight.bots.expert import ponder
from bakenight.bots.learnt import LearntBot
from bakenight.bots.search import search
from bakenight.core.chance import Rng
from bakenight.core.errors import quoted, suggestion
from bakenight.core.game import Game
from bakenight.core.move import Move
from bakenight.core.soundness import require_turn
from bakenight.core.strategy import RandomStrategy, Strategy
from bakenight.core.view import View
from bakenight.games import GAMES
from bakenight.parts.tactics import Tactics

NORMAL, LEARNT, EXPERT = "normal", "learnt", "expert"
LEVELS = ("random", "easy", "medium", NORMAL, LEARNT, "hard", EXPERT)
SEARCHERS = frozenset({"hard", EXPERT})
# `medium-never-helps` is `medium` in the game's style `never-helps`.
STYLE_PREFIX = "medium-"


class Bot(Protocol):
    """Any object with this method is a bot."""

    def choose(self, view: View) -> str:
        """A legal move for the view's seat, as a Move or as notation."""


def bot_names(game: Game) -> list[str]:
    return [*LEVELS, *(STYLE_PREFIX + style for style in game.part(Tactics).styles)]


def strategy_for(game: Game, name: str) -> Strategy | None:
    """The compiled strategy behind a bot's name, if it needs no search and no memory."""
    if name == "random":
        return RandomStrategy()
    if name == LEARNT and not game.part(Tactics).is_familiar():
        return strategy_for(game, "medium")
    if name not in (*SEARCHERS, NORMAL, LEARNT) and name in bot_names(game):
        return game.part(Tactics).strategy(name.removeprefix(STYLE_PREFIX))
    return None


class StrategyBot:
    """Plays by a game's own strategy."""

    def __init__(self, name: str, rng: Rng) -> None:
        self._name = name
        self._rng = rng
        self._ready: tuple[Game, Strategy] | None = None

    def choose(self, view: View) -> Move:
        view = require_turn(view)
        if self._ready is None or self._ready[0] is not view.game:
            strategy = strategy_for(view.game, "medium" if self._name == NORMAL else self._name)
            if strategy is None:
                raise _unknown(self._name, bot_names(view.game))
            strategy.rng = self._rng
            self._ready = view.game, strategy
        if self._name == NORMAL:
            view = view.game.part(Tactics).heeded(view)
        return view.game.engine.by_code[self._ready[1].move_from(view)]

    def __reduce__(self) -> tuple[object, ...]:
        return StrategyBot, (self._name, self._rng)

    def __repr__(self) -> str:
        return f"<Bot {self._name}>"


class SearchBot:
    """`hard`."""

    def __init__(self, rng: Rng, simulations: int | None, seconds: float | None) -> None:
        self._rng = rng
        self._simulations = simulations
        self._seconds = seconds

    def choose(self, view: View) -> Move:
        view = require_turn(view)
        simulations = self._simulations or view.game.part(Tactics).simulations
        return view.game.engine.by_code[search(view, self._rng, simulations, self._seconds)[0]]

    def __repr__(self) -> str:
        return "<Bot hard>"


class ExpertBot(SearchBot):
    def choose(self, view: View) -> Move:
        view = require_turn(view)
        return view.game.engine.by_code[ponder(view, self._rng, self._simulations, self._seconds)]

    def __repr__(self) -> str:
        return "<Bot expert>"


def bot(
    level: str,
    seed: int | str | None = None,
    *,
    simulations: int | None = None,
    seconds: float | None = None,
) -> Bot:
    """A built-in bot. The same seed and the same views give the same moves.

    `hard` and `expert` run up to `simulations` play-outs a move, and stop early after `seconds`.
    """
    rng = rng_for(seed)
    if simulations is not None and not (isinstance(simulations, int) and simulations > 0):
        raise ValueError(
            f"simulations should be a whole number above 0, not {quoted(simulations)}."
        )
    if level in SEARCHERS:
        return (ExpertBot if level == EXPERT else SearchBot)(rng, simulations, seconds)
    if level == LEARNT:
        return LearntBot(rng)
    if level not in LEVELS:
        known = dict.fromkeys(name for kind in GAMES.values() for name in bot_names(kind.of()))
        if level not in known:
            raise _unknown(level, list(known))
    return StrategyBot(level, rng)


def rng_for(seed: int | str | None) -> Rng:
    # The prefix keeps a bot's stream apart from that of a game with the same seed.
    return Rng(f"bot {secrets.token_hex(16) if seed is None else seed}")


def _unknown(name: str, known: list[str]) -> ValueError:
    return ValueError(f"There is no bot called {quoted(name)}. {suggestion(str(name), known)}")
