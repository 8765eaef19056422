"""Bake Night: Frenemy Pastry Party and Pie Splat!

The names in `__all__` and the modules in docs/python.md are public. All else may change.
"""

from bakenight._version import VERSION
from bakenight.bots import Bot, bot
from bakenight.core.chance import COMPILED
from bakenight.core.edition import Edition
from bakenight.core.errors import EditionError, IllegalMove, RecordError
from bakenight.core.game import Game
from bakenight.core.messages import Message
from bakenight.core.move import Move
from bakenight.core.record import Record
from bakenight.core.state import State
from bakenight.core.view import Event, View
from bakenight.games.loading import load, replay

__version__ = VERSION
__all__ = [
    "COMPILED",
    "Bot",
    "Edition",
    "EditionError",
    "Event",
    "Game",
    "IllegalMove",
    "Message",
    "Move",
    "Record",
    "RecordError",
    "State",
    "View",
    "bot",
    "load",
    "replay",
]
