"""Borderless Walk: two links at each open cell, none at a blocked one, the fixed links, and H and V."""

from typing import Any

from ..grid import EAST, SOUTH, Grid
from ..rule import Rule, tally, visiting

TORUS = True
MIN_SIDE = 3
KINDS = ("blocked", "fixed", "h", "v")


def rules(grid: Grid, clues: dict[str, Any]) -> list[Rule]:
    found = visiting(grid, {grid.cell(text) for text in clues.get("blocked") or ()})
    found += [tally(f"{text} is a fixed link", grid.link(text), 1) for text in clues.get("fixed") or ()]
    row_wraps = sum(grid.exit[(grid.width - 1, y), EAST] for y in range(grid.height))
    column_wraps = sum(grid.exit[(x, grid.height - 1), SOUTH] for x in range(grid.width))
    found.append(tally(f"H is {clues['h']}", row_wraps, clues["h"]))
    found.append(tally(f"V is {clues['v']}", column_wraps, clues["v"]))
    return found
