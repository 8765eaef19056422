"""Many games at once, stepped in one compiled call."""

import secrets
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bakenight.core.codes import NOBODY
from bakenight.core.edition.shelf import EditionSource
from bakenight.core.errors import quoted
from bakenight.core.limits import MAX_DECISIONS
from bakenight.envs._shared import check_settings, encoding, rewards_of
from bakenight.envs.stepping import Slot, Slots
from bakenight.games.loading import load

MAX_SIZE = 16_384


class Batch:
    """`size` games, each played by whichever seat is to move. A finished game is dealt anew."""

    def __init__(
        self,
        game: str,
        players: int = 4,
        size: int = 256,
        seed: int | str | None = None,
        edition: EditionSource = None,
        *,
        changes: Mapping[str, Any] | None = None,
        max_moves: int = MAX_DECISIONS,
    ) -> None:
        check_settings(None, max_moves)
        if not (isinstance(size, int) and 1 <= size <= MAX_SIZE):
            raise ValueError(f"A batch holds 1 to {MAX_SIZE:,} games, not {quoted(size)}.")
        self.game = load(game, players, edition, changes)
        self.encoding = encoding(self.game)
        self.size = size
        self._undealt = self.game.engine.position(0)
        self._each = [Slot(self.encoding, max_moves) for _ in range(size)]
        self._slots = Slots(self._each, self.encoding)
        self._seed = secrets.token_hex(16) if seed is None else str(seed)
        self._deals = 0
        for index in range(size):
            self._deal(index)
        # The rows that the last step wrote, until `observe` gives them away.
        self._rows: NDArray[np.float32] | None = None
        self.observe()

    def observe(self) -> tuple[NDArray[np.float32], NDArray[np.int8], NDArray[np.int64]]:
        """New arrays of observations, masks and seats, with a row for each game's seat to move."""
        rows, self._rows = self._rows, None
        if rows is None:
            rows = self._new_rows()
            self._slots.observe(rows)
        # Actions are checked against the masks, so the caller gets a copy.
        masks = np.frombuffer(self._slots.masks, np.int8).reshape(self.size, -1).copy()
        return rows, masks, np.array(self._slots.seats, np.int64)

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Each game's rewards by seat, and whether it ended. An illegal action changes nothing."""
        array = np.asarray(actions)
        if array.shape != (self.size,) or array.dtype.kind not in "iu":
            raise ValueError(f"Give {self.size} whole numbers, an action for each game.")
        chosen = array.astype(np.int64)
        if refused := self._slots.refused(chosen):
            raise ValueError(f"Action {array[refused[0]]} is not legal in game {refused[0]}.")
        rewards = np.zeros((self.size, self.game.players), np.float32)
        done = np.zeros(self.size, np.bool_)

        def finish(index: int) -> None:
            position = self._each[index].position
            done[index] = True
            if position.to_move == NOBODY:
                rewards[index] = rewards_of(position.leaders(), self.game.players)
            self._deal(index)

        rows, self._rows = self._new_rows(), None
        self._slots.step(chosen, rows, finish)
        self._rows = rows
        return rewards, done

    def _new_rows(self) -> NDArray[np.float32]:
        return np.empty((self.size, self.encoding.size), np.float32)

    def _deal(self, index: int) -> None:
        """The deals are those of a PettingZoo environment that was reset with the same seed."""
        seed = f"{self._seed}-{self._deals}" if self._deals else self._seed
        self._deals += 1
        self._each[index].deal(self._undealt, seed)
