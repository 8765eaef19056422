cimport cython
cimport frenemy_codes as codes

from bakenight.core.strategy cimport Strategy, Summary
from bakenight.games.frenemy.rules cimport FrenemyPosition, RecipeBook

cdef int ABANDON, BAKE, CHOOSE, NO, NO_CAKE, NO_KIND, TAKE_TWO, FEWEST, OF_INGREDIENTS, OF_KINDS
cdef int MAX_SEATS, SURELY, NEVER, WORTH_A_TRY, UNWISE


cdef class FrenemySummary(Summary):
    cdef int kinds, cakes_shown, animal, cake, baker, question, cakes_left, cards_left, let_down
    cdef int[codes.MAX_KINDS] hand
    cdef int[codes.MAX_KINDS] needed
    cdef int[codes.MAX_SHOWN] shown
    cdef int[codes.MAX_SEATS * codes.MAX_KINDS] known
    cdef int[codes.MAX_SEATS] hand_sizes
    cdef int[codes.MAX_SEATS] scores
    cdef int[codes.MAX_SEATS] asked
    cdef int[codes.MAX_SEATS] refused

    @cython.locals(table=FrenemyPosition, is_baking=int)
    cdef void look_closer(self, position) noexcept


cdef class FrenemyStrategy(Strategy):
    cdef FrenemySummary me
    cdef RecipeBook book
    cdef int reach, generosity, wariness, taste, lead, kinds, cakes_shown, usual
    cdef int[codes.MAX_CAKES] sixteenths
    cdef bint remembers
    cdef int[codes.MAX_KINDS] missing
    cdef int[codes.MAX_SHOWN] pull
    cdef int[codes.MAX_SHOWN] cake_worth
    cdef int[codes.MAX_SEATS] chosen
    cdef int[codes.MAX_SEATS * 4] asks

    cdef void rate(self) noexcept
    cdef bint is_candidate(self, int index, int best) noexcept
    cdef int spread(self, position) noexcept
    @cython.locals(slot=int, kind=int, takes=int, is_two=int, worth=int, is_keen=bint, favourite=int)
    cdef inline void rate_actions(self) noexcept
    cdef inline int find_missing(self, int cake) noexcept
    @cython.locals(last_chance=bint)
    cdef inline int rate_cake(self, int lacking) noexcept
    @cython.locals(cards=int, best=int, most=int)
    cdef inline int left_after_help(self, int lacking) noexcept
    cdef inline int could_give(self, int seat) noexcept
    @cython.locals(ready=int, rated=int, helper=int, kind=int, is_missing=int, is_known=int)
    cdef inline void rate_baking(self) noexcept
    @cython.locals(unseen=int, behind=int, sure=int, guess=int)
    cdef inline void rate_helper(self, int helper, bint ready) noexcept
    cdef inline void rate_answers(self) noexcept
    cdef inline int spare_cards(self, int kind) noexcept
