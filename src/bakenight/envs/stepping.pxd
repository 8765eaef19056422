cimport cython

from bakenight.core.chance cimport Rng
from bakenight.core.position cimport Position
from bakenight.parts.features cimport Features

cdef int ALLOWED, NOBODY


@cython.final
cdef class Slot:
    cdef readonly Position position
    cdef Features features
    cdef long long moves_left
    cdef Rng luck

    cpdef deal(self, Position undealt, seed, long long max_moves)


@cython.final
cdef class Slots:
    cdef list slots, action_of, code_of
    cdef Py_ssize_t size, actions

    @cython.locals(slot=Slot, seat=int, actions=list, action=int, index=Py_ssize_t, place=int)
    @cython.locals(count=Py_ssize_t, rows=bytearray, masks=bytearray, seats=bytearray)
    cpdef tuple observe(self)
    @cython.locals(slot=Slot, index=Py_ssize_t)
    cpdef list refused(self, list actions)
    @cython.locals(slot=Slot, index=Py_ssize_t)
    cpdef list step(self, list actions)
    @cython.locals(codes=list)
    cdef int move_of(self, Slot slot, long long action) except -2
