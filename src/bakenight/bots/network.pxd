cimport cython
cimport core_limits as limits

from bakenight.core.position cimport Position
from bakenight.core.strategy cimport Strategy
from bakenight.parts.senses cimport Senses

cdef int ONE, WORST, WORTH


@cython.final
cdef class Network:
    cdef int table, move, rating, rating_out
    cdef double[limits.MAX_WEIGHTS] weights
    cdef double[limits.WIDE_LAYER] base, wide
    cdef double[limits.NARROW_LAYER] narrow

    cdef void take_in(self, int* table) noexcept
    cdef double rate(self, int* move) noexcept
    @cython.locals(sense=int, size=double, row=Py_ssize_t, place=int, unit=Py_ssize_t)
    cdef void widen(self, int layer, int* senses, int count) noexcept
    @cython.locals(size=double, total=double, row=Py_ssize_t, place=int, unit=Py_ssize_t)
    cdef double conclude(self, double* wide, int layer, int last) noexcept


cdef class NetworkStrategy(Strategy):
    cdef Network network
    cdef readonly Senses senses
    cdef Strategy guide

    cdef int move_in(self, Position position) noexcept
    cdef void rate(self) noexcept
    @cython.locals(best=int)
    cdef int shortlist(self, Position position) noexcept
    cdef void take_in(self, Position position) noexcept
    @cython.locals(rating=double)
    cdef int rate_move(self, Position position, int index) noexcept
