"""Turns an edition file, or a value from the command line, into data."""

import re
import tomllib
from pathlib import Path
from typing import Any

from bakenight.core.edition.album import MAX_ALBUM_BYTES, PACKED
from bakenight.core.edition.fields import GROUPED
from bakenight.core.edition.loose import mended
from bakenight.core.edition.text import EncodingError, decode, plain_lines, read_file
from bakenight.core.errors import EditionError, quoted
from bakenight.core.limits import MAX_EDITION_BYTES

# Room for a full album in base64 and UTF-16.
_MAX_FILE_BYTES = MAX_EDITION_BYTES + 3 * MAX_ALBUM_BYTES
_TOO_LARGE = f"the file is over the limit of {MAX_EDITION_BYTES:,} bytes."


def read_toml(path: Path) -> dict[str, Any]:
    try:
        data = read_file(path, _MAX_FILE_BYTES, _TOO_LARGE)
    except ValueError as error:
        raise EditionError(str(error), str(path)) from None
    return parse_toml(data, str(path))


def parse_toml(data: bytes | str, source: str = "") -> dict[str, Any]:
    """Strict TOML is read as it is. Other text is first mended where its meaning is plain."""
    if len(data) > _MAX_FILE_BYTES:
        raise EditionError(_TOO_LARGE, source)
    try:
        text = decode(data) if isinstance(data, bytes) else plain_lines(data)
    except EncodingError as error:
        problem = _TOO_LARGE if len(data) > MAX_EDITION_BYTES else str(error)
        raise EditionError(problem, source) from None
    # Packed pictures have a limit of their own.
    bytes_a_letter = len(data) // max(len(text), 1)
    if len(data) - bytes_a_letter * sum(map(len, PACKED.findall(text))) > MAX_EDITION_BYTES:
        raise EditionError(_TOO_LARGE, source)
    try:
        try:
            return _loads(text)
        except tomllib.TOMLDecodeError:
            return _loads(mended(text))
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
            return key.strip(), _loads(f"value = {written}")["value"]
        except (ValueError, RecursionError):
            continue
    return key.strip(), value.strip()


def _loads(text: str) -> dict[str, Any]:
    # As text, 1.000 can be refused where a number is wanted. As a float it would pass for 1.
    return tomllib.loads(text, parse_float=lambda n: n if GROUPED.fullmatch(n) else float(n))


def _explained(error: ValueError, text: str) -> str:
    problem = str(error).replace("Cannot overwrite a value", "A key is given twice")
    line = re.search(r"at line (\d+)", problem)
    shown = f": {quoted(text.split(chr(10))[int(line[1]) - 1].strip())}" if line else "."
    return f"this is not valid TOML. {problem}{shown}"
