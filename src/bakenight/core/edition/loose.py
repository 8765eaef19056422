"""Mends TOML as a word processor, a web page or a beginner leaves it. No value is altered."""

import json
import re

_DOUBLE, _SINGLE = '"“”„', "'‘’"
# A closing quote is followed by one of these, which tells it from a quote within the text.
_CLOSED = r"(?=(?:[^\S\n]|\u200b)*+(?:[=,.\]}#\x1a]|$))"
_TEXT = re.compile(
    "|".join(
        [
            r"(?P<comment>#.*)",
            r'(?<!\\)"""(?:[^\\]|\\[\s\S])*?"{3,5}',
            r"'''[\s\S]*?'{3,5}",
            rf'(?<!\\)"(?:[^"\\\n]|\\.)*+"{_CLOSED}',
            rf"'[^'\n]*+'{_CLOSED}",
            rf"[{_DOUBLE}](?P<double>.{{0,200}}?)[{_DOUBLE}]{_CLOSED}",
            rf"[{_SINGLE}](?P<single>.{{0,200}}?)[{_SINGLE}]{_CLOSED}",
        ]
    ),
    re.MULTILINE,
)
_PLACE = '"\0"'
_ODD_SPACES = str.maketrans({"\u00a0": " ", "\u3000": " ", "\u200b": ""})
_UNQUOTED_KEY = re.compile(r"""^([ \t]*)([^\s"'#=\[.][^"'#=.\n]{0,99}?)[ \t]*=""", re.MULTILINE)
_CODE_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_CAPITAL_FLAG = re.compile(r"(=[ \t]*)(true|false)\b", re.IGNORECASE)


def mended(text: str) -> str:
    """Strings are set aside while all that lies between them is mended."""
    strings: list[str] = []

    def set_aside(match: re.Match[str]) -> str:
        if match["comment"]:
            return ""
        strings.append(_straight(match))
        return _PLACE

    frame = _TEXT.sub(set_aside, text.rstrip("\x1a\0\n")).translate(_ODD_SPACES)
    frame = _UNQUOTED_KEY.sub(r'\1"\2" =', _CODE_FENCE.sub("", frame))
    frame = _CAPITAL_FLAG.sub(lambda match: match[1] + match[2].lower(), frame)
    aside = iter(strings)
    return re.sub(_PLACE, lambda _: next(aside, _PLACE), frame)


def _straight(string: re.Match[str]) -> str:
    if string["double"] is not None:
        return '"' + re.sub(r'(\\.)|"', lambda part: part[1] or r"\"", string["double"]) + '"'
    if string["single"] is not None:
        return json.dumps(string["single"], ensure_ascii=False)
    return string[0]
