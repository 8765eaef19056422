cimport cython
cimport pie_splat_codes as codes

from bakenight.core.position cimport Memory
from bakenight.parts.features cimport Features
from bakenight.games.pie_splat.rules cimport PiePosition

cdef int NO_DRAW, NOBODY, TURN, CARD_DECK, NO_PIE
cdef int BAKE_OFF_BEGAN, BAKE_OFF_WON, BAKED, MIXED, PIE_SHOWN, REWOUND, RUINED, SKIPPED
cdef int WENT_STALE, BOWL, PIE, BOWL_AT_TURN, PIE_AT_TURN, MISSED, MAY_BE_KNOWN
cdef double PARTS
cdef float PART


@cython.locals(parts=int)
cdef inline float share(int part, double scale) noexcept


cdef class PieFeatures(Features):
    cdef int kinds, card_places, pie_places, prize_places, most_points
    cdef tuple made_from
    cdef int[codes.MAX_KINDS] cards, unseen
    cdef int[codes.MAX_PIES] pies, prizes

    @cython.locals(position=PiePosition, seat=int)
    cpdef position_of(self, view)
    cdef void note(self, int kind, int seat, int a, int b, int c) noexcept
    @cython.locals(cold=PiePosition, read=int, seat=int, card=int)
    cdef int warm(self, position, Memory memory) noexcept
    cdef void write(self, position, int seat) noexcept
    @cython.locals(card=int, place=int)
    cdef inline void write_hand(self, PiePosition position, int seat) noexcept
    @cython.locals(totals=Py_ssize_t, pies=Py_ssize_t, pie=int)
    cdef inline void write_table(self, PiePosition position) noexcept
    @cython.locals(top_seat=Py_ssize_t, bowl=Py_ssize_t, top=int, place=int)
    cdef inline void write_cards(self, PiePosition position, int seat) noexcept
    @cython.locals(known=Py_ssize_t, stashes=Py_ssize_t, scores=Py_ssize_t, missed=Py_ssize_t)
    @cython.locals(place=Py_ssize_t, stash=Py_ssize_t, prize=Py_ssize_t, start=int)
    cdef inline void write_seats(self, PiePosition position) noexcept
    @cython.locals(cards=int, card=Py_ssize_t, copies=int)
    cdef void count_known(self, PiePosition position, int holder, int seat) noexcept
    cdef inline void show(self, Py_ssize_t part, int card) noexcept
    @cython.locals(card=Py_ssize_t)
    cdef inline void by_card(self, Py_ssize_t part, int* counts, int start) noexcept
