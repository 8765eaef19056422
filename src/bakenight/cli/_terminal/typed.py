"""From what a person types to the move that they mean."""

import re
from collections.abc import Sequence

from bakenight.core.errors import IllegalMove
from bakenight.core.messages import Message
from bakenight.core.move import tidy
from bakenight.core.view import View

MAX_WORD_LENGTH = 40


def read_move(line: str, view: View, menu: Sequence[str], names: Sequence[str]) -> tuple[str, str]:
    """The move, which the rules may yet refuse, and any ingredient announced after it."""
    words = line.split()
    try:
        return _move(words, view, menu, names), ""
    except IllegalMove:
        for length in (2, 1):
            said = " ".join(words[length:])
            if len(said) <= MAX_WORD_LENGTH and any(map(str.isalpha, said)):
                try:
                    move = _move(words[:length], view, menu, names)
                except IllegalMove:
                    continue
                if view.game.engine.takes_word(move):
                    return move, said
        raise


def _move(words: list[str], view: View, menu: Sequence[str], names: Sequence[str]) -> str:
    text = tidy(" ".join(words))
    if number := re.fullmatch(r"([0-9]{1,9})[.)]?", text):
        if not 1 <= int(number[1]) <= len(menu):
            raise IllegalMove(Message("terminal.no_such_number", {"count": len(menu)}))
        return menu[int(number[1]) - 1]
    numbered = _with_seat_numbers(text, names)
    spellings = [text, numbered, _with_whole_verb(numbered, menu), text.replace(" ", "", 1)]
    refusals = []
    for spelling in spellings:
        try:
            return view.game.parse(spelling)
        except IllegalMove as refusal:
            refusals.append(refusal)
    fits = [move for move in menu if any(_abbreviates(each, move) for each in (text, numbered))]
    if len(fits) > 1:
        raise IllegalMove(Message("terminal.which", {"moves": ", ".join(fits)}))
    if not fits:
        raise refusals[0]
    return fits[0]


def _with_seat_numbers(text: str, names: Sequence[str]) -> str:
    """`ask toast kiwi` is `ask 1 kiwi`."""
    verb, _, rest = text.partition(" ")
    for seat, name in sorted(enumerate(map(tidy, names)), key=lambda entry: -len(entry[1])):
        if f"{rest} ".startswith(f"{name} "):
            return f"{verb} {seat}{rest.removeprefix(name)}"
    return text


def _with_whole_verb(text: str, menu: Sequence[str]) -> str:
    """`sk ÷5` is `skip ÷5`, if no other legal move begins so."""
    start, _, rest = text.partition(" ")
    verbs = {move.split()[0] for move in menu if start.isalpha() and move.startswith(start)}
    return f"{verbs.pop()} {rest}" if rest and len(verbs) == 1 else text


def _abbreviates(text: str, move: str) -> bool:
    """Whether each typed word begins a word of the move, in order. A number must be whole."""
    typed, words = _words(text), iter(_words(move))
    # A move's first word may be left out only before a name: `+7` must never mean `skip +7`.
    return (
        bool(typed)
        and typed[0].isalpha()
        and all(
            any(word.startswith(start) if start.isalpha() else word == start for word in words)
            for start in typed
        )
    )


def _words(text: str) -> list[str]:
    return re.sub(r"(?<=\w)-", " ", text).split()
