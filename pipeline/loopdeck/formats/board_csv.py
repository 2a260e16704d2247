"""The board CSV: a row for each board, with values as in board text."""

from collections.abc import Iterator
from functools import partial

from loopdeck.deck import Deck, Entry, checked_id
from loopdeck.errors import InputError, at, closest, quoted, warn
from loopdeck.formats import table
from loopdeck.formats.fields import looks_like_clues, read_field, whole_number, write_fields
from loopdeck.formats.tidy import Found, caught, plain
from loopdeck.genres import GENRES, Genre, find_genre, genre_named

REQUIRED = ("genre", "width", "height")
_CLUES = tuple({key: None for genre in GENRES.values() for key in genre.rules.keys})
_TOTALS = {name for genre in GENRES.values() for name in genre.rules.totals}
#: Scripts rely on this header for any game that needs no other column.
_USUAL_HEADER = ("top", "bottom", "left", "right", "blocked", "fixed", "h", "v")
COLUMNS = ("id", *REQUIRED, *_CLUES)
_CLUE_WORDS = ("clue", "clues", "side", "numbers", "cells", "links", "total")
_SYNONYMS = {
    **dict.fromkeys(("puzzle id", "board id"), "id"),
    **dict.fromkeys(("columns", "cols"), "width"),
    "rows": "height",
    **{f"{name} {word}": name for name in _CLUES for word in _CLUE_WORDS},
    **{f"{word} {name}": name for name in _CLUES for word in _CLUE_WORDS},
}


def _columns(genre: Genre) -> tuple[str, ...]:
    return _USUAL_HEADER if genre.rules.keys.keys() <= {*_USUAL_HEADER} else tuple(genre.rules.keys)


def find_header(text: str) -> table.Header | None:
    return table.find_header(text, REQUIRED, _SYNONYMS)


def read(text: str, header: table.Header) -> Iterator[Found]:
    unread = [name for name in dict.fromkeys(header.names) if name not in COLUMNS]
    bare: dict[int, tuple[str, ...]] = {}
    for number, row in table.rows(text, header, COLUMNS):
        if isinstance(row, InputError):
            yield row
            continue
        if not any(row.get(key) for key in ("genre", *_CLUES)) and not any(
            map(looks_like_clues, row.values())
        ):
            continue  # a total, or a note
        genre = find_genre(plain(row.get("genre", "")))
        columns = _columns(genre) if genre else ()
        for name in [name for name in unread if genre and looks_like_clues(row.get(name, ""))]:
            _name_unread(name, row[name], header, columns)
            unread.remove(name)
        label = f" ({quoted(row['id'])})" if row.get("id") else ""
        yield (found := caught(partial(_entry, row), f"line {number}{label}"))
        if isinstance(found, Entry) and not found.puzzle.clues:
            bare[number] = columns
    if bare:
        first, more = min(bare), f" (and {len(bare) - 1:,} more)" if len(bare) > 1 else ""
        where = ", ".join(bare[first])
        warn(f"line {first}{more}: the board has no clue at all; clues go in the columns {where}")


def _name_unread(name: str, cell: str, header: table.Header, columns: tuple[str, ...]) -> None:
    """An unknown column that seems to hold clues is not harmless, unless every kind has its own."""
    absent = [key for key in columns if key not in header.names and key not in _TOTALS]
    if close := closest(name, absent, 0.75):
        raise InputError(f"line {header.line}: unknown column {quoted(name)}; did you mean {close!r}?")
    if absent:
        seems = f"{quoted(cell)} looks like clues"
        warn(f"line {header.line}: the column {quoted(name)} is not read, though {seems}")


def _entry(row: dict[str, str]) -> Entry:
    genre = genre_named(plain(row.get("genre", "")))
    grid = genre.rules.grid(*(whole_number(plain(row.get(key, ""))) for key in ("width", "height")))
    values = {}
    for key in _CLUES:
        text = row.get(key, "")
        if key in genre.rules.keys:
            with at(key):
                values[key] = read_field(genre.rules.keys[key], grid, text)
        elif plain(text).lower().strip("-. ") in ("", "n/a", "na", "none", "null"):
            continue
        elif key in _columns(genre) or looks_like_clues(text):  # else a user's column that shares a name
            raise InputError(f"{key} is {quoted(text)}, but {genre.title} has no such clue")
    return Entry(checked_id(row["id"]) if row.get("id") else "", genre.rules.read(grid, values))


def write(deck: Deck) -> str:
    columns = _columns(deck.genre)

    def row(entry: Entry) -> list[object]:
        texts, view = write_fields(entry.puzzle), entry.puzzle.view
        return [entry.id, deck.genre.name, view.width, view.height, *(texts.get(key, "") for key in columns)]

    return table.write([("id", *REQUIRED, *columns), *map(row, deck.entries)])
