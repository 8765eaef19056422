"""The ways in which Frenemy's strategy can be told to play. Weights are in the same points."""

from msgspec import Struct, structs


class Style(Struct, frozen=True):
    noise: int = 60
    # The most cards it will ask for to finish a cake.
    reach: int = 4
    # How much it likes giving, before it weighs what it and the baker gain.
    generosity: int = 40
    # How much, in percent, the scores and its own plans sway a gift.
    wariness: int = 100
    # The pull of its animal's objective.
    taste: int = 25
    # Whether it recalls which cards each player took.
    remembers: bool = True
    # For search: how many moves a play-out runs, and the lead, in sixteenths of a cake, that then
    # doubles a seat's prospects.
    horizon: int = 1000
    lead: int = 5


MEDIUM = Style()
STYLES = {
    "medium": MEDIUM,
    "easy": Style(noise=150, reach=3, generosity=60, wariness=0, taste=0, remembers=False),
    "always-helps": structs.replace(MEDIUM, generosity=10_000_000),
    "never-helps": structs.replace(MEDIUM, generosity=-10_000_000),
    "never-asks": structs.replace(MEDIUM, reach=0),
}
