cimport cython

from bakenight.bots.network cimport NetworkStrategy
from bakenight.core.position cimport Position
from bakenight.core.strategy cimport Strategy

cdef int POINT


cdef class Attentive(Strategy):
    cdef NetworkStrategy policy

    cdef int move_in(self, Position position) noexcept


cdef class Styled(Attentive):
    cdef Strategy style, medium

    @cython.locals(lean=int)
    cdef int move_in(self, Position position) noexcept
