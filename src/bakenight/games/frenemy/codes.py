"""Names for the integers of Frenemy Pastry Party, and its limits."""

# MAX_CAKES is also an array size in the .pxd files.
MAX_CAKES = 100
MAX_COPIES = 200
MAX_NEED = 50
MAX_STARTING_HAND = 20
MAX_STALL_ROUNDS = 100

INGREDIENTS = ("strawberry", "blueberry", "kiwi", "mango", "chocolate")
KINDS = len(INGREDIENTS)
# The first five are numbered as their favourite ingredients (F18).
ANIMALS = ("rabbit", "cat", "shiba", "capybara", "tanuki", "otter", "fox")
OTTER, FOX = 5, 6

MARKET_SIZE = 5
CAKES_SHOWN = 3
ENOUGH_TO_TAKE_TWO = 4

NO_CAKE = NO_ANIMAL = -1
INGREDIENT_DECK, CAKE_DECK, ANIMAL_DECK = 1, 2, 3

# Moves. Each range starts at its name.
TAKE = 0  # + ingredient
TAKE_TWO = TAKE + KINDS  # + ingredient
BAKE = TAKE_TWO + KINDS
ABANDON = BAKE + 1
ASK = ABANDON + 1  # + helper * KINDS + ingredient
CHOOSE = ASK + 6 * KINDS  # + cake
NO = CHOOSE + MAX_CAKES  # + n is `give n`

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
    BAKED,  # cake
    ABANDONED,  # cake
    STALLED,
) = range(2, 14)
