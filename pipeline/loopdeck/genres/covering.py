"""A loop through every open cell of a flat board, made by mending a drawing that is nearly one."""

from itertools import chain
from random import Random

from loopdeck.genres.blocking import Blocking
from loopdeck.model import Grid, bits, mask_of
from loopdeck.model.loop import strands

_TRIES = 10
_NEAREST_BLOCKED, _NEAREST_OPEN = 4, 12  # groups of cells


def reblocked(blocking: Blocking, loop: int, near: int, move: tuple[int, int], keep: int, rng: Random) -> int:
    """The loop after a `move`: so many groups of cells `near` some links are opened, and so many blocked.
    It is the same loop if no other is found."""
    grid = blocking.grid
    y, x = divmod(rng.choice(grid.ends[rng.choice(bits(near))]), grid.width)
    distance = [
        (row - y) ** 2 + (column - x) ** 2 for row in range(grid.height) for column in range(grid.width)
    ]
    nearest = sorted(blocking.groups, key=lambda group: min(map(distance.__getitem__, group)))
    blocked = {cell for cell in grid.cells if not loop & grid.around[cell]}
    choices = (
        [group for group in nearest if group[0] in blocked][:_NEAREST_BLOCKED],
        [group for group in nearest if group[0] not in blocked][:_NEAREST_OPEN],
    )
    for _ in range(_TRIES):
        opened, shut = (
            tuple(chain(*rng.sample(groups, min(count, len(groups)))))
            for groups, count in zip(choices, move, strict=True)
        )
        if blocking.surplus(opened) == blocking.surplus(shut) and (
            changed := covered(grid, loop, blocked.difference(opened).union(shut), keep)
        ):
            return changed
    return loop


def covered(grid: Grid, links: int, blocked: set[int], keep: int = 0) -> int | None:
    """A loop like `links` that misses just the `blocked` cells, and has the links to `keep`. It may overlook
    one. First every open cell gets its two links, and then the loops that this makes are joined."""
    for cell in blocked:
        links &= ~grid.around[cell]
    for cell in grid.cells:
        while cell not in blocked and (links & grid.around[cell]).bit_count() < 2:
            if not (path := _one_more(grid, links, cell, blocked, keep)):
                return None
            links ^= path
    while len(loops := strands(grid, links)) > 1:
        small = min(loops, key=int.bit_count)
        faces = (mask_of(grid.sides[face]) for link in bits(small) for face in grid.faces_beside[link])
        # Where two loops run side by side, flipping the face between them makes them one.
        if not (joint := next((face for face in faces if face & (links ^ small) and not face & keep), 0)):
            return None
        links ^= joint
    return links


def _one_more(grid: Grid, links: int, start: int, blocked: set[int], keep: int) -> int:
    """Links to flip, by turns undrawn and drawn, from one cell that lacks a link to another; or 0."""
    reached, seen = [(start, 0)], {start, *blocked}
    for cell, path in reached:
        for link, other in grid.neighbours[cell]:
            if other in seen or links >> link & 1:
                continue
            seen.add(other)
            if (links & grid.around[other]).bit_count() < 2:
                return path | 1 << link
            for drawn, onward in grid.neighbours[other]:
                if onward not in seen and (links & ~keep) >> drawn & 1:
                    seen.add(onward)
                    reached.append((onward, path | 1 << link | 1 << drawn))
    return 0
