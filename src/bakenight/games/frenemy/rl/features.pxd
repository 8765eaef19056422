cimport cython
cimport frenemy_codes as codes

from bakenight.parts.features cimport Features
from bakenight.games.frenemy.rules cimport FrenemyPosition

cdef int NO_DRAW, NOBODY, MAX_SEATS, GAVE, INGREDIENT_DECK, MAX_KINDS, NO_ANIMAL, NO_CAKE
cdef int REFUSED, TOOK, TAKEN, SAID_NO, ANSWERS


cdef class FrenemyFeatures(Features):
    cdef int cake_places, animal_places, kinds
    cdef tuple animals
    cdef int[2 * codes.MAX_CAKES] cakes
    cdef int[codes.MAX_KINDS] held
    cdef int[codes.MAX_KINDS] missing
    cdef int[codes.MAX_CAKES] shown, short_by

    @cython.locals(position=FrenemyPosition, seat=int)
    cpdef position_of(self, view)
    cdef void note(self, int kind, int seat, int a, int b, int c) noexcept
    cdef void write(self, position, int seat) noexcept
    @cython.locals(animal=int)
    cdef void write_own(self, FrenemyPosition position, int seat) noexcept
    @cython.locals(slot=int, cake=int)
    cdef void write_table(self, FrenemyPosition position) noexcept
    @cython.locals(is_baking=bint, is_asking=bint, place=int, kind=int)
    cdef void write_bake(self, FrenemyPosition position) noexcept
    @cython.locals(place=int, answers=int)
    cdef void write_seats(self, FrenemyPosition position) noexcept
    cdef void by_seat(self, int* counts, int start, int row) noexcept
