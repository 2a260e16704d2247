"""Slitherlink: 0 or 2 links at each dot, and each number's count of the edges round it."""

from typing import Any

from ..grid import EAST, NORTH, SOUTH, WEST, Grid, name
from ..rule import Rule, tally, two_or_none

TORUS = False
ON_DOTS = LEARNS = True
MIN_SIDE, MAX_SIDE = 1, 60
KINDS = ("numbers",)


def rules(grid: Grid, clues: dict[str, Any]) -> list[Rule]:
    found = [two_or_none(f"dot {name(dot)} needs 0 or 2 links", links) for dot, links in grid.at.items()]
    rows = clues.get("numbers") or []
    if rows and (not isinstance(rows, list) or [*map(len, rows)] != [grid.width - 1] * (grid.height - 1)):
        raise ValueError("the numbers do not fill the board")
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark != ".":
                first, last = (x, y), (x + 1, y + 1)
                edges = ((first, EAST), (first, SOUTH), (last, WEST), (last, NORTH))
                if mark not in ("0", "1", "2", "3", "4"):
                    raise ValueError(f"{mark!r} is not a number from 0 to 4")
                found.append(
                    tally(f"{name(first)} is {mark}", sum(map(grid.exit.__getitem__, edges)), int(mark))
                )
    return found
