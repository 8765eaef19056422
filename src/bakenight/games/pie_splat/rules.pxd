cimport cython

from bakenight.core.chance cimport Rng
from bakenight.core.position cimport Position

cdef int ALLOWED, NO_DRAW, NOBODY
cdef int BLOCK, MAX_BOWL, ROOM, MAX_KINDS, MAX_PIES, FIRST_SNATCH, SKIP_SLOT
cdef int SNATCH, REWIND, DOUBLE, CARD_DECK, PIE_DECK, NO_PIE, BAKE_OFF_PIE
cdef int NEGATIVE, FRACTION, OVERFLOW, NOT_HELD, MUST_MIX, NO_SECOND, NO_PAIR
cdef int NOTHING_TO_REWIND, OWN_PIE, NO_SUCH_PIE, SNATCH_IN_BAKE_OFF
cdef int DREW, PIE_SHOWN, MIXED, RUINED, BAKED, SKIPPED, SNATCHED, REWOUND, DOUBLED
cdef int RESHUFFLED, WENT_STALE, PASSED_OVER, BAKE_OFF_BEGAN, BAKE_OFF_WON


@cython.final
cdef class Cookbook:
    cdef int hand_size, bowl_limit, bake_off_points, stale_after
    cdef int kinds, cards, snatch_card, pies, pie_kinds
    cdef bytearray owner
    cdef unsigned char* fits
    cdef int plays[4096]
    cdef int play_counts[1024]
    cdef int action[128]
    cdef int choices[128]
    cdef int copies[128]
    cdef int times[512]
    cdef int plus[512]
    cdef int parts[512]
    cdef int points[101]
    cdef int pie_copies[100]

    @cython.locals(row=int, slot=int)
    cdef list_plays(self)
    cpdef int mix(self, int total, int move) noexcept
    cdef inline int result(self, int total, int move) noexcept
    cdef inline int row(self, int total, int card) noexcept


cdef void close_gap(unsigned char* cards, int start, int left, unsigned char card) noexcept


cdef class PiePosition(Position):
    cdef Cookbook book
    cdef readonly int total, mixes_owed, pie, pie_turns, pies_left, champion, drawer
    cdef readonly int deck_size, discard_size, bowl_size
    cdef readonly bint in_bake_off, dealing
    cdef int hand_sizes[6]
    cdef int to_deal[6]
    cdef int stash_points[6]
    cdef int tied[6]
    cdef unsigned char deck[1024]
    cdef int discards[128]
    cdef int reshuffled[128]
    cdef int pie_stack[100]
    cdef int stashes[600]
    cdef int known[768]
    cdef short bowl_move[1000]
    cdef short bowl_seat[1000]
    cdef short bowl_before[1000]
    cdef unsigned char hands[6144]

    # What is rare is not inline, which keeps the usual path short.
    cdef void gather_cards(self) noexcept
    @cython.locals(card=int, count=int, previous=int, start=int, end=int, row=int, total=int)
    cdef int list_moves(self) noexcept
    @cython.locals(count=int)
    cdef int list_owed_mixes(self) noexcept
    cdef inline int list_trick(self, int card, int count) noexcept
    cdef int refusal(self, int move) noexcept
    cdef inline int mix_refusal(self, int move) noexcept
    cdef inline int snatch_refusal(self, int victim, int pie) noexcept
    cdef inline int trick_refusal(self, int card) noexcept
    @cython.locals(row=int)
    cdef inline bint can_mix(self, int owed) noexcept
    cdef inline bint opens_double(self, int first) noexcept
    cdef void apply(self, int move) noexcept
    cdef inline void mix(self, int move) noexcept
    cdef void bake(self) noexcept
    cdef void snatch(self, int victim, int pie) noexcept
    cdef void rewind(self) noexcept
    cdef inline void end_turn(self) noexcept
    cdef void advance(self) noexcept
    cdef inline void pass_turn_to(self, int seat) noexcept
    cdef bint reshuffle(self) noexcept
    @cython.locals(leaders=int)
    cdef bint begin_bake_off(self) noexcept
    cdef int pick(self, Rng rng) noexcept
    cdef void draw(self, int kind) noexcept
    cdef void show_pie(self, int pie) noexcept
    cdef inline void deal_card(self, int seat, int card) noexcept
    cdef int score(self, int seat) noexcept
    cdef bint leads(self, int seat) noexcept
    cdef inline int card_of(self, int move) noexcept
    @cython.locals(copies=int)
    cdef inline int holds(self, int seat, int card) noexcept
    @cython.locals(held=int)
    cdef inline void put_in_hand(self, int seat, int card) noexcept
    cdef inline void take_from_hand(self, int seat, int card) noexcept
    cdef inline void put_in_deck(self, int card, int copies) noexcept
    cdef inline void discard(self, int card) noexcept
    cdef inline void put_in_bowl(self, int move, int seat, int before) noexcept
    cdef void empty_bowl(self) noexcept
    cdef inline void stash(self, int seat, int pie, int copies) noexcept
    @cython.locals(source=PiePosition)
    cdef void copy_from(self, other) noexcept
