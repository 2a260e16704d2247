"""The board CSV: a row for each board, with values as in board text."""

from collections.abc import Iterator
from functools import partial

from loopdeck.deck import Deck, Entry, checked_id
from loopdeck.errors import InputError, at, quoted
from loopdeck.formats import table
from loopdeck.formats.fields import read_field, whole_number, write_field
from loopdeck.formats.tidy import Found, caught, plain
from loopdeck.genres import GENRES, genre_named

REQUIRED = ("genre", "width", "height")
_FORMS = {name: kind.form for genre in GENRES.values() for name, kind in genre.rules.kinds.items()}
_CLUES = sorted(_FORMS, key=_FORMS.__getitem__)
COLUMNS = ("id", *REQUIRED, *_CLUES)


def read(text: str, header: table.Header) -> Iterator[Found]:
    for number, row in table.rows(text, header, COLUMNS):
        if isinstance(row, InputError):
            yield row
        else:
            name = f" ({quoted(row['id'])})" if row.get("id") else ""
            yield caught(partial(_entry, row), f"line {number}{name}")


def _entry(row: dict[str, str]) -> Entry:
    genre = genre_named(plain(row.get("genre", "")))
    grid = genre.rules.grid(*(whole_number(plain(row.get(key, ""))) for key in ("width", "height")))
    values = {}
    for key in _CLUES:
        text = row.get(key, "")
        if key in genre.rules.kinds:
            with at(key):
                values[key] = read_field(genre.rules.kinds[key], grid, text)
        elif plain(text).lower().strip("-. ") not in ("", "n/a", "na", "none", "null"):
            raise InputError(f"{key} is {quoted(text)}, but {genre.title} has no such clue")
    return Entry(checked_id(row["id"]) if row.get("id") else "", genre.rules.read(grid, values))


def write(deck: Deck) -> str:
    def row(entry: Entry) -> list[object]:
        fields, grid = entry.puzzle.fields(), entry.puzzle.grid
        return [
            entry.id,
            deck.genre.name,
            grid.width,
            grid.height,
            *(write_field(fields.get(key, "")) for key in _CLUES),
        ]

    return table.write([COLUMNS, *map(row, deck.entries)])
