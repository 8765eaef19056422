"""`bakenight replay`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from bakenight.core.errors import RecordError, printable
from bakenight.core.messages import Message
from bakenight.games import loading


def replay(
    record: Annotated[Path, Argument(help="A game's record, as the table or `play` saves it.")],
) -> None:
    """Tell the story of a recorded game, and its scores.

    Example: bakenight replay game.json
    """
    saved = loading.read_record(record)
    try:
        state = loading.replay(saved)
    except RecordError as error:
        raise RecordError(f"{record}: {error}") from None
    seats = range(saved.players)
    names = saved.names or [str(Message("core.seat", {"number": seat})) for seat in seats]
    title = Message(f"game.{state.game.id}")
    lines = [f"{title} ({state.game.edition_title}), {saved.players} players"]
    numbered = 0
    for event in state.view(None).events:
        if message := event.sentence((saved.says or {}).get(str(event.move))):
            number = f"{event.move}." if event.move > numbered else ""
            lines.append(f"{number:>6} {message.text(names=names)}")
            numbered = event.move
    if state.is_over:
        lines.append("Final scores:")
        for seat, score in enumerate(state.scores()):
            lines.append(f"{score:>6} {names[seat]}{' (winner)' * (seat in state.winners())}")
    else:
        lines.append(f"The game is unfinished after {state.move_count} moves.")
    print("\n".join(map(printable, lines)))
