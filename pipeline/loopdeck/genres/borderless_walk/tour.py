"""A random loop through every open cell.

A path grows from a random cell. When its head meets its own body it bites: the part beyond the bite is
reversed, which gives a new head. Bites change the seam totals one at a time, so all four parity classes
of H and V turn up; flipping squares would stay inside one.
"""

from collections.abc import Callable, Collection
from random import Random

from loopdeck.model import Grid

_MOVES_PER_CELL = 150
_STRAY = 0.15  # the chance of a move away from the seam totals and links that are wished for


def tour(grid: Grid, blocked: Collection[int], gap: Callable[[int], int], rng: Random) -> int | None:
    """A loop for which `gap`, a measure of how far some links are from what is wanted, is 0."""
    exits = {
        cell: [(link, other) for link, other in grid.neighbours[cell] if other not in blocked]
        for cell in grid.cells
        if cell not in blocked
    }
    path, links = [rng.choice(list(exits))], 0
    visited, last_gap = set(path), gap(links)
    for _ in range(_MOVES_PER_CELL * len(exits)):
        if rng.random() < 0.5:
            path.reverse()
        link, cell = rng.choice(exits[path[-1]])
        if links >> link & 1:
            continue
        moved = links | 1 << link
        if cell not in visited:
            if (new_gap := gap(moved)) <= last_gap or rng.random() < _STRAY ** (new_gap - last_gap):
                path.append(cell)
                visited.add(cell)
                links, last_gap = moved, new_gap
            continue
        if cell == path[0] and len(path) == len(exits) and not gap(moved):
            return moved
        cut = path.index(cell) + 1
        moved ^= 1 << grid.between[cell, path[cut]]
        if (new_gap := gap(moved)) <= last_gap or rng.random() < _STRAY ** (new_gap - last_gap):
            path[cut:] = path[: cut - 1 : -1]
            links, last_gap = moved, new_gap
    return None
