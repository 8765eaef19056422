"""Importing this registers each game with OpenSpiel, as `bakenight_<game>`."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from operator import itemgetter
from typing import Any, ClassVar

from bakenight.core.game import Game
from bakenight.core.limits import MAX_DECISIONS
from bakenight.core.origin import Origin
from bakenight.core.state import State
from bakenight.core.view import View
from bakenight.envs import _shared
from bakenight.games import GAMES
from bakenight.games.loading import load

with _shared.needs_extra():
    import numpy as np
    import pyspiel

__all__ = ["SpielBot", "SpielGame", "SpielState"]

DEFAULTS = {"players": 4, "edition": "standard", "max_moves": MAX_DECISIONS}
CHANCE, TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_WITHOUT_NUMBER: Any = itemgetter(slice(1, None))


class _Course:
    """A state that stops at each draw, and the way to it. OpenSpiel copies and pickles this."""

    def __init__(
        self,
        game: Game,
        max_moves: int,
        sample: tuple[View, str] | None = None,
        actions: Iterable[int] = (),
    ) -> None:
        self.max_moves, self.sample = max_moves, sample
        self.layout = _shared.encoding(game)
        if sample is None:
            self.state = game.new_paused()
        else:
            self.state = State(game, Origin(None), game.sample(*sample).position, None, {})
        self.actions: list[int] = []
        self.player = self._whose_move()
        for action in actions:
            self.apply(action)

    def apply(self, action: int) -> None:
        if self.player == CHANCE:
            self.state.draw(action)
        elif self.player == TERMINAL:
            raise ValueError("The game is over, so there are no more actions.")
        else:
            self.state.play(self.layout.move(action, self.player))
        self.actions.append(action)
        self.player = self._whose_move()

    def _whose_move(self) -> int:
        state = self.state
        if (seat := state.to_move) is None:
            return TERMINAL if state.is_over else CHANCE
        return seat if state.move_count < self.max_moves else TERMINAL

    def __deepcopy__(self, memo: object) -> "_Course":
        twin = object.__new__(_Course)
        twin.__dict__.update(self.__dict__, state=self.state.copy(), actions=self.actions[:])
        return twin

    def __reduce__(self) -> tuple[object, ...]:
        return _Course, (self.state.game, self.max_moves, self.sample, self.actions)


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: "SpielGame", sample: tuple[View, str] | None = None) -> None:
        super().__init__(game)
        self.course = _Course(game.game, game.max_moves, sample)

    def view(self, seat: int | None) -> View:
        """The engine's view, which any Bake Night bot can choose from."""
        return self.course.state.view(seat)

    def current_player(self) -> int:
        return self.course.player

    def is_terminal(self) -> bool:
        return self.course.player == TERMINAL

    def returns(self) -> list[float]:
        return _shared.rewards(self.course.state)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self.course.state.draw_outcomes()

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """A state that `player` cannot tell from this one. Its `history()` starts here."""
        return SpielState(self.get_game(), (self.view(player), repr(sampler())))

    def _legal_actions(self, player: int) -> list[int]:
        numbers = self.course.layout.numbers[player]
        return sorted([numbers[code] for code in self.course.state.position.legal()])

    def _apply_action(self, action: int) -> None:
        self.course.apply(action)

    def _action_to_string(self, player: int, action: int) -> str:
        course = self.course
        if player != CHANCE:
            return course.layout.move(action, player)
        names = course.layout.draws.get(course.state.position.drawing, ())
        return names[action] if 0 <= action < len(names) else f"outcome {action}"

    def __str__(self) -> str:
        seats = range(self.course.state.game.players)
        return "\n".join(_fields_text(self.view(seat)) for seat in seats)


def _fields_text(view: View, unless_as_in: View | None = None) -> str:
    names = (name for name in view.__struct_fields__ if name not in view.unlisted)
    if unless_as_in is not None:
        names = (name for name in names if getattr(view, name) != getattr(unless_as_in, name))
    return " ".join(f"{name}={getattr(view, name)!r}" for name in names)


