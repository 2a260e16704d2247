"""Rows of cells with no heading. They cannot say which game they are, so the user must."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import takewhile
from typing import NamedTuple

from loopdeck.errors import InputError
from loopdeck.formats import squares
from loopdeck.formats.tidy import RULE, plain
from loopdeck.genres import GENRES, Genre, genre_named
from loopdeck.model import InSquares

_GENRE = ContextVar[Genre | None]("genre", default=None)
_SIZE = re.compile(r"([1-9][0-9]?)(?:\s*[x×,]\s*|\s+)([1-9][0-9]?)", re.I)


class Rows(NamedTuple):
    genre: Genre
    size: str
    #: Their line numbers.
    lines: range


@contextmanager
def rows_are(name: str | None) -> Iterator[None]:
    """Within this, rows with no heading are read as boards of the named game."""
    genre = None if name is None else genre_named(name)
    outer = _GENRE.set(genre)
    try:
        yield
    finally:
        _GENRE.reset(outer)


def rows_at(raw: list[str], number: int) -> Rows | None:
    """The rows that begin on this line, or below it if it is a size such as '17 17'. They are of the named
    game if they can be, and else of the one that they fit best."""
    fits: dict[Rows, tuple[bool, int]] = {}
    for genre in GENRES.values():
        if (kind := genre.rules.square_kind) and (rows := _rows_of(genre, kind, raw, number)):
            fits[rows] = genre is _GENRE.get(), sum(squares.is_row(kind, raw[n - 1]) for n in rows.lines)
    return max(fits, key=fits.__getitem__, default=None)


def _rows_of(genre: Genre, kind: InSquares, raw: list[str], number: int) -> Rows | None:
    if sides := _SIZE.fullmatch(plain(raw[number - 1])):
        lines = _run(kind, raw, number + 1)
        if size := _sized(kind, [raw[n - 1] for n in lines], int(sides[1]), int(sides[2])):
            return Rows(genre, size, lines)
    lines = _run(kind, raw, number)
    size = squares.size_of(kind, [raw[n - 1] for n in lines], expected=genre is _GENRE.get())
    return Rows(genre, size, lines) if size else None


def _run(kind: InSquares, raw: list[str], first: int) -> range:
    def is_row(number: int) -> bool:
        line = raw[number - 1]
        is_rule = number == first and RULE.fullmatch(line.strip()) and line.strip()[0] != "-"
        return bool(line.strip(" ")) and not is_rule and squares.is_like_row(kind, line)

    return range(first, first + sum(1 for _ in takewhile(is_row, range(first, len(raw) + 1))))


def _sized(kind: InSquares, rows: list[str], first: int, second: int) -> str:
    """People give the rows or the columns first, so the rows themselves tell which."""
    width = squares.width_of(kind, rows[0]) if rows else 0
    if width in (first, second) and width > 2:
        return f"{width}x{first + second - width}"
    return f"{first}x{first}" if first == second > 2 and width == first * first else ""


def refusal(rows: Rows) -> InputError | None:
    """Why they cannot be read, unless the user has named their game."""
    if rows.genre is _GENRE.get():
        return None
    heading = f"'{rows.genre.name} {rows.size}'"
    if chosen := _GENRE.get():
        return InputError(
            f"line {rows.lines[0]}: these rows are not of {chosen.title}, which --genre names; "
            f"give them a heading, such as {heading}"
        )
    return InputError(
        f"line {rows.lines[0]}: these rows need a heading above them, such as {heading}, "
        "or else --genre to name their game"
    )
