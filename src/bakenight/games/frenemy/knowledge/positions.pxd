cimport cython

from bakenight.core.chance cimport Rng
from bakenight.core.strategy cimport Sampler
from bakenight.games.frenemy.rules cimport FrenemyPosition

cdef int NOBODY, CAKES_SHOWN, FOX, KINDS, NO_ANIMAL, NO_CAKE
cdef tuple INGREDIENTS


cdef tuple counts_at(int* counts, int start)

cdef tuple names_at(int* counts, int start)

cdef bake_of(kitchen, FrenemyPosition position)

@cython.locals(own=int, ids=tuple)
cpdef view_of(kitchen, FrenemyPosition position, seat, to_move, legal, history)

cpdef lay_out(kitchen, FrenemyPosition position, layout)

@cython.locals(position=FrenemyPosition, given=int)
cpdef FrenemyPosition seen_position(view)


cdef class FrenemySampler(Sampler):
    cdef FrenemyPosition seen
    cdef int unseen[6]
    cdef int weights[7]
    cdef int card_odds[30]
    cdef int animal_odds[42]

    @cython.locals(sample=FrenemyPosition)
    cdef void deal(self, position, Rng rng) noexcept
    cdef inline int weighted(self, Rng rng, int* deck, int* odds, int seat, int kinds) noexcept
