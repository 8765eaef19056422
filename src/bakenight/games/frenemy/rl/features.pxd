cimport cython
cimport core_limits as limits
cimport frenemy_codes as codes

from bakenight.parts.features cimport Features
from bakenight.games.frenemy.rules cimport FrenemyPosition

cdef int NO_DRAW, NOBODY, MAX_SEATS, GAVE, INGREDIENT_DECK, MAX_KINDS, NO_ANIMAL, NO_CAKE
cdef int REFUSED, TOOK, TAKEN, SAID_NO, ANSWERS


cdef class FrenemyFeatures(Features):
    cdef int cake_places, animal_places
    cdef tuple made_from
    cdef int[codes.MAX_KINDS] held
    cdef int[codes.MAX_ANIMALS] animals
    cdef int[codes.MAX_CAKES] cakes

    @cython.locals(position=FrenemyPosition, seat=int)
    cpdef position_of(self, view)
    cdef void note(self, int kind, int seat, int a, int b, int c) noexcept
    @cython.locals(table=FrenemyPosition)
    cdef void write(self, position, int seat) noexcept
    cdef inline void write_parts(self, FrenemyPosition position, int seat, Py_ssize_t kinds) noexcept
    @cython.locals(animal=int, held=int, kind=Py_ssize_t)
    cdef inline void write_own(self, FrenemyPosition position, int seat, Py_ssize_t kinds) noexcept
    @cython.locals(slot=int, cake=int, missing=int, kind=Py_ssize_t)
    cdef inline void write_table(self, FrenemyPosition position, Py_ssize_t kinds) noexcept
    @cython.locals(players=Py_ssize_t, seat=Py_ssize_t, place=Py_ssize_t)
    @cython.locals(kind=Py_ssize_t, needed=Py_ssize_t, baker=Py_ssize_t, gifts=Py_ssize_t)
    cdef inline void write_bake(self, FrenemyPosition position, Py_ssize_t kinds) noexcept
    @cython.locals(players=Py_ssize_t, seat=Py_ssize_t, place=Py_ssize_t)
    @cython.locals(kind=Py_ssize_t, part=Py_ssize_t, baked=Py_ssize_t, answers=Py_ssize_t)
    @cython.locals(at=Py_ssize_t, gave=Py_ssize_t)
    cdef inline void write_seats(self, FrenemyPosition position, Py_ssize_t kinds) noexcept
