cimport cython

from bakenight.core.strategy cimport Strategy, Summary
from bakenight.games.frenemy.rules cimport FrenemyPosition, RecipeBook

cdef int ABANDON, ASK, BAKE, CAKES_SHOWN, CHOOSE, KINDS, NO, NO_CAKE, OTTER, TAKE, TAKE_TWO
cdef int SURELY, NEVER, WORTH_A_TRY


@cython.final
cdef class FrenemySummary(Summary):
    cdef int animal, cake, baker, question, cakes_left, cards_left, let_down
    cdef int hand[5]
    cdef int needed[5]
    cdef int shown[3]
    cdef int known[30]
    cdef int hand_sizes[6]
    cdef int scores[6]
    cdef int asked[6]
    cdef int refused[6]

    @cython.locals(table=FrenemyPosition)
    cdef void look_closer(self, position) noexcept


@cython.final
cdef class FrenemyStrategy(Strategy):
    cdef FrenemySummary me
    cdef RecipeBook book
    cdef int reach, generosity, wariness, taste
    cdef bint remembers
    cdef int missing[5]
    cdef int wanted[5]
    cdef int cake_worth[3]
    cdef int chosen[6]

    cdef void rate(self) noexcept
    cdef void rate_actions(self) noexcept
    cdef int find_missing(self, int cake) noexcept
    @cython.locals(last_chance=bint)
    cdef int rate_cake(self, int lacking) noexcept
    cdef int left_after_help(self, int lacking) noexcept
    cdef int could_give(self, int seat) noexcept
    cdef void rate_baking(self) noexcept
    cdef int rate_ask(self, int helper, int kind) noexcept
    cdef void rate_answers(self) noexcept
    cdef int spare_cards(self, int kind) noexcept
