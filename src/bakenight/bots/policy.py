"""A trained policy's file. It is JSON, so opening one never runs code."""

from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Any

import msgspec

from bakenight.bots.layers import LAYERS, OWN, THEIRS, whole_weights
from bakenight.bots.network import Network, NetworkStrategy
from bakenight.core.errors import printable, quoted
from bakenight.core.game import Game
from bakenight.parts.tactics import Tactics

# It rises with any change to the layers or to what a game's senses mean.
FORMAT = 1
MAX_POLICY_BYTES = 20_000_000

Layers = dict[str, list[Annotated[float, msgspec.Meta(ge=-1e3, le=1e3)]]]


class Policy(msgspec.Struct, kw_only=True, dict=True):
    format: int = FORMAT
    game: str
    # How it was made: the command, the seed, the time taken and the games played.
    made: dict[str, Any] = {}
    layers: Layers

    @classmethod
    def read(cls, path: Path) -> "Policy":
        try:
            if path.stat().st_size > MAX_POLICY_BYTES:
                raise ValueError(f"It is over the limit of {MAX_POLICY_BYTES:,} bytes")
            policy = msgspec.json.decode(path.read_bytes(), type=cls)
            if policy.format != FORMAT:
                raise ValueError(
                    f"Its format is {policy.format}, and this Bake Night reads {FORMAT}"
                )
            for name, (inputs, outputs) in LAYERS.items():
                if len(policy.layers.get(name, ())) != (inputs + 1) * outputs:
                    raise ValueError(f"Its layer {name} is the wrong size")
        except (OSError, ValueError, msgspec.DecodeError) as error:
            raise ValueError(
                printable(f"{path} is not a policy from `bakenight train`. {error}.")
            ) from None
        return policy

    def require_for(self, game: Game) -> None:
        if game.id != self.game:
            raise ValueError(f"That policy was trained for {quoted(self.game)}, not {game.id}.")

    def strategy(self, game: Game, noise: int) -> NetworkStrategy:
        self.require_for(game)
        tactics = game.part(Tactics)
        network = Network(self._weights[OWN])
        return NetworkStrategy(network, tactics.senses(), tactics.strategy("guide"), noise)

    def both_sides(self, game: Game) -> tuple[NetworkStrategy, NetworkStrategy]:
        """How it plays, and how it expects its rivals to. The two share their senses."""
        own, network = self.strategy(game, 0), Network(self._weights[THEIRS])
        return own, NetworkStrategy(network, own.senses, game.part(Tactics).strategy("guide"), 0)

    @cached_property
    def _weights(self) -> dict[str, list[int]]:
        return {whose: whole_weights(self.layers, whose) for whose in (OWN, THEIRS)}


def shipped(game: Game) -> Policy:
    """That of `learnt`."""
    return read_policy(game.part(Tactics).policy)


def trusted(game: Game) -> Policy | None:
    """The same, unless the edition is so unlike its training that `medium` plays it better."""
    return shipped(game) if game.part(Tactics).is_familiar() else None


def read_policy(path: Path) -> Policy:
    """A match makes its bots anew for each game, so a file is read again only when it changes."""
    return _read(path, path.is_file() and path.stat().st_mtime_ns)


@lru_cache(maxsize=16)
def _read(path: Path, changed: int) -> Policy:
    return Policy.read(path)
