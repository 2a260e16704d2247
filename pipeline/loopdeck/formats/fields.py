"""The values that board text and the board CSV share, to and from a deck's JSON values."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from loopdeck.errors import InputError, quoted
from loopdeck.formats import squares
from loopdeck.formats.tidy import plain
from loopdeck.model import ClueKind, Grid, InMargin, InSquares, ListedSquares, Puzzle, UnderBoard, mask_of

_BLANKS = {"", ".", "-", "--", "_", "?", "x", "*", "·", "•", "none", "null", "n/a", "na"}
CELL = r"(?:a?[a-z]|b[a-i])[0-9]+"  # the widest board ends at column BI


def whole_number(text: str) -> int | str:
    """A number, even as a spreadsheet writes it ('4.0'); anything else is left for the clue to refuse."""
    match = re.fullmatch(r"([0-9]{1,9})(?:[.,]0{1,2})?", text)
    return int(match[1]) if match else text


def read_field(kind: ClueKind, grid: Grid, text: str, marks: str = "") -> Any:
    """A value as in a deck. Among slots, the characters of `marks` stay as they are."""
    if isinstance(kind, InSquares) and not isinstance(kind, ListedSquares):
        return squares.read_line(kind, text)
    text = plain(text).lower()
    if isinstance(kind, UnderBoard):
        return whole_number(text) if text else None
    text = re.sub(r"[\[\]()\"'“”‘’]", "", text).strip()
    blanks = _BLANKS.difference(marks)
    if text in blanks:
        return []
    if isinstance(kind, InMargin):
        return _slots(text, len(kind.places(grid)), max(grid.width, grid.height), blanks)
    if isinstance(kind, ListedSquares):
        return [cell for (cell,) in _checked(chains(text), "a cell", lambda chain: len(chain) == 1)]
    links = _checked(chains(text), "a link such as A1-B1", lambda chain: len(chain) > 1)
    return [f"{a}-{b}" for chain in links for a, b in pairwise(chain)]


def write_fields(puzzle: Puzzle) -> dict[str, str]:
    """The text for each key."""
    return {key: _write_field(puzzle.rules.keys[key], value) for key, value in puzzle.fields().items()}


def _write_field(kind: ClueKind, value: Any) -> str:
    if isinstance(kind, UnderBoard):
        return "" if value is None else str(value)
    if isinstance(kind, InSquares) and not isinstance(kind, ListedSquares):
        return "/".join(value)
    return " ".join("." if item is None else str(item) for item in value) if set(value) - {None} else ""


def _slots(text: str, count: int, longest: int, blanks: set[str]) -> list[int | str | None]:
    words = re.findall(r"[^\s,;|]+", text)
    if len(words) != count:
        # Other readings are taken only if they give exactly one slot to each line.
        readings = [
            [field.strip() for field in re.split(r"[,;|\t]", text)],  # "2,,3"
            [part for word in words for part in (word if not word.strip(".") else [word])],  # "2 .. 3"
            list(text) if len(words) == 1 and longest < 10 else [],  # "2..3"
        ]
        words = next((reading for reading in readings if len(reading) == count), words)
    elif re.search(r"[,;]\s*[,;]\s*[^\s,;]", text):
        raise InputError(f"{quoted(text)} has an empty place as well as {count} slots; write . for no clue")
    return [
        None if word in blanks else int(word) if re.fullmatch("[0-9]{1,9}", word) else word for word in words
    ]


def chains(text: str) -> list[list[str]]:
    """Cells grouped by the dashes between them: 'a1-b1 c2' gives [[A1, B1], [C2]]."""
    text = " ".join(re.split(r"[\s,;|]+", text))
    text = re.sub(r" ?(?:<?-{1,3}>?|[→↔>]|\bto\b) ?", "-", text)
    text = re.sub(rf"(?<=[0-9])(?={CELL})", "-", text)  # "A1B1"
    return [word.rstrip(".").upper().split("-") for word in text.split()]


def _checked(found: list[list[str]], wanted: str, fits: Callable[[list[str]], bool]) -> list[list[str]]:
    for chain in found:
        if not fits(chain):
            raise InputError(f"{quoted('-'.join(chain))} is not {wanted}")
    return found


def looks_like_clues(text: str) -> bool:
    """Whether a text, after a word or two, is slots, cells or links. Such a text is never passed over."""
    value = re.sub(r"^(?:[^\W\d_]{2,}[\s:=]*){1,2}", "", plain(text).lower().partition("#")[0])
    words = re.findall(r"[^\s,;|\[\]()]+", value)
    if all(word in _BLANKS or re.fullmatch(r"[0-9.!]+(?:/[0-9.]*\.[0-9./]*)?", word) for word in words):
        return len(words) > 1 or bool(re.search(r"\.[0-9.]", value))
    return all(re.fullmatch(CELL, cell, re.I) for chain in chains(value) for cell in chain if cell)


def read_answer(puzzle: Puzzle, text: str) -> int:
    """The links of a link list, or of a route."""
    found = chains(re.sub(r"#.*|[\[\]()\"']", " ", plain(text).lower()))
    if len(found) > 1 and all(len(chain) == 1 for chain in found):
        found = [[cell for (cell,) in found]]
    wanted = "a link such as A1-B1; give a list of links, or a route of cells"
    _checked(found, wanted, lambda chain: len(chain) > 1)
    return mask_of(puzzle.grid.link(f"{a}-{b}") for chain in found for a, b in pairwise(chain))
