"""Masyu: 0 or 2 links at each cell, and the way that the loop passes each pearl."""

from functools import lru_cache
from typing import Any

from ..grid import EAST, NORTH, SOUTH, WEST, Cell, Grid, name
from ..rule import OneOf, Rule, two_or_none

TORUS = False
LEARNS = True
MIN_SIDE, MAX_SIDE = 2, 60
KINDS = ("black", "white")


def _two_steps(grid: Grid, cell: Cell, way: Cell) -> tuple[int, int]:
    """The first two links from a cell in a direction. One beyond the board is 0."""
    return grid.exit.get((cell, way), 0), grid.exit.get(((cell[0] + way[0], cell[1] + way[1]), way), 0)


@lru_cache(maxsize=2048)
def _black(grid: Grid, cell: Cell) -> Rule:
    ways = []
    for level in (EAST, WEST):
        for upright in (NORTH, SOUTH):
            links = _two_steps(grid, cell, level) + _two_steps(grid, cell, upright)
            if 0 not in links:
                ways.append((sum(links), grid.at[cell] & ~sum(links)))
    return OneOf(f"{name(cell)} is a black pearl", grid.at[cell], ways)


@lru_cache(maxsize=2048)
def _white(grid: Grid, cell: Cell) -> Rule:
    ways = []
    for forward, back in ((EAST, WEST), (NORTH, SOUTH)):
        for turning, other in ((forward, back), (back, forward)):
            (first, second), (behind, _) = _two_steps(grid, cell, turning), _two_steps(grid, cell, other)
            if first and behind:
                ways.append((first | behind, second | grid.at[cell] & ~(first | behind)))
    return OneOf(f"{name(cell)} is a white pearl", grid.at[cell], ways)


def rules(grid: Grid, clues: dict[str, Any]) -> list[Rule]:
    found = [two_or_none(f"{name(cell)} needs 0 or 2 links", links) for cell, links in grid.at.items()]
    found += [_black(grid, grid.cell(text)) for text in clues.get("black") or ()]
    found += [_white(grid, grid.cell(text)) for text in clues.get("white") or ()]
    return found
