cimport cython

from bakenight.core.chance cimport Rng
from bakenight.core.strategy cimport Sampler
from bakenight.games.pie_splat.rules cimport PiePosition

cdef int NOBODY, ROOM, MAX_KINDS, MAX_PIES, NO_PIE, OVERLOOKED_ONE_IN, REDRAWS


@cython.locals(own=int, place=int, pie=int, card=int, other=int, names=tuple, mixes=dict)
cpdef view_of(kitchen, PiePosition position, seat, to_move, legal, history)

cpdef lay_out(kitchen, PiePosition position, hands, int total, bowl_cards, discards, stashes, pies)

cpdef show_first_pie(PiePosition position, int pie)

@cython.locals(position=PiePosition)
cpdef PiePosition seen_position(view)


cdef class PieSampler(Sampler):
    cdef PiePosition seen
    cdef int unseen_total, stranded_count
    cdef int unseen[6]
    cdef int fresh[6]
    cdef int room[6]
    cdef int stranded[1000]
    cdef int unlikely[768]

    @cython.locals(sample=PiePosition)
    cdef void deal(self, position, Rng rng) noexcept
    cdef inline void fill_hands(self, PiePosition sample, Rng rng) noexcept
