"""A whole run of training: stints side by side, with a checkpoint to resume from."""

import random
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from bakenight.bots.layers import LAYERS
from bakenight.bots.policy import FORMAT, Layers, Policy
from bakenight.core.errors import printable, quoted
from bakenight.core.game import Game
from bakenight.lab.runners import Runner
from bakenight.lab.training import ppo
from bakenight.lab.training.league import Company, Stint, layers_of, practise

FIRST_RATE, FIRST_CURIOSITY = 2e-3, 0.03
# A run that starts from a trained policy takes steps of this size, beside a fresh one's.
HEAD_START = 0.3
PAST_SELVES, RIVALS_A_STINT = 16, 3
# Of a wide spread, a stint takes a sample, since each table needs its own bots.
TABLES_A_STINT = 24
CHECKPOINT_SECONDS = 20


class Checkpoint(msgspec.Struct, kw_only=True):
    format: int = FORMAT
    # All that must be the same for a run to resume from it.
    plan: str
    layers: Layers
    selves: list[Layers]
    seconds: float = 0
    stints: int = 0
    games: int = 0
    decisions: int = 0


class Course:
    def __init__(
        self,
        games: Sequence[Game],
        seconds: float,
        seed: str,
        company: Company,
        saves: Path,
        *,
        start: Policy | None = None,
    ) -> None:
        """It goes on from `start`, if there is one. Against one policy, a dull move is free."""
        self._games, self._seconds, self._seed = tuple(games), seconds, seed
        self._company, self._saves, self._start = company, saves, start
        self._polite = not company.against
        sizes, edition = [game.players for game in games], games[-1].edition.to_dict()
        made = [policy and policy.made for policy in (company.against, start, *company.cliques)]
        alone = ["alone"] * company.alone
        plan = msgspec.json.encode([edition, sizes, seed, self._polite, *made, *alone]).decode()
        self.so_far = self._resumed(plan) if saves.exists() else self._begun(plan)
        self._adam = ppo.Adam.starting_from(
            {
                name: np.array(self.so_far.layers[name], np.float32).reshape(inputs + 1, outputs)
                for name, (inputs, outputs) in LAYERS.items()
            }
        )

    @property
    def seconds_left(self) -> int:
        return max(round(self._seconds - self.so_far.seconds), 1)

    def run(self, runner: Runner, show: Callable[[int], None]) -> None:
        """Trains until the time is up. However it stops, it leaves a checkpoint."""
        so_far, before = self.so_far, self.so_far.seconds
        started = saved = time.monotonic()
        # What each stint under way began from.
        under_way: deque[ppo.Adam] = deque()

        def stints() -> Iterator[Stint]:
            while so_far.seconds < self._seconds:
                under_way.append(self._adam)
                yield self._stint(f"{self._seed} {so_far.stints + len(under_way)}")

        try:
            with closing(runner(practise, stints())) as results:
                for adam, games, decisions in results:
                    self._take_in(adam, 1 / len(under_way), under_way.popleft())
                    so_far.games += games
                    so_far.decisions += decisions
                    so_far.seconds = before + time.monotonic() - started
                    if so_far.seconds >= self._seconds:
                        break
                    show(int(so_far.seconds - before))
                    if time.monotonic() - saved > CHECKPOINT_SECONDS:
                        saved = self._save()
        finally:
            self._save()

    def policy(self, command: str) -> Policy:
        so_far = self.so_far
        made: dict[str, Any] = {
            "command": command,
            "seed": self._seed,
            "seconds": round(so_far.seconds),
        }
        made |= {"games": so_far.games, "decisions": so_far.decisions}
        if self._start:
            made["start"] = self._start.made
        layers = layers_of(self._adam.weights, digits=3)
        return Policy(game=self._games[0].id, made=made, layers=layers)

    def _stint(self, seed: str) -> Stint:
        left = (1 - self.so_far.seconds / self._seconds) * (HEAD_START if self._start else 1)
        rate, curiosity = FIRST_RATE * (0.05 + 0.95 * left), FIRST_CURIOSITY * (0.15 + 0.85 * left)
        rivals = random.Random(seed).choices(
            self.so_far.selves[-PAST_SELVES // 2 :], k=RIVALS_A_STINT
        )
        company, games = self._company, self._games
        if company.against:
            rivals = [company.against.layers]
        cliques = [clique.layers for clique in company.cliques]
        cliques = random.Random(f"{seed} cliques").sample(
            cliques, min(len(cliques), RIVALS_A_STINT)
        )
        home = tuple({game.players: game for game in reversed(games)}.values())
        if len(games) > TABLES_A_STINT:
            games = tuple(random.Random(f"{seed} tables").sample(games, TABLES_A_STINT))
        tables = company.tables()
        return Stint(
            games, home, self._adam, tables, rivals, cliques, self._polite, seed, rate, curiosity
        )

    def _take_in(self, after: ppo.Adam, share: float, before: ppo.Adam) -> None:
        """Stints run side by side, so each adds only its share of what it changed."""
        so_far = self.so_far
        weights = {
            name: layer + share * (after.weights[name] - before.weights[name])
            for name, layer in self._adam.weights.items()
        }
        self._adam = after._replace(weights=weights)
        so_far.layers = layers_of(weights)
        so_far.stints += 1
        if len(so_far.selves) < so_far.seconds / self._seconds * PAST_SELVES + 1:
            so_far.selves.append(so_far.layers)

    def _begun(self, plan: str) -> Checkpoint:
        rng = np.random.default_rng(random.Random(self._seed).getrandbits(64))
        layers = self._start.layers if self._start else layers_of(ppo.fresh_weights(rng))
        return Checkpoint(plan=plan, layers=layers, selves=[layers])

    def _resumed(self, plan: str) -> Checkpoint:
        name = quoted(str(self._saves))
        try:
            found = msgspec.json.decode(self._saves.read_bytes(), type=Checkpoint)
        except msgspec.DecodeError as error:
            raise ValueError(
                f"The checkpoint {name} is damaged: {printable(str(error))}."
            ) from None
        sizes = {name: (inputs + 1) * outputs for name, (inputs, outputs) in LAYERS.items()}
        fits = all(
            {name: len(layer) for name, layer in layers.items()} == sizes
            for layers in (found.layers, *found.selves)
        )
        if (found.format, found.plan) != (FORMAT, plan) or not (fits and found.selves):
            raise ValueError(f"{name} is the checkpoint of another run. Move it, or change --out.")
        return found

    def _save(self) -> float:
        draft = self._saves.with_name(f"{self._saves.name}.new")
        draft.write_bytes(msgspec.json.encode(self.so_far))
        draft.replace(self._saves)
        return time.monotonic()
