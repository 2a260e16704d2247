"""The board as a checkerboard. A loop steps from dark to light and back, so it has as many of each."""

from collections.abc import Iterable

from loopdeck.model.grid import Grid

UNEQUAL = "the open cells do not split equally between the checkerboard colours"


def is_dark(grid: Grid, cell: int) -> bool:
    """A1 is dark."""
    return sum(divmod(cell, grid.width)) % 2 == 0


def is_checkered(grid: Grid) -> bool:
    """Whether every link joins a dark cell to a light one. A wrap over an odd side does not."""
    return not grid.wrap or grid.width % 2 == grid.height % 2 == 0


def surplus(grid: Grid, cells: Iterable[int]) -> int:
    """Dark cells less light ones."""
    return sum(1 if is_dark(grid, cell) else -1 for cell in cells)
