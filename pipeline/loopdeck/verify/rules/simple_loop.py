"""Simple Loop: two links at each open cell, and none at a blocked one."""

from typing import Any

from ..grid import Grid, name
from ..rule import Rule, tally

TORUS = False
LEARNS = True
MIN_SIDE, MAX_SIDE = 2, 60
KINDS = ("blocked",)


def rules(grid: Grid, clues: dict[str, Any]) -> list[Rule]:
    blocked = {grid.cell(text) for text in clues.get("blocked") or ()}
    return [
        tally(f"{name(cell)} is blocked", links, 0)
        if cell in blocked
        else tally(f"{name(cell)} needs 2 links", links, 2)
        for cell, links in grid.at.items()
    ]
