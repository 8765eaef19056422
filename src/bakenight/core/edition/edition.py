"""Cards and house rules are data: an edition."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

from msgspec import Struct, structs

from bakenight.core.edition.album import Album, own_pictures
from bakenight.core.edition.fields import Fields, plain_key
from bakenight.core.errors import EditionError, Problem, quoted, suggestion
from bakenight.core.move import slug

# A file without a `format` key is in format 1.
FORMAT = 1


def game_id(text: str) -> str:
    """A game's id as people type it: `Pie Splat!` is `pie-splat`."""
    return slug(text.replace("!", ""))


class Edition(Struct, frozen=True, kw_only=True):
    """A whole, checked edition. Each game adds its own fields."""

    game: ClassVar[str]
    name: str
    # Its own pictures. Neither a record nor equality depends on them.
    album: Album = Album({})

    def to_dict(self) -> dict[str, Any]:
        """The edition in the shape of its TOML file, less its album. A record holds this."""
        raise NotImplementedError

    def spelt_out(self) -> dict[str, Any]:
        """The same at its longest, with all that `to_dict` leaves to the standard edition."""
        raise NotImplementedError

    def to_toml(self) -> str:
        import tomli_w

        return tomli_w.dumps({"format": FORMAT, **self.album.added_to(self.to_dict())})

    def with_album(self, album: Album) -> Self:
        """A copy that carries those of the album's pictures that its cards name."""
        if not album.pictures:
            return self
        named = {name for _, name in own_pictures(self.spelt_out())}
        return structs.replace(self, album=album.only(named))

    def lacking_pictures(self) -> dict[str, str]:
        """By dotted key, each own picture that a card names and the edition does not carry."""
        named = own_pictures(self.spelt_out())
        return {key: name for key, name in named if name not in self.album.pictures}

    def picture_cautions(self) -> list[Problem]:
        advice = "Choose it again in the Lab, or put the file beside the edition and pack it."
        return [
            Problem(key, f"{quoted(name)} is not in this edition, so art stands in. {advice}")
            for key, name in self.lacking_pictures().items()
        ]

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """A copy with some dotted keys set, such as `{"cards.snatch": 0}`."""
        data = self.spelt_out()
        for dotted, value in changes.items():
            *parents, last = str(dotted).split(".")
            table, path = data, ""
            for parent in parents:
                key = self.standard_key(path, parent)
                if not isinstance(table.get(key), dict):
                    tables = [name for name, entry in table.items() if isinstance(entry, dict)]
                    advice = suggestion(key, tables) if tables else ""
                    text = f"there is no table called {quoted(parent)}. {advice}".strip()
                    raise EditionError([Problem(dotted, text)])
                table, path = table[key], f"{path}.{key}".lstrip(".")
            table[self.standard_key(path, last)] = value
        return self.checked(data, self)

    @classmethod
    def checked(cls, data: Mapping[str, Any], standard: Self | None, source: str = "") -> Self:
        """Reads `data` over `standard`, or raises every problem found at once."""
        fields = Fields(data)
        version = fields.number("format", 1, 1_000_000, FORMAT)
        if version > FORMAT:
            text = f"{version} is newer than this Bake Night reads ({FORMAT}). Upgrade to open it."
            raise EditionError([Problem("format", text)], source)
        fields.choice("game", [cls.game], None, game_id)
        edition = cls._read(fields, standard)
        album = Album.read(fields) if "pictures" in fields else (standard or edition).album
        fields.finish()
        if problems := fields.problems or edition._faults():
            raise EditionError(problems, source)
        return edition.with_album(album)

    # What a game supplies.

    @classmethod
    def _read(cls, fields: Fields, usual: Self | None) -> Self:
        raise NotImplementedError

    def standard_key(self, table: str, key: str) -> str:
        """How `spelt_out` spells a key of that table."""
        return plain_key(key)

    def _faults(self) -> list[Problem]:
        """What makes it unplayable, though each value alone is fine."""
        raise NotImplementedError

    def shortage(self, players: int) -> Problem | None:
        """Why that many players cannot be dealt in, if they cannot."""
        raise NotImplementedError

    def cautions(self) -> list[Problem]:
        """What is playable but probably not meant."""
        return []

    def summary(self) -> str:
        raise NotImplementedError
