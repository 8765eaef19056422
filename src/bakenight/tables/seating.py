"""Who sits where, and who is host."""

from __future__ import annotations

from msgspec.structs import replace

from bakenight.tables.errors import Refusal
from bakenight.tables.model import Actor, Maths, Seat, Table
from bakenight.tables.words import unique_name

BOT_NAMES = ("Mochi", "Churro", "Waffle", "Biscotti", "Pretzel", "Nougat")


def _others(table: Table, number: int) -> list[str]:
    return [name for seat, name in enumerate(table.names) if seat != number]


def seat_for_newcomer(table: Table, wanted: int | None = None) -> int:
    if wanted is not None:
        if table.seat(wanted).kind != "open":
            raise Refusal(409, "seat_taken")
        return wanted
    for number, seat in enumerate(table.header.seats):
        if seat.kind == "open":
            return number
    raise Refusal(409, "table_full" if table.status == "waiting" else "already_started")


def sit(table: Table, key: str, number: int, name: str, maths: Maths | None = None) -> Table:
    """Seats a participant, new or already here, in an open seat."""
    before = table.seat(seat_for_newcomer(table, number))
    name = unique_name(name, _others(table, number))
    if key not in table.header.people:
        table = table.with_header(people=(*table.header.people, key))
    table = table.with_seat(
        number, replace(before, name=name, holder=key, maths=maths or before.maths)
    )
    if table.status != "waiting":
        kind = "new_device" if name == before.name else "took_over"
        table = table.with_notice(kind, name=name, before=before.name)
    return _settle(table)


def seat_bot(table: Table, actor: Actor, number: int, level: str) -> Table:
    table.require_host(actor)
    before = table.seat(number)
    table = place_bot(_depose_absent_host(table, actor, number), number, level)
    if before.name and before.kind != "bot":
        table = table.with_notice("bot_took_over", name=table.names[number], before=before.name)
    return _settle(table)


def place_bot(table: Table, number: int, level: str) -> Table:
    before = table.seat(number)
    if before.kind == "bot":
        return table.with_seat(number, replace(before, level=level))
    others = _others(table, number)
    name = next(name for name in BOT_NAMES if unique_name(name, others) == name)
    wins = 0 if table.status == "waiting" else before.wins
    return table.with_seat(number, Seat(name=name, level=level, wins=wins))


def open_seat(table: Table, actor: Actor, number: int) -> Table:
    if table.seat(number).holder != actor.key:
        table.require_host(actor)
    return _settle(_vacate(_depose_absent_host(table, actor, number), number, "seat_open"))


def leave(table: Table, actor: Actor) -> Table:
    for number in table.seats_of(actor.key):
        table = _vacate(table, number, "left")
    if table.header.host == actor.key:
        table = table.with_header(host=None)
    return _settle(table)


def _vacate(table: Table, number: int, notice: str) -> Table:
    before = table.seat(number)
    if before.kind == "open":
        return table
    if table.status != "waiting":
        table = table.with_seat(number, replace(before, holder=None, level=None))
        return table.with_notice(notice, name=before.name)
    table = table.with_seat(number, Seat())
    return table.with_notice("left", name=before.name) if before.holder else table


def _settle(table: Table) -> Table:
    """Cancels the tokens of those left without a seat, and finds a host if there is none."""
    header = table.header
    seated = {seat.holder for seat in header.seats}
    people = tuple(key for key in header.people if key in seated or key == header.host)
    if people != header.people:
        table = table.with_header(people=people)
    if header.host is None and people:
        name = table.names[table.seats_of(people[0])[0]]
        table = table.with_header(host=people[0]).with_notice("new_host", name=name)
    return table


def _depose_absent_host(table: Table, actor: Actor, number: int) -> Table:
    """A stand-in who gives away the host's last seat becomes host, so that token is cancelled."""
    host = table.header.host
    if actor.standing_in and host and table.seats_of(host) == [number]:
        table = table.with_header(host=actor.key)
        for own in table.seats_of(actor.key)[:1]:
            table = table.with_notice("new_host", name=table.names[own])
    return table


def swap(table: Table, actor: Actor, one: int, other: int) -> Table:
    table.require_host(actor)
    table.require_lobby()
    settings = table.header.settings
    swapped = table.with_seat(one, table.seat(other)).with_seat(other, table.seat(one))
    first = {one: other, other: one}.get(settings.first, settings.first)
    return swapped.with_header(settings=replace(settings, first=first))


def rename(table: Table, actor: Actor, number: int, name: str) -> Table:
    seat = table.seat(number)
    if seat.holder != actor.key:
        table.require_host(actor)
    if seat.kind == "open":
        raise Refusal(404, "not_found")
    return table.with_seat(number, replace(seat, name=unique_name(name, _others(table, number))))


def choose_maths(table: Table, actor: Actor, number: int, maths: Maths) -> Table:
    seat = table.seat(number)
    if seat.holder != actor.key:
        table.require_host(actor)
    if table.header.settings.maths_locked:
        raise Refusal(403, "maths_locked")
    return table.with_seat(number, replace(seat, maths=maths))


def resize(table: Table, players: int) -> Table:
    """Adds open seats, or removes open ones and then bots, from the far end. `first` follows."""
    seats = table.header.seats
    numbers = range(len(seats) - 1, -1, -1)
    spare = [number for kind in ("open", "bot") for number in numbers if seats[number].kind == kind]
    surplus = max(len(seats) - players, 0)
    if surplus > len(spare):
        raise Refusal(409, "seats_in_use")
    kept = [number for number in range(len(seats)) if number not in spare[:surplus]]
    settings = table.header.settings
    first = kept.index(settings.first) if settings.first in kept else 0
    return table.with_header(
        seats=(*(seats[number] for number in kept), *[Seat()] * (players - len(kept))),
        settings=replace(settings, first=first),
    )


def clear_open_seats(table: Table) -> Table:
    """Back in the lobby, a seat no longer waits under the name of whoever left it."""
    seats = table.header.seats
    return table.with_header(seats=tuple(Seat() if s.kind == "open" else s for s in seats))
