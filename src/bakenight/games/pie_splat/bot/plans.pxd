cimport cython
cimport pie_splat_codes as codes

from bakenight.games.pie_splat.rules cimport Cookbook, PiePosition

cdef int PLACES


@cython.final
cdef class Plans:
    cdef Cookbook book
    cdef int count, no_card
    cdef int[codes.MAX_BOWL + 1] by_one, by_two, totals
    cdef int[codes.MAX_KINDS] bit

    @cython.locals(start=int, place=int, card=int, others=int, total=int)
    cdef void look(self, PiePosition here) noexcept
    @cython.locals(start=int, place=int, card=int, total=int)
    cdef inline void look_back(self, PiePosition here, int after, int others) noexcept
    @cython.locals(times=int, before=int, total=int)
    cdef inline int source(self, int after, int move) noexcept
    cdef inline void note(self, int total, int by_one, int by_two) noexcept
