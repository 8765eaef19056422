cimport cython

cdef unsigned long long WORD


@cython.final
cdef class Rng:
    cdef unsigned long long a, b, c, d

    cpdef seed(self, seed)
    cdef void copy_from(self, Rng other) noexcept
    cpdef void split_from(self, Rng other) noexcept
    cpdef unsigned long long next_word(self) noexcept
    cpdef int below(self, unsigned int bound) noexcept
    @cython.locals(rest=int, kind=int)
    cdef int pick(self, int* counts, int total) noexcept