class _Observer:
    """OpenSpiel's PyObserver. With perfect recall it gives a string only."""

    def __init__(self, layout: _shared.Encoding, is_private: bool, recalls: bool) -> None:
        self._layout, self._is_private, self._recalls = layout, is_private, recalls
        self.tensor = None if recalls else np.zeros(layout.size, np.float32)
        self.dict = {
            name: self.tensor[part.span].reshape(part.shape)
            for name, part in layout.parts.items()
            if self.tensor is not None
        }
        self._told: dict[tuple[int, ...], str] = {}

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = self._layout.observation(self._view(state, player))

    def string_from(self, state: SpielState, player: int) -> str:
        view = self._view(state, player)
        if not self._recalls:
            return _fields_text(view)
        # A search asks for this at every node, so no Python runs for an event already told.
        events: list[tuple[int, int, int, int, int]] = list(map(_WITHOUT_NUMBER, view.history))
        for event in set(events).difference(self._told):
            kind, params = view.describe((0, *event))
            self._told[event] = " ".join([kind, *(f"{k}={v}" for k, v in params.items())])
        return "\n".join([_fields_text(view), *map(self._told.__getitem__, events)])

    def _view(self, state: SpielState, player: int) -> View:
        return state.view(player if self._is_private else None)


class _SecretsObserver:
    """What one seat knows and a spectator does not, as a string only."""

    tensor = None
    dict: ClassVar[Mapping[str, Any]] = {}

    def set_from(self, state: SpielState, player: int) -> None:
        """There is no tensor to fill."""

    def string_from(self, state: SpielState, player: int) -> str:
        return _fields_text(state.view(player), unless_as_in=state.view(None))


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """`game` is the engine's Game, and `encoding` the layout of its tensors and actions."""

    game_id: str

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        settings: dict[str, Any] = {**DEFAULTS, **(params or {})}
        _shared.check_settings(None, settings["max_moves"])
        self.game = load(self.game_id, settings["players"], settings["edition"])
        self.encoding = _shared.encoding(self.game)
        self.max_moves = settings["max_moves"]
        info = pyspiel.GameInfo(
            num_distinct_actions=self.encoding.actions,
            max_chance_outcomes=max(map(len, self.encoding.draws.values())),
            num_players=self.game.players,
            min_utility=-1 / (self.game.players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=self.max_moves,
        )
        super().__init__(_game_type(self.game_id), info, params or {})

    def __reduce__(self) -> tuple[object, ...]:
        """OpenSpiel's own pickling would keep the C++ half alone."""
        return type(self), (self.get_parameters(),)

    def new_initial_state(self) -> SpielState:
        return SpielState(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        private = pyspiel.PrivateInfoType
        if not (params or kind.public_info) and kind.private_info == private.SINGLE_PLAYER:
            return _SecretsObserver()
        if params or not kind.public_info or kind.private_info == private.ALL_PLAYERS:
            raise ValueError("An observer sees what one seat or a spectator does, and no more.")
        is_private = kind.private_info == private.SINGLE_PLAYER
        return _Observer(self.encoding, is_private, kind.perfect_recall)


class SpielBot(pyspiel.Bot):  # type: ignore[misc]
    """A Bake Night bot as an OpenSpiel one. It is shown its own seat's view and nothing else."""

    def __init__(self, bot: Any) -> None:
        pyspiel.Bot.__init__(self)
        self._bot = bot

    def restart_at(self, state: SpielState) -> None:
        """A view holds the whole past, so there is nothing to forget."""

    def step(self, state: SpielState) -> int:
        seat = state.current_player()
        view = state.view(seat)
        return _shared.encoding(view.game).action(self._bot.choose(view), seat)


@lru_cache
def _game_type(game_id: str) -> Any:
    kind = pyspiel.GameType
    return kind(
        short_name=f"bakenight_{game_id.replace('-', '_')}",
        long_name=f"Bake Night {game_id.replace('-', ' ').title()}",
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kind.Information.IMPERFECT_INFORMATION,
        utility=kind.Utility.ZERO_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=GAMES[game_id].max_players,
        min_num_players=GAMES[game_id].min_players,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=DEFAULTS,
    )


for _id in GAMES:
    # Pickle finds a class by its name in this module.
    _name = f"{_id.title().replace('-', '')}Game"
    globals()[_name] = type(_name, (SpielGame,), {"game_id": _id, "__module__": __name__})
    pyspiel.register_game(_game_type(_id), globals()[_name])
