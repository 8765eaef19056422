cimport cython
cimport core_limits as limits
cimport pie_splat_codes as codes

from bakenight.core.chance cimport Rng
from bakenight.games.pie_splat.bot.plans cimport Plans
from bakenight.games.pie_splat.bot.strategy cimport Outlook
from bakenight.games.pie_splat.rules cimport Cookbook, PiePosition
from bakenight.parts.senses cimport Senses

cdef int TURN, GANGING, GRUDGING, NO_MOVE, ONE, BOWL, BOWL_AT_TURN, LAST_MOVER
cdef int TURNS, SKIPS, SET_UPS, THIEF, PASSED, PASSED_BEFORE


cdef class PieSenses(Senses):
    cdef Outlook outlook
    cdef Cookbook book
    cdef Plans plans
    cdef int row, reach_row, target, usual, best, unseen_total
    cdef int double_card, by_one, by_two, next_doubles
    cdef int[codes.MAX_KINDS] unseen, held
    cdef int[limits.MAX_SEATS] hidden
    cdef int[codes.MAX_PIES + 1] ready
    cdef bytearray near, ease, reach

    cdef void note(self, int kind, int seat, int a, int b, int c) noexcept
    @cython.locals(here=PiePosition, to_come=int, reach=int, card=int)
    cdef void sense_table(self, position) noexcept
    @cython.locals(pairs=int, card=int, danger=int, ease=int)
    cdef void count_pairs(self) noexcept
    @cython.locals(reach=int, safe=int, total=int)
    cdef void count_reach(self) noexcept
    cdef inline void count_cards(self, PiePosition here, int seat) noexcept
    @cython.locals(points=int, place=int, before=int)
    cdef inline void sense_seats(self, PiePosition here, int seat) noexcept
    cdef inline int habit(self, int what, int seat) noexcept
    cdef inline int sort_of(self, int card) noexcept
    @cython.locals(here=PiePosition, card=int, total=int)
    cdef void sense_move(self, position, int move) noexcept
    @cython.locals(best=int)
    cdef inline void sense_snatch(self, PiePosition here, int victim, int prize) noexcept
    @cython.locals(card=int, pairs=int)
    cdef inline void sense_chances(self, PiePosition here, int total) noexcept
    @cython.locals(survives=int, baked=int, turn=int)
    cdef inline void sense_risks(self, PiePosition here, int total) noexcept
    @cython.locals(has_double=int, replies=int, by_one=int, by_two=int, threat=int, weight=int)
    cdef inline void sense_replies(self, int total, int spent) noexcept
    @cython.locals(by_one=int, by_two=int, total=int)
    cdef inline void cover(self, int spent) noexcept
    @cython.locals(chances=int)
    cdef inline int chance_of_double(self, PiePosition here, int seat) noexcept
    @cython.locals(outs=int, chances=int)
    cdef inline int chance_to_bake(self, PiePosition here, int seat, int total) noexcept
    cdef inline bint passed_up(self, int total, int card) noexcept
    cdef inline int finishes(self, int total, int card) noexcept
    @cython.locals(here=PiePosition, victim=int, prize=int)
    cdef int tempered(self, position, int temper, int outsider, Rng rng) noexcept
    cdef int rudeness(self, position, int move) noexcept
    @cython.locals(here=PiePosition, own=int)
    cdef bint clinches(self, position, int move) noexcept
