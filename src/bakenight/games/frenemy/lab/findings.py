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
    always = readings.clearest("style_wins.always-helps")
    if not (always and never):
        return
    about = always if always.leaning > 0 and not never.leaning else never
    if never.leaning > 0:
        sizes = readings.sizes_leaning(never.figure.id, 1)
        headline = f"With {sizes} players, refusing to help pays."
    elif about.leaning:
        sizes = readings.sizes_leaning(about.figure.id, about.leaning)
        headline = f"With {sizes} players, helping pays."
    else:
        headline = "Helping makes no detectable difference."
    never = readings.one(never.figure.id, about.players) or never
    always = readings.one(always.figure.id, about.players) or always
    yield Finding(
        headline,
        f"Among medium bots, one that never helps wins {never}{readings.where(never)} and one that "
        f"always helps wins {always}. An even share is {1 / about.players:.1%}."
        f"{readings.by_size(never, 'never helping wins')}"
        f"{readings.by_size(always, 'always helping wins')}",
        about,
        "least" if about.leaning < 0 else "most",
        needs_attention=never.leaning > 0,
    )


def _asking(readings: Readings) -> Iterator[Finding]:
    if (alone := readings.clearest("style_wins.never-asks")) and alone.leaning > 0:
        sizes = readings.sizes_leaning(alone.figure.id, 1)
        yield Finding(
            f"With {sizes} players, asking for help is a mistake.",
            f"Among medium bots, one that never asks wins {alone}{readings.where(alone)}, where an "
            f"even share is {1 / alone.players:.1%}. Players who notice will stop asking."
            f"{readings.by_size(alone, 'it wins')}",
            alone,
            needs_attention=True,
        )


def _animals(readings: Readings) -> Iterator[Finding]:
    if not (animals := readings.most_uneven("animal_wins")):
        return
    worst, best = animals[0], animals[-1]
    objectives = readings.ranked("animal_objective", best.players)
    hard, easy = objectives[0], objectives[-1]
    uneven = readings.sizes_leaning("animal_wins", 1, -1)
    yield Finding(
        f"With {uneven} players, the animals are not equal."
        if uneven
        else "No animal has a detectable advantage.",
        f"The {best.name} wins {best} of its games{readings.where(best)} and the {worst.name} "
        f"{worst}, where an even share is {1 / best.players:.1%}. The {easy.name} meets its "
        f"objective most often ({easy}) and the {hard.name} least ({hard})."
        f"{readings.by_size(worst, f'the {worst.name} wins')}",
        best,
        needs_attention=bool(uneven) and best.low - worst.high > UNEVEN_ANIMALS,
        claim=max(best, worst, key=lambda animal: (abs(animal.leaning), abs(animal.edge))),
    )


def _cakes(readings: Readings) -> Iterator[Finding]:
    cakes = readings.most_uneven("cake_baked")
    if not (cakes and (baked := readings.one("cakes", cakes[0].players))):
        return
    rare, common = cakes[0], cakes[-1]
    yield Finding(
        f"{rare.name} is baked least often: {rare}{readings.where(rare)}.",
        f"That is of the games in which it is face up. {common.name} is baked most often "
        f"({common}), and a game has {baked} cakes."
        f"{readings.by_size(rare, f'{rare.name} is baked in')}",
        rare,
        "least",
        needs_attention=common.low - rare.high > UNEVEN_CAKES,
    )


def _points(readings: Readings) -> Iterator[Finding]:
    decides = readings.highest("objective_decides")
    if decides and (sources := readings.each("points", decides.players)):
        cakes, helping, objectives = sources
        yield Finding(
            f"Cakes give {cakes} of the points, helping {helping} and objectives {objectives}"
            f"{readings.where(decides)}.",
            f"In {decides} of games the winner was behind until the animals were revealed."
            f"{readings.by_size(decides)}",
            decides,
            claim=helping,
        )
