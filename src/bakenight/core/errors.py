"""The three ways in which input can be wrong."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, Literal, NamedTuple

from bakenight.core.messages import Message

RecordFault = Literal["empty", "not_a_record", "cut_short", "newer", "damaged"]


class IllegalMove(ValueError):
    """A move that the rules refuse. `message` is the reason, ready to translate."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message

    def __str__(self) -> str:
        return self.message.text()


class Problem(NamedTuple):
    """One thing to mend in an edition. `key` is dotted, and empty for the whole file."""

    key: str
    text: str


class EditionError(ValueError):
    """An edition that cannot be read or played, with one line for each of its `problems`."""

    def __init__(self, problems: str | Iterable[Problem], source: str = "") -> None:
        self.problems = [Problem("", problems)] if isinstance(problems, str) else list(problems)
        self.source = source
        super().__init__(self.problems, source)

    def __str__(self) -> str:
        return "\n".join(
            ": ".join(printable(part) for part in (self.source, *problem) if part)
            for problem in self.problems
        )


class RecordError(ValueError):
    """A record that cannot be read or replayed. `cause` is for putting that in other words."""

    def __init__(self, text: str = "", cause: RecordFault = "damaged") -> None:
        super().__init__(text)
        self.cause = cause


def printable(text: str) -> str:
    """The text with control characters spelt out, so that it cannot steer a terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def quoted(value: Any) -> str:
    """A user's value, short and safe enough to show in an error."""
    text = printable(str(value)[:61])
    text = text if len(text) <= 60 else text[:60] + "…"
    return f'"{text}"' if isinstance(value, str) else text


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that names what was probably meant, or else the choices."""
    choices = list(known)
    if close := get_close_matches(word[:100].lower(), choices, n=1):
        return f'Did you mean "{close[0]}"?'
    return f"Choose from: {', '.join(choices[:12])}{', …' if len(choices) > 12 else '.'}"
