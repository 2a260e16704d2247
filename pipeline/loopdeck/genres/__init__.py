"""The games. Each folder here holds all that is particular to one, and is found by being here.

A designer's own game is a file elsewhere, which imports `Game` and nothing else: see own.py.
"""

import re
from importlib import import_module
from pkgutil import iter_modules

from loopdeck.errors import InputError, quoted, suggestion
from loopdeck.genres.genre import Genre
from loopdeck.genres.own import VARIABLE, Game, own_genres
from loopdeck.model import Puzzle

_BUILT_IN = [import_module(f".{each.name}", __name__).GENRE for each in iter_modules(__path__) if each.ispkg]
GENRES: dict[str, Genre] = {genre.name: genre for genre in (*_BUILT_IN, *own_genres(_BUILT_IN))}


def genre_of(puzzle: Puzzle) -> Genre:
    return GENRES[puzzle.rules.name]


def find_genre(text: str) -> Genre | None:
    """The genre meant by 'round-trip', 'Round Trip', 'roundtrip', 'round_trip' or 'RT'."""
    letters = re.sub(r"[\W_]", "", text.lower())
    return next((genre for genre in GENRES.values() if letters in genre.aliases), None)


def genre_named(text: object) -> Genre:
    if isinstance(text, str) and (genre := find_genre(text)):
        return genre
    advice = suggestion(text if isinstance(text, str) else "", GENRES)
    raise InputError(f"unknown genre {quoted(text)}; {advice} (a game of your own needs {VARIABLE})")
