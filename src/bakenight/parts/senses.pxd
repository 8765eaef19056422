cimport cython
cimport core_limits as limits

from bakenight.core.chance cimport Rng
from bakenight.core.position cimport Memory

cdef int LOUDEST


cdef class Senses(Memory):
    cdef int[limits.MAX_TABLE_SENSES] table
    cdef int[limits.MAX_MOVE_SENSES] move

    cdef void sense_table(self, position) noexcept
    cdef void sense_move(self, position, int move) noexcept
    cdef int tempered(self, position, int temper, int outsider, Rng rng) noexcept
    cdef int rudeness(self, position, int move) noexcept
    cdef bint clinches(self, position, int move) noexcept
    @cython.locals(size=int)
    cdef int ratio(self, int part, int whole) noexcept
    cdef void look(self, position) noexcept
    cdef void look_at(self, position, int move) noexcept
