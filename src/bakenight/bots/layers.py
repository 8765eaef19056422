"""The shape of a policy's networks, which its file, its player and its trainer share."""

from collections.abc import Mapping, Sequence

from bakenight.core import limits

# Each layer's inputs and outputs. It has a row for each input, and then one of biases.
RATING_LAYERS = {
    "table": (limits.MAX_TABLE_SENSES, limits.WIDE_LAYER),
    "move": (limits.MAX_MOVE_SENSES, limits.WIDE_LAYER),
    "rating": (limits.WIDE_LAYER, limits.NARROW_LAYER),
    "rating_out": (limits.NARROW_LAYER, 1),
}
VALUE_LAYERS = {
    "value": (limits.WIDE_LAYER, limits.NARROW_LAYER),
    "value_out": (limits.NARROW_LAYER, 1),
}
# One network chooses its own moves. The other foretells a rival's, from how it has behaved.
OWN, THEIRS = "", "their_"
LAYERS = RATING_LAYERS | VALUE_LAYERS
LAYERS |= {THEIRS + name: shape for name, shape in RATING_LAYERS.items()}
# An output of 1, as a strategy's `worth`.
WORTH = 1_000
# In play, weights and activations are whole numbers of these parts of 1. A C float holds their
# sums exactly, so compiled and uncompiled bots make the same moves.
PARTS = 256
HEAVIEST = 4 * PARTS


def whole_weights(layers: Mapping[str, Sequence[float]], whose: str = OWN) -> list[int]:
    """One network's layers end to end, in PARTS."""
    return [
        min(max(round(weight * PARTS), -HEAVIEST), HEAVIEST)
        for name in RATING_LAYERS | VALUE_LAYERS
        for weight in layers.get(whose + name, ())
    ]
