"""Stated limits on input."""

MAX_SEATS = 6
MAX_LEGAL_MOVES = 512
# The numbers that an observation keeps about the past, and the highest count in one.
MAX_COUNT = 1_000
MAX_REMEMBERED = 256
# A trained policy's inputs and layers. Any change needs new weights.
MAX_TABLE_SENSES, MAX_MOVE_SENSES = 56, 56
SENSE_OF_ONE = 32
WIDE_LAYER, NARROW_LAYER = 64, 32
MAX_WEIGHTS = (MAX_TABLE_SENSES + MAX_MOVE_SENSES + 2 * NARROW_LAYER + 8) * WIDE_LAYER

MAX_EDITION_BYTES = 100_000
MAX_NAME_LENGTH = 60
MAX_POINTS = 1_000
MAX_RECORD_BYTES = 5_000_000
MAX_RECORD_MOVES = 200_000
MAX_SEED_LENGTH = 200
MAX_NOTATION_LENGTH = 100

# With its house rule off a game need never end, so games between bots are cut off here.
MAX_DECISIONS = 20_000
