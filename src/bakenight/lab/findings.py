"""Results that every game has, in plain sentences."""

from collections.abc import Iterator

from bakenight.core.limits import MAX_DECISIONS
from bakenight.lab.statistics import ENOUGH_GAMES
from bakenight.parts.metrics import Estimate, Finding, Readings

# Past these, a designer would want to look.
UNFAIR_SEAT = 0.03
MANY_TIES = 0.15
BUSY_HOUSE_RULE = 0.05


def findings(readings: Readings, seconds_per_move: float) -> Iterator[Finding]:
    yield from _cut_off(readings)
    yield from _too_few(readings)
    yield from _length(readings, seconds_per_move)
    for topic in (_bots, _seats, _finish, _race, _skill, _house_rule):
        yield from topic(readings)


def _by_value(estimate: Estimate) -> float:
    return estimate.value


def _across(readings: Readings, name: str, unit: str = "") -> str:
    """A sentence on the smallest and largest tables, if there are two."""
    found = readings.everywhere(name)
    if len(found) < 2:
        return ""
    small, large = found[0], found[-1]
    return f" With {small.players} players it is {small}{unit}; with {large.players}, {large}."


def _cut_off(readings: Readings) -> Iterator[Finding]:
    worst = max(readings.everywhere("cut_off"), key=_by_value, default=None)
    if worst and worst.value:
        yield Finding(
            "Some games never ended." if worst.value < 1 else "The games never ended.",
            f"With {worst.players} players, {round(worst.value * worst.games):,} of "
            f"{worst.games:,} games were cut off at the cap of {MAX_DECISIONS:,} moves. Nobody won "
            "them, and lengths in this report are too low.",
            worst,
            needs_attention=True,
        )


def _too_few(readings: Readings) -> Iterator[Finding]:
    if (turns := readings.one("turns")) and turns.games < ENOUGH_GAMES:
        text = f"No advantage is ever claimed from fewer than {ENOUGH_GAMES} games."
        yield Finding("These are too few games to judge by.", text, turns, "typical", True)


def _length(readings: Readings, seconds_per_move: float) -> Iterator[Finding]:
    turns, minutes, cut_off = (readings.one(name) for name in ("turns", "minutes", "cut_off"))
    if turns and minutes and cut_off:
        about = "at least" if cut_off.value > 0.01 else "about"
        yield Finding(
            f"A game takes {about} {_plural(minutes.value, 'minute')}.",
            f"That assumes {seconds_per_move:g} seconds a move. The average is {turns} turns, and "
            f"nine games in ten take {turns.percentile(0.05):,} to {turns.percentile(0.95):,}."
            f"{_across(readings, 'turns', ' turns')}",
            turns,
            "typical",
        )


def _plural(value: float, unit: str) -> str:
    count = max(round(value), 1)
    return f"{count:,} {unit}{'' if count == 1 else 's'}"


def _bots(readings: Readings) -> Iterator[Finding]:
    if bots := readings.ranked("bot_wins"):
        best = bots[-1]
        headline = f"{best.name} wins most." if best.leaning > 0 else "No bot is detectably ahead."
        shares = ", ".join(f"{bot.name} {bot}" for bot in reversed(bots))
        yield Finding(headline, f"Shares of the wins: {shares}.", best)


def _seats(readings: Readings) -> Iterator[Finding]:
    seats = readings.everywhere("seat_wins")
    if not seats:
        return

    def edge(seat: Estimate) -> float:
        return seat.value - 1 / seat.players

    seat = max(seats, key=lambda seat: (abs(seat.leaning), abs(edge(seat))))
    shares = f"wins {seat} with {seat.players} players, where an even share is "
    shares += f"{1 / seat.players:.1%}."
    if not seat.leaning:
        text = f"The furthest from even is the {seat.name}, who {shares} Chance could do that."
        yield Finding("No seat has a detectable advantage.", text, seat)
        return
    uneven = sorted({seat.players for seat in seats if seat.leaning})
    is_large = abs(edge(seat)) > UNFAIR_SEAT
    size = ("an" if seat.leaning > 0 else "a") if is_large else "a small"
    sizes = f" Seats matter at tables of {_listed(uneven)}." if len(readings.counts) > 1 else ""
    yield Finding(
        f"The {seat.name} has {size} {'advantage' if seat.leaning > 0 else 'disadvantage'}.",
        f"That seat {shares}{sizes}",
        seat,
        "most" if seat.leaning > 0 else "least",
        needs_attention=is_large,
    )


def _listed(numbers: list[int]) -> str:
    *most, last = map(str, numbers)
    return f"{', '.join(most)} and {last}" if most else last


def _finish(readings: Readings) -> Iterator[Finding]:
    ties, margin = readings.one("ties"), readings.one("margin")
    if ties and margin:
        yield Finding(
            f"{ties} of games end with a tie for first.",
            f"{_across(readings, 'ties')} The average winning margin is {margin} points.".strip(),
            ties,
            needs_attention=ties.low > MANY_TIES,
        )


def _race(readings: Readings) -> Iterator[Finding]:
    comebacks, changes = readings.one("comebacks"), readings.one("lead_changes")
    if comebacks and changes:
        yield Finding(
            f"The winner comes from behind in {comebacks} of games.",
            f"They were trailing at half-time. The lead changes hands {changes} times a game.",
            comebacks,
        )


def _skill(readings: Readings) -> Iterator[Finding]:
    random, easy = readings.one("skill.random"), readings.one("skill.easy")
    if not (random and easy):
        return
    if easy.leaning > 0:
        headline = "Skill matters."
    elif random.leaning > 0:
        headline = "Playing sensibly matters, but finer skill did not show."
    else:
        headline = "Skill makes no detectable difference."
    choices = readings.one("choices")
    yield Finding(
        headline,
        f"One medium bot wins {random} against random bots and {easy} against easy ones. An even "
        f"share is {1 / easy.players:.1%}."
        + (f" A move offers {choices} choices." if choices else ""),
        easy,
        needs_attention=random.low < 1 / random.players and random.high < 1.25 / random.players,
    )


def _house_rule(readings: Readings) -> Iterator[Finding]:
    busiest = max(readings.everywhere("house_rule"), key=_by_value, default=None)
    if busiest and busiest.low > BUSY_HOUSE_RULE:
        yield Finding(
            f"A house rule has to step in, in {busiest} of games.",
            f"That is with {busiest.players} players. It keeps a stuck game moving.",
            busiest,
            needs_attention=True,
        )
