cimport cython
cimport pie_splat_codes as codes

from bakenight.parts.features cimport Features
from bakenight.games.pie_splat.rules cimport PiePosition

cdef int NO_DRAW, NOBODY, TURN, CARD_DECK, MAX_KINDS, MAX_PIES, NO_PIE, ROOM
cdef int BAKE_OFF_BEGAN, BAKE_OFF_WON, BAKED, MIXED, PIE_SHOWN, REWOUND, RUINED, SKIPPED
cdef int WENT_STALE, BOWL, PIE, BOWL_AT_TURN, PIE_AT_TURN, MISSED


cdef class PieFeatures(Features):
    cdef int card_places, pie_places, prize_places, most_points
    cdef int[2 * codes.MAX_KINDS] cards
    cdef int[2 * codes.MAX_PIES] pies
    cdef int[2 * codes.MAX_PIES] prizes
    cdef int[codes.MAX_KINDS] held
    cdef int[codes.MAX_KINDS] in_bowl
    cdef int[codes.MAX_KINDS] unseen

    @cython.locals(position=PiePosition, seat=int)
    cpdef position_of(self, view)
    cdef void note(self, int kind, int seat, int a, int b, int c) noexcept
    cdef void write(self, position, int seat) noexcept
    @cython.locals(card=int, place=int, other=int, seen=int)
    cdef void count_cards(self, PiePosition position, int seat) noexcept
    @cython.locals(has_pie=bint, target=int, place=int)
    cdef void write_table(self, PiePosition position) noexcept
    @cython.locals(top=int, card=int, place=int)
    cdef void write_cards(self, PiePosition position) noexcept
    @cython.locals(place=int, missed=int)
    cdef void write_seats(self, PiePosition position) noexcept
    cdef inline void by_card(self, int* counts, int start) noexcept
