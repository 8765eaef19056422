cimport cython
cimport core_limits as limits

from bakenight.bots.network cimport NetworkStrategy
from bakenight.core.chance cimport Rng
from bakenight.core.position cimport Position
from bakenight.core.strategy cimport Strategy
from bakenight.parts.senses cimport Senses

cdef int NOBODY, NO_MOVE, WORST, LONGEST
cdef list GUMBEL


@cython.final
cdef class Practice:
    cdef Rng rng
    cdef readonly bytearray tables, moves
    cdef readonly list decisions, endings
    cdef int[limits.MAX_SEATS] last

    @cython.locals(position=Position, senses=Senses, other=Strategy, outsider=int, move=int, seat=int)
    cpdef play(self, game, NetworkStrategy learner, seats, tempers)
    @cython.locals(chosen=int, best=int, worth=int)
    cdef int decide(self, Position position, NetworkStrategy learner) except -1
    cdef charge(self, int seat, int cost)
