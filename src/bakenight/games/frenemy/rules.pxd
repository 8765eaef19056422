cimport cython

from bakenight.core.chance cimport Rng
from bakenight.core.position cimport Position

cdef int ALLOWED, NO_DRAW, NOBODY
cdef int KINDS, OTTER, FOX, MARKET_SIZE, CAKES_SHOWN, ENOUGH_TO_TAKE_TWO, NO_CAKE, NO_ANIMAL
cdef int INGREDIENT_DECK, CAKE_DECK, ANIMAL_DECK
cdef int TAKE, TAKE_TWO, BAKE, ABANDON, ASK, CHOOSE, NO
cdef int MUST_ANSWER, NOT_ASKED, STILL_BAKING, NOT_BAKING, NOT_IN_MARKET, TOO_FEW_FOR_TWO
cdef int MUST_COLLECT, CAKE_NOT_SHOWN, ASKS_SELF, ALREADY_REFUSED, TOO_MANY_HELPERS, NOT_NEEDED
cdef int MORE_THAN_NEEDED, MORE_THAN_HELD, SHORT_OF_RECIPE
cdef int DEALT, GOT_ANIMAL, STOCKED, CAKE_SHOWN, TOOK, CHOSE, ASKED, GAVE, REFUSED, BAKED
cdef int ABANDONED, STALLED


@cython.final
cdef class RecipeBook:
    cdef int cake_points, help_points, objective_points, max_helpers, starting_hand, stall_rounds
    cdef bint cake_type_counts
    cdef int cakes
    cdef int copies[5]
    cdef int cake_type[100]
    cdef int needs[500]


cdef class FrenemyPosition(Position):
    cdef RecipeBook book
    cdef bint dealing
    cdef readonly int drawer, cake, question, helpers, abandoned_in_a_row
    cdef readonly int market_size, deck_size, cakes_left, animals_left
    cdef readonly int hands[30]
    cdef readonly int piles[30]
    cdef readonly int animals[6]
    cdef readonly int cakes_baked[6]
    cdef readonly int pile_sizes[6]
    cdef readonly int market[5]
    cdef readonly int needed[5]
    cdef readonly int baker_of[100]
    cdef int known[30]
    cdef int gifts[30]
    cdef int types[30]
    cdef int hand_sizes[6]
    cdef int to_deal[6]
    cdef int asked[6]
    cdef int refused[6]
    cdef int let_down[6]
    cdef int deck[5]
    cdef int discards[5]
    cdef int shown[3]
    cdef int animal_deck[7]
    cdef int cake_deck[100]

    @cython.locals(count=int, move=int)
    cdef int list_moves(self) noexcept
    cdef int refusal(self, int move) noexcept
    cdef inline int take_refusal(self, int move) noexcept
    cdef inline int choose_refusal(self, int cake) noexcept
    cdef inline int helper_refusal(self, int helper) noexcept
    cdef inline bint must_collect(self) noexcept
    cdef inline int most_to_give(self) noexcept
    @cython.locals(lacking=int)
    cdef inline bint can_bake(self) noexcept
    cdef void apply(self, int move) noexcept
    cdef inline void take(self, int kind, int count) noexcept
    cdef inline void choose(self, int cake) noexcept
    cdef inline void ask(self, int helper, int kind) noexcept
    cdef inline void answer(self, int count) noexcept
    cdef inline void bake(self) noexcept
    cdef inline void abandon(self) noexcept
    cdef inline void clear_cake(self) noexcept
    cdef inline void end_turn(self, bint abandoned) noexcept
    cdef void advance(self) noexcept
    cdef inline void deal(self) noexcept
    cdef int pick(self, Rng rng) noexcept
    cdef void draw(self, int kind) noexcept
    cdef inline void show_cake(self, int cake) noexcept
    cdef inline void stock(self, int kind) noexcept
    cdef inline void deal_card(self, int seat, int kind) noexcept
    cdef inline void deal_animal(self, int seat, int animal) noexcept
    cdef int score(self, int seat) noexcept
    cdef inline int open_score(self, int seat) noexcept
    @cython.locals(rivals=int)
    cpdef bint meets_objective(self, int seat) noexcept
    cdef inline int standing(self, int seat, int animal) noexcept
    cdef inline int slot_of(self, int cake) noexcept
    cdef inline void put_in_hand(self, int seat, int kind, int count) noexcept
    cdef inline void take_from_hand(self, int seat, int kind, int count) noexcept
    cdef inline void put_in_pile(self, int seat, int kind, int count) noexcept
    cdef inline void award(self, int seat, int cake) noexcept
    @cython.locals(source=FrenemyPosition)
    cdef void copy_from(self, other) noexcept
