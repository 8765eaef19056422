"""Pie Splat's results in plain sentences."""

from collections.abc import Iterator

from bakenight.parts.metrics import Finding, Readings

# Past these a table feels stuck.
MANY_SKIPS = 0.25
MANY_STALE = 0.02
SNATCH_RULES = 1 / 3
# A style that wins this much over an even share is worth copying.
STRONG_STYLE = 0.05


def findings(readings: Readings) -> Iterator[Finding]:
    for topic in (_snatch, _cards, _pies, _stale, _skips, _caution, _haste):
        yield from topic(readings)


def _snatch(readings: Readings) -> Iterator[Finding]:
    decides = readings.highest("snatch_decides")
    snatches = decides and readings.one("snatches", decides.players)
    if decides and snatches and snatches.value:
        yield Finding(
            f"Snatch decides the winner of {decides} of games{readings.where(decides)}.",
            f"In those, the winner is not the player who baked the most points. A game has "
            f"{snatches} snatches on average.{readings.by_size(decides, 'it decides')}",
            decides,
            needs_attention=decides.low > SNATCH_RULES,
        )


def _cards(readings: Readings) -> Iterator[Finding]:
    best, skipped = readings.clearest("card_worth"), readings.highest("card_skipped")
    if not (best and skipped):
        return
    least_liked = (
        f" The card most often thrown away is {skipped.name} "
        f"({skipped} of the time{readings.where(skipped)})."
    )
    if best.leaning > 0:
        yield Finding(
            f"{best.name} is the card to draw.",
            f"It is worth {best} points more than an average card{readings.where(best)}."
            f"{readings.by_size(best, 'that is')}{least_liked}",
            best,
        )
    else:
        headline = "No card is detectably better to draw than the rest."
        yield Finding(headline, least_liked.strip(), skipped, claim=best)


def _pies(readings: Readings) -> Iterator[Finding]:
    slow = readings.highest("pie_turns")
    if not (slow and (stale := readings.one("stale", slow.players))):
        return
    quick = readings.ranked("pie_turns", slow.players)[0]
    others = f"The {quick.name} is the quickest, at {quick}. " if quick is not slow else ""
    yield Finding(
        f"The {slow.name} takes {'longest: ' if others else ''}{slow} turns{readings.where(slow)}.",
        f"{others}Of all pies, {stale} go stale.{readings.by_size(slow, f'the {slow.name} takes')}",
        slow,
    )


def _stale(readings: Readings) -> Iterator[Finding]:
    if (stale := readings.highest("stale")) and stale.low > MANY_STALE:
        worst = readings.ranked("pie_stale", stale.players)[-1]
        yield Finding(
            f"{stale} of pies go stale{readings.where(stale)}.",
            f"Their totals are too hard to reach in the turns allowed, above all the {worst.name} "
            f"({worst}).{readings.by_size(stale, 'the share of all pies is')}",
            stale,
            needs_attention=True,
        )


def _skips(readings: Readings) -> Iterator[Finding]:
    if (skips := readings.highest("skips")) and skips.low > MANY_SKIPS:
        yield Finding(
            f"{skips} of turns are skipped{readings.where(skips)}.",
            "Players often hold nothing that they can play, or nothing that they dare to."
            f"{readings.by_size(skips)}",
            skips,
            needs_attention=True,
        )


def _caution(readings: Readings) -> Iterator[Finding]:
    bot = "would rather skip than set up its neighbour"
    return _style(readings, "never-sets-up", "playing safe", bot)


def _haste(readings: Readings) -> Iterator[Finding]:
    return _style(readings, "rushes", "rushing", "heads straight for the pie")


def _style(readings: Readings, style: str, habit: str, bot: str) -> Iterator[Finding]:
    if not (wins := readings.clearest(f"style_wins.{style}")):
        return
    sizes = readings.sizes_leaning(wins.figure.id, wins.leaning)
    headline = {
        1: f"With {sizes} players, {habit} pays.",
        0: f"{habit.capitalize()} makes no detectable difference.",
        -1: f"With {sizes} players, {habit} does not pay.",
    }[wins.leaning]
    yield Finding(
        headline,
        f"Among medium bots, one that {bot} wins {wins}{readings.where(wins)}, where an even share "
        f"is {1 / wins.players:.1%}.{readings.by_size(wins, 'it wins')}",
        wins,
        "least" if wins.leaning < 0 else "most",
        needs_attention=wins.leaning > 0 and wins.edge > STRONG_STYLE,
    )
