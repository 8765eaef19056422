cimport cython

from bakenight.core.chance cimport Rng
from bakenight.core.position cimport Position
from bakenight.core.strategy cimport Sampler, Strategy, play_out

cdef int NOBODY, LONGEST, WIN


@cython.final
cdef class PlayOuts:
    cdef int seat
    cdef Rng rng, luck, draws, whims
    cdef Sampler sampler
    cdef Strategy guide
    cdef Position world
    cdef readonly Position scratch

    cpdef list trial(self, list moves, bint to_the_end)
    cpdef list chances(self, Position position, int count)
    cdef void begin(self) noexcept
    cpdef int prospects(self) noexcept
