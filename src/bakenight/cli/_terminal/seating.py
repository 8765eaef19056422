"""Who sits where: people first, then bots."""

import re
from collections.abc import Sequence

from bakenight.bots.levels import Bot, bot
from bakenight.bots.plugins import is_guest, load_bot
from bakenight.core.errors import printable, quoted
from bakenight.core.game import Game
from bakenight.core.messages import Message
from bakenight.core.move import tidy
from bakenight.lab.match import Match

MAX_NAME_LENGTH = 20
USUAL_PLAYERS = 4
BOT_NAMES = 6


def read_people(text: str, lang: str) -> list[str]:
    """`--people` is how many, or their names."""
    if re.fullmatch(r"\s*[0-9]{1,2}\s*", text):
        if int(text) == 1:
            return [Message("terminal.me").text(lang)]
        return [Message("terminal.person", {"number": n + 1}).text(lang) for n in range(int(text))]
    names = [" ".join(name.split()) for name in re.split("[,，、]", text) if name.strip()]
    if not names:
        raise ValueError("--people needs names with commas between them, or a number.")
    for name in names:
        if len(name) > MAX_NAME_LENGTH:
            raise ValueError(f"{quoted(name)} is over the limit of {MAX_NAME_LENGTH} characters.")
    if len(set(map(tidy, names))) < len(names):
        raise ValueError("Two of --people have the same name. Add an initial to tell them apart.")
    return list(map(printable, names))


def table_size(kind: type[Game], people: int, bots: Sequence[str]) -> int:
    """Several people get a bot only if they name one, or the game needs one."""
    if len(bots) > 1 or (people > 1 and bots):
        return people + len(bots)
    return max(people, kind.min_players) if people > 1 else USUAL_PLAYERS


def bot_seats(game: Game, people: int, bots: Sequence[str]) -> list[str | None]:
    """A bot's name for each seat, or None for a person."""
    free = game.players - people
    if free < 0:
        raise ValueError(f"{people} people do not fit at a table of {game.players}.")
    if len(bots) > 1 and len(bots) != free:
        raise ValueError(
            f"{len(bots)} bots were named for {free} free seats. Name one for each, or one for all."
        )
    levels = list(bots) if len(bots) > 1 else [bots[0] if bots else "medium"] * free
    return [*[None] * people, *levels]


def seat_names(people: Sequence[str], bots: Sequence[str | None], lang: str) -> list[str]:
    taken, waiting = set(map(tidy, people)), iter(people)
    pantry = [Message(f"terminal.bot.{n}").text(lang) for n in range(BOT_NAMES)]
    spare = (name for name in pantry if tidy(name) not in taken)
    return [next(waiting if level is None else spare) for level in bots]


def make_bots(
    game: Game, levels: Sequence[str | None], seed: str, seconds: float | None
) -> dict[int, Bot]:
    made = {}
    for seat, level in enumerate(levels):
        if level is not None:
            own_seed = Match.checked(game, [level], seed).bot_seed(0, seat)
            made[seat] = (
                load_bot(level, own_seed)
                if is_guest(level)
                else bot(level, own_seed, seconds=seconds)
            )
    return made
