"""Reads text files as people's editors really save them."""

from pathlib import Path
from typing import NamedTuple

# Left to choose among all encodings, the library garbles short French and Spanish files.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# At its default it takes a short file that is rich in × and ÷ for noise.
_NOISE = 0.9
_GUESSED = (
    "The file is not Unicode, so it was read as Windows-1252. "
    "If names look wrong, save it as UTF-8."
)


class EncodingError(ValueError):
    """Bytes that are no text in an encoding that is read."""


class Decoded(NamedTuple):
    text: str
    # What the reader should be told about it.
    notes: list[str]


def decoded(data: bytes) -> Decoded:
    """UTF-8, UTF-16, UTF-32 or Windows-1252. What reads well as UTF-8 is taken for it."""
    from charset_normalizer import from_bytes

    readings = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=_NOISE, preemptive_behaviour=False
    )
    best = max(readings, key=lambda reading: reading.encoding == "utf_8", default=None)
    if best is None:
        raise EncodingError("the file is not text in a known encoding. Save it as UTF-8.")
    return Decoded(plain_lines(str(best)), [_GUESSED] if best.encoding == "cp1252" else [])


def decode(data: bytes) -> str:
    return decoded(data).text


def plain_lines(text: str) -> str:
    """With one kind of line end, and no byte order mark."""
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_file(path: Path, limit: int, too_large: str = "") -> bytes:
    """A file's bytes. A ValueError says why not, in words that follow the file's name."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise ValueError("there is no such file.") from None
    except OSError as error:
        reason = "it is a folder" if path.is_dir() else error.strerror
        raise ValueError(f"the file cannot be read: {reason}.") from None
    if len(data) > limit:
        raise ValueError(too_large or f"the file is over the limit of {limit:,} bytes.")
    return data
