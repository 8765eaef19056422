"""The shape of a policy's network, which its file, its player and its trainer share."""

from bakenight.core import limits

# Each layer's inputs and outputs. It has a row for each input, and then one of biases.
LAYERS = {
    "table": (limits.MAX_TABLE_SENSES, limits.WIDE_LAYER),
    "move": (limits.MAX_MOVE_SENSES, limits.WIDE_LAYER),
    "rating": (limits.WIDE_LAYER, limits.NARROW_LAYER),
    "rating_out": (limits.NARROW_LAYER, 1),
    "value": (limits.WIDE_LAYER, limits.NARROW_LAYER),
    "value_out": (limits.NARROW_LAYER, 1),
}
# A rating of 1, as a strategy's `worth`.
WORTH = 1_000
