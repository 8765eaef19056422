"""Reads text files as people's editors really save them."""

import codecs
from pathlib import Path

# UTF-32's marks begin with UTF-16's, so they come first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if data[1:2] == b"\0":
        return "utf-16-le"
    if data[:1] == b"\0":
        return "utf-16-be"
    try:
        # Not final: a file cut off inside a character is still UTF-8.
        codecs.getincrementaldecoder("utf-8")().decode(data, final=False)
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, as text with plain line ends and no mark."""
    text = data.decode(_encoding(data), errors="replace").lstrip("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_file(path: Path, limit: int) -> bytes:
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
        raise ValueError(f"the file is over the limit of {limit:,} bytes.")
    return data
