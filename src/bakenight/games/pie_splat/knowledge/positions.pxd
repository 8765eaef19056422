cimport cython
cimport core_limits as limits
cimport pie_splat_codes as codes

from bakenight.core.chance cimport Rng
from bakenight.core.strategy cimport Sampler
from bakenight.games.pie_splat.rules cimport PiePosition

cdef int NOBODY, ROOM, MAX_KINDS, MAX_PIES, NO_PIE, OVERLOOKED_ONE_IN, REDRAWS, MOST_TRIES


@cython.locals(own=int, place=int, pie=int, prize=int, card=int, other=int, names=tuple, mixes=dict)
cpdef view_of(kitchen, PiePosition position, seat, to_move, legal, history)

cpdef lay_out(kitchen, PiePosition position, hands, int total, bowl_cards, discards, stashes, pies)

cpdef show_first_pie(PiePosition position, int pie)

@cython.locals(position=PiePosition, card=int, place=int, seat=int)
cpdef PiePosition seen_position(view)


cdef class PieSampler(Sampler):
    cdef PiePosition seen
    cdef int unseen_total, stranded_count
    cdef int[limits.MAX_SEATS] unseen
    cdef int[limits.MAX_SEATS] fresh
    cdef int[limits.MAX_SEATS] room
    cdef int[codes.MAX_CARDS] stranded
    cdef int[limits.MAX_SEATS * codes.MAX_KINDS] unlikely

    @cython.locals(sample=PiePosition)
    cdef void deal(self, position, Rng rng) noexcept
    cdef inline void fill_hands(self, PiePosition sample, Rng rng) noexcept
