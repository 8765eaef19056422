"""Pie Splat's results in plain sentences."""

from collections.abc import Iterator

from bakenight.parts.metrics import Finding, Readings

# Past these a table feels stuck.
MANY_SKIPS = 0.25
MANY_STALE = 0.02
SNATCH_RULES = 1 / 3


def findings(readings: Readings) -> Iterator[Finding]:
    for topic in (_snatch, _cards, _pies, _skips, _caution):
        yield from topic(readings)


def _snatch(readings: Readings) -> Iterator[Finding]:
    decides, snatches = readings.one("snatch_decides"), readings.one("snatches")
    if decides and snatches and snatches.value:
        yield Finding(
            f"Snatch decides the winner of {decides} of games.",
            f"In those, the winner is not the player who baked the most points. A game has "
            f"{snatches} snatches on average.",
            decides,
            needs_attention=decides.low > SNATCH_RULES,
        )


def _cards(readings: Readings) -> Iterator[Finding]:
    if not (cards := readings.ranked("card_worth")):
        return
    skipped = readings.ranked("card_skipped")[-1]
    least_liked = f"The card most often thrown away is {skipped.name} ({skipped} of the time)."
    if strong := [card for card in cards if card.leaning > 0]:
        best = strong[-1]
        yield Finding(
            f"{best.name} is the card to draw.",
            f"It is worth {best} points more than an average card. {least_liked}",
            best,
        )
    else:
        yield Finding("No card is detectably better to draw than the rest.", least_liked, skipped)


def _pies(readings: Readings) -> Iterator[Finding]:
    pies, stale = readings.ranked("pie_turns"), readings.one("stale")
    if not (pies and stale):
        return
    quick, slow = pies[0], pies[-1]
    others = f"The {quick.name} is the quickest, at {quick}. " if quick is not slow else ""
    yield Finding(
        f"The {slow.name} takes {'longest: ' if others else ''}{slow} turns.",
        f"{others}Of all pies, {stale} go stale.",
        slow,
    )
    if stale.low > MANY_STALE:
        text = "Their totals are too hard to reach in the turns allowed."
        yield Finding(f"{stale} of pies go stale.", text, stale, needs_attention=True)


def _skips(readings: Readings) -> Iterator[Finding]:
    if (skips := readings.one("skips")) and skips.low > MANY_SKIPS:
        text = "Players often hold nothing that they can play, or nothing that they dare to."
        yield Finding(f"{skips} of turns are skipped.", text, skips, needs_attention=True)


def _caution(readings: Readings) -> Iterator[Finding]:
    wary, rash = readings.one("style_wins.never-sets-up"), readings.one("style_wins.rushes")
    if not (wary and rash):
        return
    headline = {
        1: "Playing safe pays.",
        0: "Playing safe makes no detectable difference.",
        -1: "Playing safe does not pay.",
    }[wary.leaning]
    yield Finding(
        headline,
        f"A bot that would rather skip than set up its neighbour wins {wary}, and one that rushes "
        f"for the pie wins {rash}. An even share is {1 / wary.players:.1%}.",
        wary,
    )
