cimport cython
cimport frenemy_codes as codes

from bakenight.core.chance cimport Rng
from bakenight.core.strategy cimport Sampler
from bakenight.games.frenemy.rules cimport FrenemyPosition

cdef int NOBODY, NO_ANIMAL, NO_CAKE


cdef tuple counts_at(int* counts, int row, int kinds)

cdef tuple names_at(int* counts, int row, tuple names)

cdef bake_of(kitchen, FrenemyPosition position)

@cython.locals(own=int, ids=tuple)
cpdef view_of(kitchen, FrenemyPosition position, seat, to_move, legal, history)

cpdef lay_out(kitchen, FrenemyPosition position, layout)

@cython.locals(position=FrenemyPosition, given=int, place=int)
cpdef FrenemyPosition seen_position(view)


cdef class FrenemySampler(Sampler):
    cdef FrenemyPosition seen
    cdef int kinds, animals
    cdef int[codes.MAX_SEATS] unseen
    cdef int[codes.MAX_KINDS + codes.MAX_ANIMALS] weights
    cdef int[codes.MAX_SEATS * codes.MAX_KINDS] card_odds
    cdef int[codes.MAX_SEATS * codes.MAX_ANIMALS] animal_odds

    @cython.locals(sample=FrenemyPosition)
    cdef void deal(self, position, Rng rng) noexcept
    cdef inline int weighted(self, Rng rng, int* deck, int* odds, int seat, int kinds) noexcept
