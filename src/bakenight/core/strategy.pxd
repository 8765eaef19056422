cimport cython
cimport core_limits as limits

from bakenight.core.chance cimport Rng
from bakenight.core.position cimport Position

cdef int NOBODY, WORST
cdef unsigned int WORD


cdef class Summary:
    cdef int seat, players, count
    cdef int[limits.MAX_LEGAL_MOVES] moves

    cdef void look(self, Position position, int count) noexcept
    cdef void look_closer(self, position) noexcept


cdef class Strategy:
    cdef readonly Summary summary
    cdef public Rng rng
    cdef int noise
    cdef readonly int horizon
    cdef bint exploring
    cdef int[limits.MAX_LEGAL_MOVES] worth

    cdef void rate(self) noexcept
    cdef bint is_candidate(self, int index, int best) noexcept
    cdef int spread(self, position) noexcept
    @cython.locals(whim=cython.uint, noise=int, worth=int, best=int, best_worth=int)
    cdef int choose(self) noexcept
    cdef int move_in(self, Position position) noexcept


cdef class RandomStrategy(Strategy):
    cdef int choose(self) noexcept
    cdef int move_in(self, Position position) noexcept


cdef class Seating(Strategy):
    cdef list strategies

    @cython.locals(strategy=Strategy)
    cdef int move_in(self, Position position) noexcept


cdef class Sampler:
    cdef void deal(self, position, Rng rng) noexcept


cpdef int play_out(Position position, Strategy strategy, Rng rng, int limit) except -1
