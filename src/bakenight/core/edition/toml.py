"""Turns an edition file, or a value from the command line, into data."""

import re
import tomllib
from pathlib import Path
from typing import Any

from bakenight.core.edition.text import decode, read_file
from bakenight.core.errors import EditionError, quoted
from bakenight.core.limits import MAX_EDITION_BYTES

_WORD_PROCESSOR = str.maketrans(
    {"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "\u00a0": " ", "\u3000": " ", "\u200b": ""}
)
_UNQUOTED_KEY = re.compile(r"""^([ \t]*)([^\s"'#=\[.][^"'#=.\n]{0,99}?)[ \t]*=""", re.MULTILINE)
_CODE_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_CAPITAL_FLAG = re.compile(r"(=[ \t]*)(true|false)\b", re.IGNORECASE)


def read_toml(path: Path) -> dict[str, Any]:
    try:
        data = read_file(path, MAX_EDITION_BYTES)
    except ValueError as error:
        raise EditionError(str(error), str(path)) from None
    return parse_toml(data, str(path))


def parse_toml(data: bytes | str, source: str = "") -> dict[str, Any]:
    """Strict TOML is read as it is. Other text is first mended where its meaning is plain."""
    if len(data) > MAX_EDITION_BYTES:
        raise EditionError(f"the file is over the limit of {MAX_EDITION_BYTES:,} bytes.", source)
    text = decode(data if isinstance(data, bytes) else data.encode("utf-8", "replace"))
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(_mended(text))
    except RecursionError:
        problem = "the file is nested too deeply to be an edition."
    except ValueError as error:
        problem = _explained(error, text)
    # Raised out here so that it holds no deep traceback: Dask pickles errors with their context.
    raise EditionError(problem, source)


def parse_change(text: str) -> tuple[str, Any]:
    """`cards.snatch=0` as a key and a value. Text needs no quotes, nor a list its brackets."""
    key, equals, value = text.partition("=")
    if not equals or not key.strip():
        raise EditionError(f"{quoted(text)} should be KEY=VALUE, such as rules.hand_size=4.")
    for written in (value, f"[{value}]"):
        try:
            return key.strip(), tomllib.loads(f"value = {written}")["value"]
        except (ValueError, RecursionError):
            continue
    return key.strip(), value.strip()


def _mended(text: str) -> str:
    text = text.translate(_WORD_PROCESSOR).rstrip("\x1a\0\n")
    text = _UNQUOTED_KEY.sub(r'\1"\2" =', _CODE_FENCE.sub("", text))
    return _CAPITAL_FLAG.sub(lambda match: match[1] + match[2].lower(), text)


def _explained(error: ValueError, text: str) -> str:
    problem = str(error).replace("Cannot overwrite a value", "A key is given twice")
    line = re.search(r"at line (\d+)", problem)
    shown = f": {quoted(text.split(chr(10))[int(line[1]) - 1].strip())}" if line else "."
    return f"this is not valid TOML. {problem}{shown}"
