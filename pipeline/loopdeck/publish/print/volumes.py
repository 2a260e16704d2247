"""Cutting a long deck into volumes, each of which typst can set in a few hundred megabytes."""

import math
from collections.abc import Sequence
from itertools import accumulate, groupby
from pathlib import PurePath
from typing import TypeVar

from loopdeck.deck import Entry

Name = TypeVar("Name", bound=PurePath)

#: Memory goes on pictures, whose labels grow with a board's sides, and on steps, which grow with its area.
WEIGHT = 16_000


def volumes(entries: Sequence[Entry], with_steps: bool = False, least: int = 1) -> list[range]:
    """The places that each volume holds. They are about equally thick."""
    grids = [entry.puzzle.grid for entry in entries]
    weights = [10 + grid.width + grid.height + 4 * len(grid.cells) * with_steps for grid in grids]
    total, before = sum(weights), [0, *accumulate(weights)]
    count = max(least, math.ceil(total / WEIGHT))
    runs = ([*run] for _, run in groupby(range(len(entries)), lambda n: before[n] * count // total))
    return [range(run[0], run[-1] + 1) for run in runs]


def named(first: Name, contents: Sequence[bytes]) -> dict[Name, bytes]:
    """book.pdf, book-2.pdf and so on."""
    later = (first.with_stem(f"{first.stem}-{number}") for number in range(2, len(contents) + 1))
    return dict(zip((first, *later), contents, strict=True))
