"""The games. Each folder here holds all that is particular to one, and is found by being here."""

import re
from pkgutil import iter_modules

from loopdeck.errors import InputError, quoted, suggestion
from loopdeck.genres.genre import Genre, genre_in
from loopdeck.model import Puzzle

__all__ = ["GENRES", "Genre", "find_genre", "genre_named", "genre_of"]

_FOUND = [genre_in(module.name) for module in iter_modules(__path__) if module.ispkg]
GENRES = {genre.name: genre for genre in _FOUND}


def genre_of(puzzle: Puzzle) -> Genre:
    return GENRES[puzzle.rules.name]


def find_genre(text: str) -> Genre | None:
    """The genre meant by 'round-trip', 'Round Trip', 'roundtrip', 'round_trip' or 'RT'."""
    letters = re.sub(r"[\W_]", "", text.lower())
    for genre in GENRES.values():
        if letters in (genre.name.replace("-", ""), genre.prefix.lower()):
            return genre
    return None


def genre_named(text: object) -> Genre:
    if isinstance(text, str) and (genre := find_genre(text)):
        return genre
    raise InputError(
        f"unknown genre {quoted(text)}; {suggestion(text if isinstance(text, str) else '', GENRES)}"
    )
