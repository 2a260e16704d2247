"""The games. A genre's sampler and techniques load on first use, so that `solve` starts quickly."""

import re

from loopdeck.errors import InputError, quoted, suggestion
from loopdeck.genres.borderless_walk import BorderlessWalk
from loopdeck.genres.round_trip import RoundTrip
from loopdeck.model import Genre

BORDERLESS_WALK, ROUND_TRIP = BorderlessWalk(), RoundTrip()
GENRES: dict[str, Genre] = {genre.name: genre for genre in (BORDERLESS_WALK, ROUND_TRIP)}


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
