"""Lines that no reader took. A title may be passed over, but never something that looks like a puzzle."""

import re

from loopdeck.errors import InputError, quoted, warn
from loopdeck.formats import squares
from loopdeck.formats.tidy import RULE, plain
from loopdeck.genres import GENRES

_OTHER_ID = re.compile(r"(?<![\w.:/-])(?:[0-9]+x[0-9]+|[0-9]+(?=[a-z]))[a-z0-9]*[:#][^\s/]{6,}")
_OTHER_LINK = re.compile(
    r"(?:https?://|www\.)[^\s?#]*[?#](?=\S*(?:problem|puzz|[0-9][/x][0-9]))\S{12,}", re.I
)
_LONG_WORD = re.compile(r"(?![0-9]{4}-)(?=.*[0-9/])\S{20,}")  # but no date
#: A size and then a code: an ID that a space has broken, or the end of a link.
_PIECE = re.compile(
    r"\b[0-9]+x[0-9]+\w*:?\s+(?=\w{8})(?:[a-z]+[0-9A-Z]+){3}|\b[0-9]{1,2}/[0-9]{1,2}/[0-9a-z]{5}"
)
_MANY_CELLS = 16


def check(number: int, line: str) -> InputError | None:
    """An error if a line is plainly a puzzle that cannot be read, and a warning if it may be one."""
    text = plain(line)
    if error := foreign(number, text):
        return error
    if _is_cells(text):
        return _refusal(number, "these cells need a heading above them, with their game and size")
    if _PIECE.search(text) or (_LONG_WORD.fullmatch(text) and not RULE.fullmatch(text)):
        warn(f"line {number}: {quoted(text)} is no board that Loopdeck knows, so it is passed over")
    return None


def foreign(number: int, text: str) -> InputError | None:
    """An error if it has another program's link or game ID."""
    if link := _OTHER_LINK.search(text):
        why = f"{quoted(link[0])} looks like a link to a puzzle, but only puzz.link's kind can be read"
    elif found := _OTHER_ID.search(text):
        why = f"{quoted(found[0])} looks like a game ID, but not of a game that Loopdeck reads"
    else:
        return None
    return _refusal(number, why)


def _refusal(number: int, why: str) -> InputError:
    return InputError(f"line {number}: {why}; to pass over it, start the line with #")


def _is_cells(line: str) -> bool:
    """Whether it ends in many squares, as when a whole board stands on one line."""
    kinds = filter(None, (genre.rules.square_kind for genre in GENRES.values()))
    cells = re.sub(r"^[^\W\d][^\d]{0,40}[0-9]+x[0-9]+:?\s", "", line)
    return any(
        squares.width_of(kind, cells) >= _MANY_CELLS and squares.is_picture(kind, [cells]) for kind in kinds
    )
