"""Frenemy's results in plain sentences."""

from collections.abc import Iterator

from bakenight.parts.metrics import Finding, Readings

# Gaps in the share of wins, and in the bake rate, that players would come to notice.
UNEVEN_ANIMALS = 0.08
UNEVEN_CAKES = 0.25


def findings(readings: Readings) -> Iterator[Finding]:
    for topic in (_helping, _asking, _animals, _cakes, _points):
        yield from topic(readings)


def _helping(readings: Readings) -> Iterator[Finding]:
    never = readings.clearest("style_wins.never-helps")
    always = never and readings.one("style_wins.always-helps", never.players)
    if not (always and never):
        return
    table = f"With {never.players} players"
    if never.leaning > 0:
        headline = f"{table}, refusing to help pays."
    elif never.leaning < 0 or always.leaning > 0:
        headline = f"{table}, helping pays."
    else:
        headline = "Helping makes no detectable difference."
    yield Finding(
        headline,
        f"Among medium bots, one that always helps wins {always} and one that never helps wins "
        f"{never}. An even share is {1 / always.players:.1%}.",
        never,
        "least" if never.leaning < 0 else "most",
        needs_attention=never.leaning > 0,
    )


def _asking(readings: Readings) -> Iterator[Finding]:
    if (alone := readings.clearest("style_wins.never-asks")) and alone.leaning > 0:
        yield Finding(
            f"With {alone.players} players, asking for help is a mistake.",
            f"Among medium bots, one that never asks wins {alone}, where an even share is "
            f"{1 / alone.players:.1%}. Players who notice will stop asking.",
            alone,
            needs_attention=True,
        )


def _animals(readings: Readings) -> Iterator[Finding]:
    if not (animals := readings.ranked("animal_wins")):
        return
    worst, best = animals[0], animals[-1]
    objectives = readings.ranked("animal_objective")
    hard, easy = objectives[0], objectives[-1]
    uneven = any(animal.leaning for animal in animals)
    wins = (
        f"The {best.name} wins {best} of its games and the {worst.name} {worst}, where an even "
        f"share is {1 / best.players:.1%}."
    )
    yield Finding(
        "The animals are not equal." if uneven else "No animal has a detectable advantage.",
        f"{wins} The {easy.name} meets its objective most often ({easy}) and the {hard.name} "
        f"least ({hard}).",
        best,
        needs_attention=uneven and best.low - worst.high > UNEVEN_ANIMALS,
    )


def _cakes(readings: Readings) -> Iterator[Finding]:
    cakes, baked = readings.ranked("cake_baked"), readings.one("cakes")
    if not (cakes and baked):
        return
    rare, common = cakes[0], cakes[-1]
    yield Finding(
        f"{baked} cakes are baked in a game.",
        f"Once face up, {common.name} is baked most often ({common}) and {rare.name} least "
        f"({rare}).",
        rare,
        "least",
        needs_attention=common.low - rare.high > UNEVEN_CAKES,
    )


def _points(readings: Readings) -> Iterator[Finding]:
    sources, decides = readings.each("points"), readings.one("objective_decides")
    if sources and decides:
        cakes, helping, objectives = sources
        yield Finding(
            f"Cakes give {cakes} of the points, helping {helping} and objectives {objectives}.",
            f"In {decides} of games the winner was behind until the animals were revealed.",
            decides,
        )
