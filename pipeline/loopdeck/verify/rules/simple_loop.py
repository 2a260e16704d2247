"""Simple Loop: two links at each open cell, and none at a blocked one."""

from typing import Any

from ..grid import Grid
from ..rule import Rule, visiting

TORUS = False
LEARNS = True
MIN_SIDE, MAX_SIDE = 2, 60
KINDS = ("blocked",)


def rules(grid: Grid, clues: dict[str, Any]) -> list[Rule]:
    return visiting(grid, {grid.cell(text) for text in clues.get("blocked") or ()})
