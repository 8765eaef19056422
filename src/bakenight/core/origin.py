"""Where a state began. With its moves, that is enough to record it or to build it again."""

from typing import Any

from msgspec import Struct

from bakenight.core.view import View


class Origin(Struct, frozen=True):
    # None when the caller supplies every draw.
    seed: str | None
    first: int = 0
    setup: dict[str, Any] | None = None
    sampled_from: View | None = None
