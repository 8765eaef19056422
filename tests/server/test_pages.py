"""The page's code is served trimmed by a pattern, which knows nothing of strings."""

from pathlib import Path

import pytest
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Whitespace

import bakenight
from bakenight.server.http.pages import trimmed

WEB = Path(bakenight.__file__).parent / "web"


def meaning(code, kind):
    """Its tokens, less the comments and the spaces between them."""
    tokens = get_lexer_by_name(kind).get_tokens(code.decode())
    return [text for token, text in tokens if text and token not in Comment and token != Whitespace]


@pytest.mark.parametrize("kind", ["js", "css"])
def test_trimming_changes_no_files_meaning_or_line_numbers(http, kind):
    files = sorted(WEB.rglob(f"*.{kind}"))
    assert files
    for file in files:
        name, written = file.relative_to(WEB).as_posix(), file.read_bytes()
        served = http.get(f"/static/{name}").content
        assert meaning(served, kind) == meaning(written, kind), name
        assert served.count(b"\n") == written.count(b"\n"), name


@pytest.mark.parametrize(
    "code", [b"say(`a\n  b`);", b"say(`a\n// b\n`);", b'say("/** @type {A} */");']
)
def test_a_string_that_trimming_would_spoil_is_noticed(code):
    assert meaning(trimmed(code, ".js"), "js") != meaning(code, "js")
