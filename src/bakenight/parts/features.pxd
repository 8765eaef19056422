cimport cython
cimport core_limits as limits

from bakenight.core.position cimport Position

cdef int NO_DRAW, NOBODY, WHOLE, LAST_FLOAT, MAX_REMEMBERED
cdef bytes FLOATS


cdef class Features:
    cdef int size, place, players
    cdef Py_ssize_t events_read
    cdef object last_event
    cdef bytearray row
    cdef int[limits.MAX_REMEMBERED] memory
    cdef int[limits.MAX_SEATS] seats

    cpdef position_of(self, view)
    cdef void note(self, int kind, int seat, int a, int b, int c) noexcept
    cdef void write(self, position, int seat) noexcept

    @cython.locals(place=int)
    cpdef bytearray observe(self, Position position, int seat, events)
    @cython.locals(mask=bytearray, index=int)
    cpdef bytearray mask(self, Position position, int seat, dict actions, int size)
    @cython.locals(length=Py_ssize_t, start=Py_ssize_t, index=Py_ssize_t, place=int, event=tuple)
    cdef void catch_up(self, events) except *
    @cython.locals(source=int, byte=int)
    cdef inline void put(self, int entry) noexcept
    cdef void tally(self, int place, int amount) noexcept
    cdef void count(self, int number) noexcept
    cdef void flag(self, int is_set) noexcept
    cdef void share(self, long long part, long long whole) noexcept
    @cython.locals(end=int)
    cdef void one_of(self, int chosen, int size) noexcept
    @cython.locals(place=int)
    cdef void one_seat(self, int seat) noexcept
