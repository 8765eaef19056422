cimport cython
cimport core_limits as limits

from bakenight.core.position cimport Memory, Position

cdef int NO_DRAW, NOBODY, WHOLE, LAST_FLOAT
cdef bytes FLOATS


cdef inline int entry_for(int count) noexcept

@cython.locals(a=cython.uchar, b=cython.uchar, c=cython.uchar, d=cython.uchar)
cdef inline void copy_float(
    const unsigned char* floats, Py_ssize_t entry, unsigned char* row, Py_ssize_t place
) noexcept


cdef class Features(Memory):
    cdef Py_ssize_t size, place
    cdef int players
    cdef bytearray owner
    cdef unsigned char* row
    cdef const unsigned char* floats
    cdef int[limits.MAX_SEATS] seats

    cpdef position_of(self, view)
    cdef void write(self, position, int seat) noexcept

    cpdef bytearray observe(self, Position position, int seat, events)
    @cython.locals(place=int)
    cdef void write_row(self, Position position, int seat, bytearray rows, Py_ssize_t index) except *
    @cython.locals(mask=bytearray, index=int)
    cpdef bytearray mask(self, Position position, int seat, dict actions, int size)
    cdef inline void put(self, int entry) noexcept
    cdef void count(self, int number) noexcept
    cdef void counts(self, int* counts, int start, int size) noexcept
    cdef void by_kind(self, int* counts, int start, int* kinds, int places) noexcept
    @cython.locals(found=int, place=int)
    cdef void one_kind(self, int chosen, int* kinds, int places) noexcept
    cdef void flag(self, int is_set) noexcept
    cdef void share(self, long long part, long long whole) noexcept
    @cython.locals(end=Py_ssize_t)
    cdef void one_of(self, int chosen, int size) noexcept
    @cython.locals(place=int)
    cdef void one_seat(self, int seat) noexcept
