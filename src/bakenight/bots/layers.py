"""The shape of a policy's networks, which its file, its player and its trainer share."""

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
