"""Each game as a Gymnasium environment: one agent against bots."""

from collections.abc import Mapping, Sequence
from typing import Any

from bakenight.bots.levels import Bot
from bakenight.bots.plugins import load_bot
from bakenight.core.chance import Rng
from bakenight.core.edition.shelf import EditionSource
from bakenight.core.errors import IllegalMove
from bakenight.core.limits import MAX_DECISIONS
from bakenight.envs import _shared
from bakenight.games import GAMES
from bakenight.games.loading import load

with _shared.needs_extra():
    import gymnasium
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray

__all__ = ["SeatEnv", "env"]

# A tiny edition can end before the agent's first move. It is then dealt again.
MOST_DEALS = 100


class SeatEnv(gymnasium.Env[NDArray[np.float32], np.int64]):
    """One seat at a table of bots. An illegal action ends the episode with a reward of -1.

    `opponents` is a level, `module:Class` or a bot, or one of those for each other seat in playing
    order. With no `seat`, each episode draws one.
    """

    metadata = {"render_modes": _shared.RENDER_MODES, "render_fps": 1}  # noqa: RUF012
    _mask_at_end = 0

    def __init__(
        self,
        game: str,
        players: int = 4,
        edition: EditionSource = None,
        *,
        changes: Mapping[str, Any] | None = None,
        opponents: str | Bot | Sequence[str | Bot] = "medium",
        seat: int | None = None,
        max_moves: int = MAX_DECISIONS,
        render_mode: str | None = None,
    ) -> None:
        _shared.check_settings(render_mode, max_moves)
        self.game = load(game, players, edition, changes)
        self.encoding = layout = _shared.encoding(self.game)
        if isinstance(opponents, str) or not isinstance(opponents, Sequence):
            opponents = [opponents] * (players - 1)
        if len(opponents) != players - 1:
            raise ValueError(f"{players} players need {players - 1} opponents, or one for all.")
        if seat is not None and not 0 <= seat < players:
            raise ValueError(f"There is no seat {seat} at a table of {players}.")
        self._opponents, self._chosen_seat = opponents, seat
        self._features = layout.features()
        self.max_moves, self.render_mode = max_moves, render_mode
        self.observation_space = spaces.Box(0, layout.high, dtype=np.float32)
        self.action_space = spaces.Discrete(layout.actions)
        self._deal(Rng(0))
        self._mask = np.zeros(layout.actions, np.int8)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        super().reset(seed=seed)
        for _ in range(MOST_DEALS):
            self._deal(Rng(self.np_random.bytes(16).hex()))
            self._let_bots_move()
            if self._is_running():
                return self._look(True)
        raise ValueError("Games of this edition end, or reach max_moves, before the agent moves.")

    def step(
        self, action: np.int64 | int
    ) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        state = self.game_state
        try:
            state.play(self.encoding.move(int(action), self.seat))
        except IllegalMove as refusal:
            seen, info = self._look(False)
            return seen, _shared.ILLEGAL_REWARD, True, False, {**info, "illegal": str(refusal)}
        self._let_bots_move()
        is_running = self._is_running()
        seen, info = self._look(is_running)
        if is_running or not state.is_over:
            return seen, 0.0, False, not is_running, info
        info.update(score=state.scores()[self.seat], won=self.seat in state.winners())
        return seen, _shared.rewards(state)[self.seat], True, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, under the name that maskable algorithms look for."""
        return self._mask.astype(np.bool_)

    def render(self) -> Any:
        return _shared.render(self.game_state.view(self.seat), self.render_mode)

    def _deal(self, rng: Rng) -> None:
        players = self.game.players
        self.seat = rng.below(players) if self._chosen_seat is None else self._chosen_seat
        # The engine's State, secrets included: for `record()`, never for a policy.
        self.game_state = self.game.new("".join(f"{rng.next_word():08x}" for _ in range(2)))
        self._bots: dict[int, Bot] = {}
        for seat, opponent in enumerate(self._opponents, self.seat + 1):
            seed = rng.next_word()
            made = load_bot(opponent, seed) if isinstance(opponent, str) else opponent
            self._bots[seat % players] = made

    def _is_running(self) -> bool:
        return not self.game_state.is_over and self.game_state.move_count < self.max_moves

    def _let_bots_move(self) -> None:
        state = self.game_state
        while (seat := state.to_move) in self._bots and state.move_count < self.max_moves:
            state.play(self._bots[seat].choose(state.view(seat)))

    def _look(self, is_running: bool) -> tuple[NDArray[np.float32], dict[str, Any]]:
        seen, self._mask = self.encoding.look(self._features, self.game_state, self.seat)
        if not is_running:
            self._mask[:] = self._mask_at_end
        if self.render_mode == "human":
            self.render()
        return seen, {"action_mask": self._mask.copy()}


class _RegisteredEnv(SeatEnv):
    """A vector environment asks for one more action after the end, and ignores it."""

    _mask_at_end = 1


def _id(game: str) -> str:
    """Such as `bakenight/PieSplat-v1`. The number is the layout's version."""
    version = _shared.encoding(load(game)).version
    return f"bakenight/{game.title().replace('-', '')}-v{version}"


def env(game: str, players: int = 4, edition: EditionSource = None, **settings: Any) -> SeatEnv:
    """A `SeatEnv` with no wrappers, so that `action_masks()` is within reach."""
    made = gymnasium.make(_id(load(game).id), players=players, edition=edition, **settings)
    assert isinstance(made.unwrapped, SeatEnv)
    made.unwrapped._mask_at_end = 0  # noqa: SLF001
    return made.unwrapped


for _game in GAMES:
    gymnasium.register(_id(_game), f"{__name__}:_RegisteredEnv", kwargs={"game": _game})
