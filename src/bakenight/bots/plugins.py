"""Loads a bot by name. `module:Class` runs that module, so web input must never reach here."""

import importlib
import inspect
import sys
from pathlib import Path

from bakenight.bots.levels import Bot, bot
from bakenight.core.errors import printable, quoted


def load_bot(name: str, seed: int | str | None = None) -> Bot:
    """A built-in bot, or `module:Class`. A class that takes a `seed` is given one."""
    if ":" not in name:
        return bot(name, seed)
    module, _, attribute = name.rpartition(":")
    # A console script does not look in the current folder, where a first bot usually lies.
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        found = getattr(importlib.import_module(module.removesuffix(".py")), attribute)
        if inspect.isclass(found) or not hasattr(found, "choose"):
            found = found(seed=seed) if _takes_seed(found) else found()
    except Exception as error:
        cause = printable(f"{type(error).__name__}: {error}")
        raise ValueError(f"The bot {quoted(name)} cannot be loaded. {cause}") from error
    if not callable(getattr(found, "choose", None)):
        raise ValueError(f"{quoted(name)} is not a bot: it has no choose(view) method.")
    loaded: Bot = found
    return loaded


def _takes_seed(maker: object) -> bool:
    try:
        return callable(maker) and "seed" in inspect.signature(maker).parameters
    except ValueError:
        return False
