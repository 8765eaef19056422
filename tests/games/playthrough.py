"""Writes the golden playthroughs: `python -m tests.games.playthrough`.

A released record must replay the same for ever, so only a new rules version adds files here.
"""

import json
from pathlib import Path

import bakenight

FOLDER = Path(__file__).parent / "playthroughs"


def transcript(record):
    """Every deal, move and draw of a record, with the legal moves at each decision."""
    state = bakenight.replay(record, moves=0)
    lines, told = [], 0
    for move in (*json.loads(record)["moves"], None):
        seen = [state.view(seat).events_from(told) for seat in range(state.game.players)]
        for event in seen[0]:
            own = seen[event.params.get("seat", 0)][event.n - told]
            lines.append(" ".join(["  ", own.kind, *(f"{k}={v}" for k, v in own.params.items())]))
        told += len(seen[0])
        if move:
            lines.append(f"{move}   <- {', '.join(sorted(state.legal_moves()))}")
            state.play(move)
    return "\n".join([*lines, f"scores {state.scores()}, winners {state.winners()}", ""])


if __name__ == "__main__":
    for path in FOLDER.glob("*.json"):
        text = transcript(path.read_text(encoding="utf-8"))
        path.with_suffix(".txt").write_text(text, encoding="utf-8", newline="\n")
