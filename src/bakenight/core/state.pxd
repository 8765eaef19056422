cimport cython

from bakenight.core.chance cimport Rng
from bakenight.core.position cimport Position
from bakenight.core.strategy cimport Strategy

cdef int ALLOWED, NO_DRAW, NOBODY


cdef class State:
    cdef readonly object game
    cdef Position _here
    cdef bint _watched
    cdef readonly list played
    cdef readonly object origin
    cdef Rng _rng
    cdef dict _script, _codes
    cdef list _supplied, _by_code

    @cython.locals(code=int)
    cpdef play(self, move)
    @cython.locals(position=Position, rng=Rng, twin=State)
    cpdef State copy(self)
    cpdef _watch(self)
    cdef bint _is_deciding(self) noexcept
    cdef void _make(self, int code) except *
    cpdef _deal(self)
    cpdef long long autoplay(self, Strategy strategy, int limit) except -1


@cython.locals(position=Position, state=State)
cpdef State begin(game, origin)
