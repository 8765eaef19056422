cimport cython
cimport core_limits as limits

from bakenight.core.position cimport Position
from bakenight.core.strategy cimport Strategy
from bakenight.parts.senses cimport Senses

cdef int ONE, PARTS, WIN, WORST, WORTH
cdef unsigned int WORD
cdef list GUMBEL


@cython.final
cdef class Network:
    cdef int table, move, rating, rating_out, value, value_out
    cdef float[limits.MAX_WEIGHTS] weights
    cdef float[limits.WIDE_LAYER] base, wide
    cdef float[limits.NARROW_LAYER] narrow
    cdef int[limits.WIDE_LAYER + 1] active, sizes

    cdef void take_in(self, int* table) noexcept
    cdef int rate(self, int* move) noexcept
    cdef int expect(self) noexcept
    @cython.locals(size=float, row=Py_ssize_t, used=Py_ssize_t, place=int, unit=Py_ssize_t)
    cdef void widen(self, int layer, int* senses, int count) noexcept
    @cython.locals(
        size=float, row=Py_ssize_t, used=Py_ssize_t, place=int, unit=Py_ssize_t, level=int,
        total=cython.longlong, height=cython.longlong, weight=cython.longlong,
    )
    cdef int conclude(self, float* wide, int layer, int last, int whole) noexcept


@cython.locals(own=int, best=int, top=cython.longlong, margin=int)
cpdef int reward(Position position, int seat) noexcept


cdef class NetworkStrategy(Strategy):
    cdef Network network
    cdef readonly Senses senses
    cdef Strategy guide

    cdef int move_in(self, Position position) noexcept
    cdef void rate(self) noexcept
    @cython.locals(best=int)
    cdef int shortlist(self, Position position) noexcept
    cdef void take_in(self, Position position) noexcept
    cdef void look_at(self, Position position, int index) noexcept
    cdef void rate_moves(self, Position position) noexcept
    @cython.locals(chosen=int)
    cdef int best(self) noexcept
    @cython.locals(word=cython.uint, luck=int)
    cdef int draw(self, unsigned int whim) noexcept
