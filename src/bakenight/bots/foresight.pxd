cimport cython
cimport core_limits as limits

from bakenight.bots.network cimport NetworkStrategy, reward
from bakenight.core.chance cimport Rng
from bakenight.core.position cimport Position
from bakenight.core.strategy cimport Sampler
from bakenight.parts.senses cimport Senses

cdef int NOBODY, OVERTIME


@cython.final
cdef class Foresight:
    cdef int seat, horizon
    cdef public bint polite
    cdef Rng rng, luck, draws
    cdef Sampler sampler
    cdef NetworkStrategy own, theirs
    cdef Senses past
    cdef Position world, scratch

    cdef void begin(self) noexcept
    @cython.locals(player=NetworkStrategy, whim=cython.uint, turn=cython.uint, cost=int, chosen=int)
    cdef int value_of(self, int move) noexcept
