cimport cython
cimport core_limits as limits

from bakenight.core.chance cimport Rng

cdef int HIDDEN, NO_DRAW, NOBODY, OVER, TURN, WIN


cdef class Memory:
    cdef int[limits.MAX_REMEMBERED] memory
    cdef Py_ssize_t events_read
    cdef object last_event

    cdef void note(self, int kind, int seat, int a, int b, int c) noexcept
    cdef void tally(self, int place, int amount) noexcept
    cdef void forget(self) noexcept
    @cython.locals(length=Py_ssize_t, index=Py_ssize_t, event=tuple)
    cpdef catch_up(self, events)


cdef class Position:
    cdef Memory listener
    cdef public int players, to_move, turn_seat, move_count, turns, drawing
    cdef public list log, secrets
    cdef int[limits.MAX_LEGAL_MOVES] moves

    cdef void advance(self) noexcept
    cdef int list_moves(self) noexcept
    cdef int refusal(self, int move) noexcept
    cdef void apply(self, int move) noexcept
    cdef int pick(self, Rng rng) noexcept
    cdef void draw(self, int kind) noexcept
    cdef int score(self, int seat) noexcept
    cdef void copy_from(self, other) noexcept

    cdef void copy_turn_from(self, Position other) noexcept
    cdef void settle(self, Rng rng) noexcept
    cdef bint leads(self, int seat) noexcept
    @cython.locals(winners=int)
    cdef int share(self, int seat) noexcept
    cdef int next_seat(self, int seat) noexcept
    cdef void begin_turn(self, int seat) noexcept
    cdef void end_game(self) noexcept
    cdef void listen(self, Memory memory) noexcept
    cdef void tell(self, int kind, int seat, int a, int b, int c) noexcept
    cdef void whisper(self, int kind, int seat, int secret) noexcept
    cdef void note(self, int kind, int seat, int a, int b, int c) noexcept
    cdef void note_secret(self, int kind, int seat, int secret) noexcept
    @cython.locals(events=list, event=tuple, place=Py_ssize_t)
    cpdef tuple history(self, seat)
