cimport cython

cdef unsigned int WORD


@cython.final
cdef class Rng:
    cdef unsigned int a, b, c, d

    cpdef seed(self, seed)
    cdef void copy_from(self, Rng other) noexcept
    cpdef void split_from(self, Rng other) noexcept
    @cython.locals(scaled=cython.uint, result=cython.uint, shifted=cython.uint)
    cpdef unsigned int next_word(self) noexcept
    @cython.locals(product=cython.ulonglong)
    cpdef int below(self, unsigned int bound) noexcept
    cdef int unbiased(self, unsigned long long product, unsigned int bound) noexcept
    @cython.locals(rest=int, kind=int)
    cdef int pick(self, int* counts, int total) noexcept
