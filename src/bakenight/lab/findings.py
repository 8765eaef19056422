"""Results that every game has, in plain sentences."""

from collections.abc import Iterator

from bakenight.core.limits import MAX_DECISIONS
from bakenight.lab.statistics import ENOUGH_GAMES
from bakenight.lab.study import Table
from bakenight.parts.metrics import Finding, Metrics, Readings

# Past these, a designer would want to look.
UNFAIR_SEAT = 0.03
MANY_TIES = 0.15
BUSY_HOUSE_RULE = 0.05


def findings_of(readings: Readings, table: Table) -> list[Finding]:
    """With the game's own. Those that need attention come first."""
    metrics = table.sides[0].game.part(Metrics)
    found = [*_shared(readings, metrics, table.seconds_per_move), *metrics.findings(readings)]
    return sorted(found, key=lambda finding: not finding.needs_attention)


def _shared(readings: Readings, metrics: Metrics, seconds_per_move: float) -> Iterator[Finding]:
    yield from _cut_off(readings)
    yield from _too_few(readings)
    yield from _length(readings, seconds_per_move)
    for topic in (_bots, _seats, _finish, _race, _skill):
        yield from topic(readings)
    yield from _house_rule(readings, *metrics.house_rule)


def _cut_off(readings: Readings) -> Iterator[Finding]:
    worst = readings.highest("cut_off")
    if worst and worst.value:
        yield Finding(
            "Some games never ended." if worst.value < 1 else "The games never ended.",
            f"With {worst.players} players, {round(worst.value * worst.games):,} of "
            f"{worst.games:,} games were cut off at the cap of {MAX_DECISIONS:,} moves. Nobody won "
            f"them, and lengths in this report are too low.{readings.by_size(worst)}",
            worst,
            needs_attention=True,
        )


def _too_few(readings: Readings) -> Iterator[Finding]:
    turns = min(readings.everywhere("turns"), key=lambda turns: turns.games, default=None)
    if turns and turns.games < ENOUGH_GAMES:
        yield Finding(
            f"These are too few games to judge by{readings.where(turns)}.",
            f"No advantage is ever claimed from fewer than {ENOUGH_GAMES} games.",
            turns,
            "typical",
            needs_attention=True,
        )


def _length(readings: Readings, seconds_per_move: float) -> Iterator[Finding]:
    if not (minutes := readings.highest("minutes")):
        return
    turns, cut_off = (readings.one(name, minutes.players) for name in ("turns", "cut_off"))
    if turns and cut_off:
        about = "at least" if cut_off.value > 0.01 else "about"
        yield Finding(
            f"A game takes {about} {_plural(minutes.value, 'minute')}{readings.where(minutes)}.",
            f"That assumes {seconds_per_move:g} seconds a move. The average is {turns} turns, and "
            f"nine games in ten take {turns.percentile(0.05):,} to {turns.percentile(0.95):,}."
            f"{readings.by_size(minutes, 'the minutes are')}",
            turns,
            "typical",
            claim=minutes,
        )


def _plural(value: float, unit: str) -> str:
    count = max(round(value), 1)
    return f"{count:,} {unit}{'' if count == 1 else 's'}"


def _bots(readings: Readings) -> Iterator[Finding]:
    if bots := readings.most_uneven("bot_wins"):
        best = bots[-1]
        headline = f"{best.name} wins most." if best.leaning > 0 else "No bot is detectably ahead."
        shares = ", ".join(f"{bot.name} {bot}" for bot in reversed(bots))
        yield Finding(headline, f"Shares of the wins: {shares}.", best)


def _seats(readings: Readings) -> Iterator[Finding]:
    seats = readings.everywhere("seat_wins")
    if not seats:
        return
    seat = max(seats, key=lambda seat: (abs(seat.leaning), abs(seat.edge)))
    shares = f"wins {seat} with {seat.players} players, where an even share is "
    shares += f"{1 / seat.players:.1%}."
    if not seat.leaning:
        text = f"The furthest from even is the {seat.name}, who {shares} Chance could do that."
        yield Finding("No seat has a detectable advantage.", text, seat)
        return
    is_large = abs(seat.edge) > UNFAIR_SEAT
    size = ("an" if seat.leaning > 0 else "a") if is_large else "a small"
    sizes = f" Seats matter at tables of {readings.sizes_leaning('seat_wins', 1, -1)}."
    yield Finding(
        f"The {seat.name} has {size} {'advantage' if seat.leaning > 0 else 'disadvantage'}.",
        f"That seat {shares}{readings.by_size(seat, 'it wins')}"
        f"{sizes if len(readings.counts) > 1 else ''}",
        seat,
        "most" if seat.leaning > 0 else "least",
        needs_attention=is_large,
    )


def _finish(readings: Readings) -> Iterator[Finding]:
    if (ties := readings.highest("ties")) and (margin := readings.one("margin", ties.players)):
        yield Finding(
            f"{ties} of games end with a tie for first{readings.where(ties)}.",
            f"The average winning margin is {margin} points."
            f"{readings.by_size(ties, 'ties come to')}",
            ties,
            needs_attention=ties.low > MANY_TIES,
        )


def _race(readings: Readings) -> Iterator[Finding]:
    rarest = min(readings.everywhere("comebacks"), key=lambda e: e.value, default=None)
    if rarest and (changes := readings.one("lead_changes", rarest.players)):
        yield Finding(
            f"The winner comes from behind in {rarest} of games{readings.where(rarest)}.",
            f"They were trailing at half-time. The lead changes hands {changes} times a game."
            f"{readings.by_size(rarest, 'comebacks come to')}",
            rarest,
        )


def _skill(readings: Readings) -> Iterator[Finding]:
    pairs = [
        (easy, random)
        for easy in readings.everywhere("skill.easy")
        if (random := readings.one("skill.random", easy.players))
    ]
    if not pairs:
        return
    easy, random = min(pairs, key=lambda p: (p[0].leaning > 0, p[1].leaning > 0, p[0].edge))
    if easy.leaning > 0:
        headline = "Skill matters."
    elif random.leaning > 0:
        headline = f"Playing sensibly matters, but finer skill did not show{readings.where(easy)}."
    else:
        headline = f"Skill makes no detectable difference{readings.where(easy)}."
    choices = readings.one("choices", easy.players)
    yield Finding(
        headline,
        f"One medium bot wins {random} against random bots and {easy} against easy ones"
        f"{readings.where(easy)}. An even share is {1 / easy.players:.1%}."
        + (f" A move offers {choices} choices." if choices else "")
        + readings.by_size(easy, "its wins against easy bots are"),
        easy,
        needs_attention=any(
            random.low < 1 / random.players and random.high < 1.25 / random.players
            for _, random in pairs
        ),
    )


def _house_rule(readings: Readings, name: str, effect: str) -> Iterator[Finding]:
    busiest = readings.highest("house_rule")
    if busiest and busiest.low > BUSY_HOUSE_RULE:
        yield Finding(
            f"{name} has to step in, in {busiest} of games{readings.where(busiest)}.",
            f"{effect}{readings.by_size(busiest, 'it does so in')}",
            busiest,
            needs_attention=True,
        )
