from bakenight.bots.network cimport NetworkStrategy
from bakenight.core.position cimport Position
from bakenight.core.strategy cimport Strategy


cdef class Attentive(Strategy):
    cdef NetworkStrategy policy

    cdef int move_in(self, Position position) noexcept
