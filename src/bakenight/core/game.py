"""A game at a table size, in one edition. Each game's folder holds a subclass."""

import inspect
import os
import secrets
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

import msgspec

from bakenight.core.chance import Rng
from bakenight.core.codes import RawEvent
from bakenight.core.edition import Edition
from bakenight.core.errors import EditionError, IllegalMove, quoted, suggestion
from bakenight.core.fields import Fields
from bakenight.core.limits import MAX_NOTATION_LENGTH, MAX_SEED_LENGTH
from bakenight.core.messages import Message
from bakenight.core.move import Move, tidy
from bakenight.core.origin import Origin
from bakenight.core.position import Position
from bakenight.core.state import State
from bakenight.core.strategy import Sampler, Strategy
from bakenight.core.toml import read_toml
from bakenight.core.view import View

if TYPE_CHECKING:
    from bakenight.core.drawing import Drawing
    from bakenight.core.encoding import Encoding
    from bakenight.core.metrics import Metrics
    from bakenight.core.spreadsheet import Spreadsheet

EditionSource = Edition | Mapping[str, Any] | str | os.PathLike[str] | None


class Game(ABC):
    """Holds no secrets and never changes, so states and views share it."""

    id: ClassVar[str]
    rules_version: ClassVar[int]
    min_players: ClassVar[int]
    max_players: ClassVar[int]
    # What a lobby offers: named sets of changes, and the keys of single rules.
    _presets: ClassVar[Mapping[str, Mapping[str, Any]]]
    _house_rules: ClassVar[tuple[str, ...]]
    # How many ingredients the catalogue suggests for announcing.
    _words: ClassVar[int] = 0
    # Ways for `medium` to play, beyond its own.
    _styles: ClassVar[tuple[str, ...]]
    # How many play-outs `hard` runs for a move.
    _simulations: ClassVar[int]
    _edition_type: ClassVar[type[Edition]]
    _secret_events: ClassVar[frozenset[int]]

    def __init__(self, players: int, edition: Edition, notation: Mapping[int, str]) -> None:
        self.players = players
        self.edition = edition
        # A code that names no move holds an empty one.
        self._by_code = [Move(notation.get(code, "")) for code in range(max(notation) + 1)]
        self._codes: dict[str, int] = {self._by_code[code]: code for code in notation}

    @classmethod
    def _of(cls, players: int, edition: EditionSource = None) -> Self:
        """The game for that table. Equal games are usually one object, whose tables are shared."""
        if type(players) is not int or not cls.min_players <= players <= cls.max_players:
            raise ValueError(
                f"{Message(f'game.{cls.id}')} is for {cls.min_players} to {cls.max_players} "
                f"players, not {quoted(players)}."
            )
        game: Self = _shared(cls, players, cls._resolve(edition))
        return game

    @classmethod
    def shipped(cls) -> list[str]:
        """The names of the editions that come with the game, `standard` first."""
        names = [path.stem for path in cls._folder().glob("*.toml")]
        return sorted(names, key=lambda name: (name != "standard", name))

    @classmethod
    def _shipped_edition(cls, name: str) -> Edition:
        """A shipped edition by name. It never reads another file, so web input may reach it."""
        return _shipped(cls, tidy(name[:100]))

    @classmethod
    def _edition_from(cls, data: Mapping[str, Any], source: str = "") -> Edition:
        """An edition from the contents of its file."""
        return cls._edition_type._checked(data, cls._shipped_edition("standard"), source)

    @classmethod
    def _apply_preset(cls, edition: Edition, name: str) -> Edition:
        if name not in cls._presets:
            raise EditionError(
                f"No preset is called {quoted(name)}. {suggestion(name, cls._presets)}"
            )
        return edition.changed(cls._preset_changes(edition, name))

    @property
    def moves(self) -> list[Move]:
        """Every distinct move of this edition and table size, in a fixed order."""
        return [self._by_code[code] for code in self._codes.values()]

    @property
    def _edition_title(self) -> str:
        """The edition's name, unless that would pass it off as a shipped one."""
        name = self.edition.name
        shipped = map(self._shipped_edition, self.shipped())
        is_changed = any(other.name == name and other != self.edition for other in shipped)
        return f"{name}, changed" if is_changed else name

    def new(
        self, seed: int | str | None = None, first: int = 0, setup: Mapping[str, Any] | None = None
    ) -> State:
        """Deals a game. `setup` arranges the position; what it leaves out is dealt at random."""
        arranged = None if setup is None else msgspec.json.decode(msgspec.json.encode(setup))
        return self._begin(Origin(_seed_text(seed), first, arranged))

    def new_paused(self, first: int = 0) -> State:
        """A game that stops at every draw, for the caller to settle with `State.draw`."""
        return self._begin(Origin(None, first))

    def sample(self, view: View, seed: int | str | None = None) -> State:
        """A full state that `view` cannot tell from the real one."""
        if view.game != self:
            raise ValueError("That view is of another game, edition or number of players.")
        if view.to_move is None and not view.is_over:
            raise ValueError("A view cannot be sampled while a draw is waiting.")
        return self._begin(Origin(_seed_text(seed), sampled_from=view))

    def parse(self, text: str) -> Move:
        """Notation, however loosely typed, as a move. It may still be illegal to play."""
        if not isinstance(text, str) or len(text) > MAX_NOTATION_LENGTH:
            raise IllegalMove(Message("core.not_a_move", {"text": quoted(text)}))
        notation = text if text in self._codes else self._standard_notation(tidy(text))
        if notation not in self._codes:
            raise IllegalMove(self._unknown(notation, quoted(text)))
        return self._by_code[self._codes[notation]]

    def _takes_word(self, move: str) -> bool:
        """Whether a player announces an ingredient with this move."""
        return False

    def _sum_for(self, view: View, move: str) -> dict[str, Any] | None:
        """The arithmetic that a move does, if any: its `op`, `before`, `value` and `result`."""
        return None

    @abstractmethod
    def options(self, view: View) -> list[dict[str, Any]]:
        """All that the seat to move might try, each with its preview or its refusal."""

    @abstractmethod
    def rules_text(self) -> list[Message]:
        """The rules of this edition, a paragraph to a message."""

    @abstractmethod
    def differences(self) -> list[Message]:
        """How this edition differs from the standard one."""

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Game)
            and (self.players, self.edition) == (other.players, other.edition)
        )

    def __hash__(self) -> int:
        return hash((self.players, self.edition))

    def __reduce__(self) -> tuple[object, ...]:
        return _shared, (type(self), self.players, self.edition)

    def __repr__(self) -> str:
        return f"<Game {self.id}, {self.players} players, {self.edition.name!r}>"

    def _begin(self, origin: Origin) -> State:
        if not (isinstance(origin.first, int) and 0 <= origin.first < self.players):
            raise ValueError(
                f"The first seat must be from 0 to {self.players - 1}, not {quoted(origin.first)}."
            )
        position = self._position(origin.first)
        rng = None if origin.seed is None else Rng(origin.seed)
        if view := origin.sampled_from:
            assert rng is not None
            self._sampler(view, reading=False).fill(position, rng)
            position.remember(view.seat, view._history, self._secret_events)
            return State(self, origin, position, rng, {})
        position.log = []
        script = {}
        if origin.setup is not None:
            fields = Fields(origin.setup, "setup")
            script = self._arrange(position, fields)
            fields.finish()
            if fields.problems:
                raise ValueError(str(EditionError(fields.problems)))
        state = State(self, origin, position, rng, script)
        state._deal()
        return state

    @classmethod
    def _folder(cls) -> Path:
        return Path(inspect.getfile(cls)).parent / "editions"

    @classmethod
    def _resolve(cls, edition: EditionSource) -> Edition:
        if isinstance(edition, Edition):
            if edition.game != cls.id:
                raise EditionError(f"That edition is for {edition.game}, not {cls.id}.")
            return edition
        if edition is None:
            return cls._shipped_edition("standard")
        if isinstance(edition, Mapping):
            return cls._edition_from(edition)
        path = Path(edition)
        if isinstance(edition, str):
            is_a_name = path.name == edition and not path.suffix and not os.path.isfile(path)  # noqa: PTH113
            if is_a_name or tidy(edition) in cls.shipped():
                return cls._shipped_edition(edition)
        return cls._edition_from(read_toml(path), str(path))

    @classmethod
    def _preset_changes(cls, edition: Edition, name: str) -> Mapping[str, Any]:
        """A preset's changes, fitted to an edition that need not be the standard one."""
        return cls._presets[name]

    # What a game supplies to the lab, imported only when the lab asks.

    @classmethod
    @abstractmethod
    def _metrics(cls) -> "Metrics": ...

    @classmethod
    @abstractmethod
    def _spreadsheet(cls) -> "Spreadsheet": ...

    # What a game supplies to the engine.

    @abstractmethod
    def _position(self, first: int) -> Position:
        """A position with nothing dealt yet."""

    @abstractmethod
    def _arrange(self, position: Any, setup: Fields) -> dict[int, list[int]]:
        """Lays out a set-up. Returns the later draws that it fixes, by deck."""

    @abstractmethod
    def _view(
        self,
        position: Any,
        seat: int | None,
        to_move: int | None,
        legal: tuple[int, ...],
        history: tuple[RawEvent, ...],
    ) -> View: ...

    @abstractmethod
    def _result(self, position: Any, seat: int) -> dict[str, Any]: ...

    @abstractmethod
    def _standard_notation(self, text: str) -> str:
        """Tidied text, respelt as the notation that it stands for."""

    @abstractmethod
    def _unknown(self, notation: str, shown: str) -> Message:
        """Why notation that names none of this game's moves is refused."""

    @abstractmethod
    def _reason(self, position: Any, move: int, refusal: int) -> Message: ...

    @abstractmethod
    def _move_text(self, view: Any, move: int) -> Message:
        """A legal move in a player's words."""

    @abstractmethod
    def _advice(self, view: Any, move: int, instead_of: int | None) -> Message | None:
        """Something true of the position that speaks for a legal move, perhaps against another."""

    @abstractmethod
    def _strategy(self, style: str) -> Strategy:
        """`easy`, `medium` or one of `styles`."""

    @abstractmethod
    def _sampler(self, view: Any, reading: bool) -> Sampler:
        """With `reading`, samples also lean on what the other seats' moves suggest."""

    # What a game supplies to the adapters and the terminal, imported only when they ask.

    @abstractmethod
    def _encoding(self) -> "Encoding": ...

    @abstractmethod
    def _drawing(self, names: Sequence[str] | None = None, lang: str = "en") -> "Drawing": ...


def _seed_text(seed: int | str | None) -> str:
    if seed is None:
        return secrets.token_hex(16)
    text = str(seed)
    if len(text) > MAX_SEED_LENGTH:
        raise ValueError(f"The seed is over the limit of {MAX_SEED_LENGTH} characters.")
    return text


@lru_cache(maxsize=64)
def _shared(cls: Any, players: int, edition: Edition) -> Any:
    if problem := edition._shortage(players):
        raise EditionError([problem])
    return cls(players, edition)


@cache
def _shipped(cls: Any, name: str) -> Edition:
    names = cls.shipped()
    if name not in names:
        raise EditionError(
            f"No shipped edition is called {quoted(name)}. {suggestion(name, names)}"
        )
    standard = None if name == "standard" else _shipped(cls, "standard")
    data = read_toml(cls._folder() / f"{name}.toml")
    edition: Edition = cls._edition_type._checked(data, standard, name)
    return edition
