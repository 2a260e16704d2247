"""Cutting a long deck into volumes, each of which typst can set in a few hundred megabytes."""

import math
from collections.abc import Sequence
from itertools import accumulate, groupby
from pathlib import PurePath
from typing import TypeVar

from loopdeck.deck import Entry

Name = TypeVar("Name", bound=PurePath)

#: In megabytes: the most for a deck that stays whole, and for each volume of a longer one, which takes
#: more memory itself.
WHOLE, VOLUME = 750, 450
#: What typst was measured to need for a puzzle with its hints: most goes on the lines of an argument.
_BY_LEVEL = {"easy": 1.15, "medium": 1.3, "hard": 1.7}
_HARDER, _UNHINTED = 4.2, 0.7


def _weight(entry: Entry, hints: bool, steps: bool) -> float:
    cells, level = len(entry.puzzle.grid.cells), entry.grade.level if entry.grade else ""
    return (_BY_LEVEL.get(level, _HARDER) if hints else _UNHINTED) + cells / 250 + steps * (1.2 + cells / 50)


def volumes(entries: Sequence[Entry], hints: bool = True, steps: bool = False, least: int = 1) -> list[range]:
    """The places that each volume holds. They are about equally thick."""
    weights = [_weight(entry, hints, steps) for entry in entries]
    total, before = sum(weights), [0, *accumulate(weights)]
    count = max(least, math.ceil(total / VOLUME) if total > WHOLE else 1)
    runs = ([*run] for _, run in groupby(range(len(entries)), lambda n: before[n] * count // total))
    return [range(run[0], run[-1] + 1) for run in runs]


def named(first: Name, contents: Sequence[bytes]) -> dict[Name, bytes]:
    """book.pdf, book-2.pdf and so on."""
    later = (first.with_stem(f"{first.stem}-{number}") for number in range(2, len(contents) + 1))
    return dict(zip((first, *later), contents, strict=True))
