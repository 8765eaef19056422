"""Small integers that every game's rules share."""

NOBODY = -1
HIDDEN = -1
ALLOWED = 0
NO_DRAW = 0

# All 32 bits of one of the generator's words.
WORD = 0xFFFFFFFF

# Lower than any worth that a strategy gives a move.
WORST = -2_000_000_000

# A whole win, in parts that any number of joint winners can share exactly.
WIN = 6_000

# Events that every game has. A game numbers its own from 2.
TURN, OVER = range(2)

# (move number, kind, seat, a, b, c): an event before it has words.
RawEvent = tuple[int, int, int, int, int, int]
