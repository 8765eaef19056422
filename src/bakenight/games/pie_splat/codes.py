"""Names for the integers of Pie Splat, and its limits."""

# The first three are also array sizes in the .pxd files.
MAX_CARDS = 1_000
MAX_KINDS = 128
MAX_PIES = 100
MAX_BOWL = 1_000
MAX_HAND_SIZE = 20
MAX_STALE_AFTER = 10_000

# Cards in a hand or the deck are moved a BLOCK at a time, so each has ROOM for one block more.
BLOCK = 16
ROOM = 1_024

# What a card does. The first four are mixed into the bowl.
ADD, SUBTRACT, MULTIPLY, DIVIDE, SNATCH, REWIND, DOUBLE = range(7)
TRICKS = ("add", "subtract", "multiply", "divide", "snatch", "rewind", "double")
SIGNS = "+-*/"
CHOICES = ((1, 2, 5), (1, 2, 5), (2, 4, 0), (2, 4, 5))  # P11

# A move is card * 4 + slot: slots 0 to 2 play the card with each of its values, and SKIP_SLOT
# skips it. A snatch is FIRST_SNATCH + victim * MAX_PIES + pie.
SKIP_SLOT = 3
FIRST_SNATCH = MAX_KINDS * 4

CARD_DECK, PIE_DECK = 1, 2
NO_PIE = -1
BAKE_OFF_PIE = MAX_PIES

# What a mix gives in place of a total when P5 forbids it.
NEGATIVE, FRACTION, OVERFLOW = -1, -2, -3

# The other refusals.
(
    NOT_HELD,
    MUST_MIX,
    NO_SECOND,
    NO_PAIR,
    NOTHING_TO_REWIND,
    OWN_PIE,
    NO_SUCH_PIE,
    SNATCH_IN_BAKE_OFF,
) = range(1, 9)

# Events, with what they carry besides the seat.
(
    DREW,  # card (secret)
    PIE_SHOWN,  # points
    MIXED,  # move, before, after
    RUINED,  # move, before
    BAKED,  # points
    SKIPPED,  # card
    SNATCHED,  # victim, points
    REWOUND,  # move, owner, total before the rewind * (MAX_BOWL + 1) + total after it
    DOUBLED,
    RESHUFFLED,  # cards
    WENT_STALE,  # points
    PASSED_OVER,
    BAKE_OFF_BEGAN,  # target
    BAKE_OFF_WON,  # points
) = range(2, 16)
