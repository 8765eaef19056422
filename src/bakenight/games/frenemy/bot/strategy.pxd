cimport cython

from bakenight.core.strategy cimport Strategy, Summary
from bakenight.games.frenemy.rules cimport FrenemyPosition, RecipeBook

cdef int ABANDON, ASK, BAKE, CAKES_SHOWN, CHOOSE, KINDS, NO, NO_CAKE, OTTER, TAKE, TAKE_TWO
cdef int MAX_SEATS, SURELY, NEVER, WORTH_A_TRY, UNWISE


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


cdef class FrenemyStrategy(Strategy):
    cdef FrenemySummary me
    cdef RecipeBook book
    cdef int reach, generosity, wariness, taste, lead
    cdef bint remembers
    cdef int missing[5]
    cdef int wanted[5]
    cdef int cake_worth[3]
    cdef int chosen[6]
    cdef int asks[24]

    cdef void rate(self) noexcept
    cdef bint is_candidate(self, int index, int best) noexcept
    cdef int spread(self, position) noexcept
    @cython.locals(slot=int, kind=int, takes=int, is_two=int, taste=int)
    cdef inline void rate_actions(self) noexcept
    cdef inline int find_missing(self, int cake) noexcept
    @cython.locals(last_chance=bint)
    cdef inline int rate_cake(self, int lacking) noexcept
    @cython.locals(cards=int, best=int, most=int)
    cdef inline int left_after_help(self, int lacking) noexcept
    cdef inline int could_give(self, int seat) noexcept
    @cython.locals(ready=int, place=int, is_missing=int, is_known=int)
    cdef inline void rate_baking(self) noexcept
    @cython.locals(unseen=int, behind=int, sure=int, guess=int)
    cdef inline void rate_helper(self, int helper, bint ready) noexcept
    cdef inline void rate_answers(self) noexcept
    cdef inline int spare_cards(self, int kind) noexcept
