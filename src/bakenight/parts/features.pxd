cimport cython
cimport core_limits as limits
from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer

from bakenight.core.position cimport Memory, Position

cdef int NO_DRAW, NOBODY
cdef double PARTS
cdef float PART


cdef inline void* start_of(buffer) except? NULL:
    cdef Py_buffer view
    PyObject_GetBuffer(buffer, &view, PyBUF_WRITABLE)
    cdef void* start = view.buf
    PyBuffer_Release(&view)
    return start


cdef inline float* floats_in(buffer) except? NULL:
    return <float*>start_of(buffer)


cdef class Features(Memory):
    cdef Py_ssize_t size, place
    cdef float* row
    cdef int* past
    cdef int players
    cdef int[limits.MAX_SEATS] seats

    cpdef position_of(self, view)
    cdef void write(self, position, int seat) noexcept
    cdef int warm(self, position, Memory memory) noexcept

    cpdef bytearray observe(self, Position position, int seat, events)
    cdef void begin(self, rows) except *
    @cython.locals(place=Py_ssize_t, other=int)
    cdef void write_row(self, Position position, int seat, Memory memory) noexcept
    @cython.locals(mask=bytearray, index=int)
    cpdef bytearray mask(self, Position position, int seat, dict actions, int size)
    cdef void count(self, int number) noexcept
    cdef void flag(self, int is_set) noexcept
    @cython.locals(parts=int)
    cdef void share(self, int part, int whole) noexcept
    cdef void one_of(self, int chosen, int size) noexcept
    cdef void one_seat(self, int seat) noexcept
