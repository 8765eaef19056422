"""Stated limits on input."""

MAX_SEATS = 6
MAX_LEGAL_MOVES = 512
# The numbers that an observation keeps about the past.
MAX_REMEMBERED = 256

MAX_EDITION_BYTES = 100_000
MAX_NAME_LENGTH = 60
MAX_POINTS = 1_000
MAX_RECORD_BYTES = 5_000_000
MAX_RECORD_MOVES = 200_000
MAX_SEED_LENGTH = 200
MAX_NOTATION_LENGTH = 100

# With its house rule off a game need never end, so games between bots are cut off here.
MAX_DECISIONS = 20_000
