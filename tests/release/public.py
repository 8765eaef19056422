"""Bake Night as an outside program meets it: the command, a real server, the documented names."""

import contextlib
import hashlib
import json
import re
import subprocess
import sys
import time
from pathlib import Path

import httpx

import bakenight
from bakenight.envs import encoding

STORED = Path(__file__).parent / "143f35d"
COMMAND = [sys.executable, "-m", "bakenight"]
PATIENCE = 120
#: Or the stored tables would be deleted as too old.
FOR_EVER = ["--limit", "keep_days=1000000"]


def stored(name):
    return json.loads((STORED / name).read_text(encoding="utf-8"))


def run(*arguments, **options):
    """What a command prints. It must succeed."""
    options = {"capture_output": True, "encoding": "utf-8", "timeout": PATIENCE, **options}
    done = subprocess.run([*COMMAND, *map(str, arguments)], **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@contextlib.contextmanager
def serving(folder, *flags, **options):
    """A client of `bakenight serve`, which keeps its tables in `folder / "data"`."""
    log = folder / "serve.log"
    command = [*COMMAND, "serve", "--no-browser", "--port", "0", "--data", str(folder / "data")]
    with log.open("wb") as out:
        process = subprocess.Popen([*command, *FOR_EVER, *flags], stdout=out, stderr=out, **options)
    try:
        deadline = time.monotonic() + PATIENCE
        while not (url := re.search(rb"http://127\.0\.0\.1:\d+(?=\D)", log.read_bytes())):
            assert process.poll() is None and time.monotonic() < deadline, log.read_bytes()
            time.sleep(0.05)
        with httpx.Client(base_url=url[0].decode(), trust_env=False, timeout=PATIENCE) as client:
            yield client
    finally:
        process.terminate()
        process.wait(PATIENCE)


def ask(client, path, body=None, token=None):
    """A GET under /api/, or with a body a POST. It must succeed."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    method = "GET" if body is None else "POST"
    answer = client.request(method, f"/api/{path}", json=body, headers=headers)
    assert answer.is_success, f"{path}: {answer.text}"
    return answer.json()


def when_a_person_is_to_move(client, code, token):
    deadline = time.monotonic() + PATIENCE
    while True:
        doc = ask(client, f"tables/{code}", token=token)
        if doc["to_move"] is None or doc["players"][doc["to_move"]]["kind"] != "bot":
            return doc
        assert time.monotonic() < deadline
        time.sleep(0.01)


def lost(then, now, path=""):
    """A line for each value of `then` that `now` lacks or has changed. Fields may be added."""
    if isinstance(then, dict) and isinstance(now, dict):
        return [
            line
            for key, value in then.items()
            for line in (
                lost(value, now[key], f"{path}.{key}") if key in now else [f"{path}.{key} is gone"]
            )
        ]
    if isinstance(then, list) and isinstance(now, list | tuple) and len(then) == len(now):
        pairs = enumerate(zip(then, now, strict=True))
        return [line for at, (old, new) in pairs for line in lost(old, new, f"{path}[{at}]")]
    return [] if then == now else [f"{path} was {then!r:.200} and is {now!r:.200}"]


def ending(state):
    return {
        "is_over": state.is_over,
        "scores": state.scores(),
        "winners": state.winners(),
        "results": state.results(),
        "view": state.view(0).to_dict(recent=True),
    }


def seeded_game(game, edition, players, seed):
    """The deal, the layout, and a digest of every observation and mask in 150 moves."""
    game = bakenight.load(game, players, edition)
    state, layout, digest = game.new(seed=seed, first=1), encoding(game), hashlib.sha256()
    hands = [state.view(seat).hand for seat in range(players)]
    while not state.is_over and state.move_count < 150:
        view = state.view(state.to_move)
        digest.update(layout.observation(view).astype("<f4").tobytes())
        digest.update(layout.mask(view).tobytes())
        legal = sorted(view.legal_moves())
        state.play(legal[digest.digest()[0] % len(legal)])
    return {
        "hands": hands,
        "moves": " ".join(state.record().moves),
        "digest": digest.hexdigest(),
        "version": layout.version,
        "size": layout.size,
        "actions": [layout.move(action, 0) for action in range(layout.actions)],
        "parts": {
            name: [list(part.shape), part.high, part.span.start, part.span.stop]
            for name, part in layout.parts.items()
        },
    }
