"""Names for the integers of Frenemy Pastry Party, and its limits."""

from bakenight.core.limits import MAX_SEATS as MAX_SEATS

MIN_INGREDIENTS = 3
MAX_INGREDIENTS = 8
# The five standard ingredients keep their numbers even when they are left out.
MAX_KINDS = MAX_INGREDIENTS + 5
MAX_ANIMALS = 20
MAX_CAKES = 100
MAX_SHOWN = 5
MAX_MARKET = 8
MAX_COPIES = 200
MAX_NEED = 50
MAX_STARTING_HAND = 20
MAX_STALL_ROUNDS = 100

NO_CAKE = NO_ANIMAL = NO_KIND = -1
INGREDIENT_DECK, CAKE_DECK, ANIMAL_DECK = 1, 2, 3

# F18: what an animal wants, and of what. An ingredient is its own number, below these.
GOALS = ("most", "fewest", "at_least")
MOST, FEWEST, AT_LEAST = range(3)
MEASURES = ("ingredients", "kinds", "cakes")
OF_INGREDIENTS, OF_KINDS, OF_CAKES = range(MAX_KINDS, MAX_KINDS + 3)

# Moves. Each range starts at its name.
TAKE = 0  # + ingredient
TAKE_TWO = TAKE + MAX_KINDS  # + ingredient
BAKE = TAKE_TWO + MAX_KINDS
ABANDON = BAKE + 1
ASK = ABANDON + 1  # see `ask`
CHOOSE = ASK + MAX_SEATS * MAX_KINDS  # + cake
NO = CHOOSE + MAX_CAKES  # + n is `give n`


def take(kind: int, count: int) -> int:
    return (TAKE if count == 1 else TAKE_TWO) + kind


def taken_in(move: int) -> tuple[int, int]:
    """The reverse of `take`."""
    return (move - TAKE, 1) if move < TAKE_TWO else (move - TAKE_TWO, 2)


def ask(helper: int, kind: int) -> int:
    return ASK + helper * MAX_KINDS + kind


def asked_in(move: int) -> tuple[int, int]:
    """The reverse of `ask`."""
    return divmod(move - ASK, MAX_KINDS)


# Refusals.
(
    MUST_ANSWER,
    NOT_ASKED,
    STILL_BAKING,
    NOT_BAKING,
    NOT_IN_MARKET,
    TOO_FEW_FOR_TWO,
    MUST_COLLECT,
    CAKE_NOT_SHOWN,
    ASKS_SELF,
    ALREADY_REFUSED,
    TOO_MANY_HELPERS,
    NOT_NEEDED,
    MORE_THAN_NEEDED,
    MORE_THAN_HELD,
    SHORT_OF_RECIPE,
) = range(1, 16)

# Events, with what they carry besides the seat.
(
    DEALT,  # ingredient (secret)
    GOT_ANIMAL,  # animal (secret)
    STOCKED,  # ingredient
    CAKE_SHOWN,  # cake
    TOOK,  # ingredient, count
    CHOSE,  # cake
    ASKED,  # helper, ingredient
    GAVE,  # baker, ingredient, count
    REFUSED,  # baker, ingredient, cards of it that the seat was known to hold
    BAKED,  # cake, its points
    ABANDONED,  # cake
    STALLED,
) = range(2, 14)
