"""Undoing what keyboards, word processors and spreadsheets do to plain text."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import TypeVar

from loopdeck.deck import Entry
from loopdeck.errors import InputError

#: A board that was read, or why it could not be.
Found = Entry | InputError
Read = TypeVar("Read")

MAX_LINES = 500_000
MAX_LINE = 100_000  # characters
#: A line such as "---", between boards or under a heading.
RULE = re.compile(r"([-=*_~`+─━═])(?: ?\1){2,}")
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202c\u2060\ufeff\x1a"
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_PLAIN = str.maketrans(_DASHES, "-" * len(_DASHES), _INVISIBLE)


def plain(text: str) -> str:
    """One kind of dash and space, ordinary digits and letters, and nothing invisible."""
    return (
        text
        if text.isascii() and "\x1a" not in text
        else unicodedata.normalize("NFKC", text).translate(_PLAIN)
    ).strip()


def trimmed(text: str) -> str:
    """A name, with only the space around it removed."""
    return text.strip().strip(_INVISIBLE).strip()


def unix_lines(text: str) -> str:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n")
    for ending in "\r\x0b\x0c\x85\u2028\u2029":
        text = text.replace(ending, "\n")
    if text.count("\n") > MAX_LINES:
        raise InputError(f"more lines than the limit of {MAX_LINES:,}")
    return text


def lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    number, position = 1, 0
    for match in re.finditer(r"\S[^\n]*", text):
        number += text.count("\n", position, match.start())
        position = match.start()
        if len(match[0]) > MAX_LINE:
            raise InputError(f"line {number}: longer than the limit of {MAX_LINE:,} characters")
        if line := trimmed(match[0]):
            yield number, line


def caught(read: Callable[[], Read], place: str = "") -> Read | InputError:
    """One board's error must not hide the next one's."""
    try:
        return read()
    except InputError as error:
        return InputError(f"{place}: {error}") if place else error
