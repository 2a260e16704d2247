"""Changing a loop one face at a time.

Every drawing is the outline of a set of faces. A shake flips some faces in turn,
keeps only flips that leave a single loop, and prefers (by the Metropolis rule) those that suit a taste.
"""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from loopdeck.model import Grid, Wish, bits, mask_of
from loopdeck.model.loop import is_one_loop

_PULL = 1.3


class Taste(NamedTuple):
    """How much likelier a loop is for one more used cell, turn or crossing, or one more misfit."""

    cell: float
    turn: float
    crossing: float
    misfit: float = 1


def pull(wish: Wish | None, value: float) -> float:
    """The factor on a taste that moves a measure towards what is wished for."""
    if wish is None or wish.allows(value):
        return 1
    goal = min(wish.only, key=lambda number: abs(number - value)) if wish.only else wish.low
    return _PULL if value < goal else 1 / _PULL


class _Changes(dict[int, tuple[int, int, int, bool] | None]):
    """For the links near a face: the change that flipping it makes to used cells, turns and
    crossings, and whether the loop is sure to stay whole; None if it is sure not to."""

    def __init__(self, sides: int, cells: tuple[tuple[int, int], ...]) -> None:
        self.sides, self.cells = sides, cells

    def _tally(self, links: int) -> tuple[int, int, int]:
        degrees = [(links & around).bit_count() for around, _ in self.cells]
        turns = sum((links & across).bit_count() == 1 for _, across in self.cells)
        return 4 - degrees.count(0), turns, degrees.count(4)

    def __missing__(self, links: int) -> tuple[int, int, int, bool] | None:
        before, after = self._tally(links), self._tally(links ^ self.sides)
        sides, ends = (links & self.sides).bit_count(), (links & ~self.sides).bit_count()
        plain = not before[2] and not after[2]
        change = (after[0] - before[0], after[1] - before[1], after[2] - before[2], plain and ends == 2)
        self[links] = result = None if plain and sides in (0, 4) and ends == 0 else change
        return result


_changes = lru_cache(maxsize=1024)(_Changes)


class Face:
    def __init__(self, grid: Grid, corner: int) -> None:
        cells = (corner, corner + 1, corner + 1 + grid.width, corner + grid.width)
        self.sides = mask_of(grid.between[cells[i - 1], cells[i]] for i in range(4))
        #: Those of its top left cell.
        self.row, self.column = divmod(corner, grid.width)
        self.number = corner - self.row
        # Its links are counted from the first, so that faces of one shape share a table.
        near = [link for cell in cells for link in bits(grid.around[cell])]
        self.first = first = min(near)
        self.scope = mask_of(near) >> first
        lanes = ((grid.around[cell], mask_of(x for x in grid.exits[cell][:2] if x >= 0)) for cell in cells)
        self.changes = _changes(self.sides >> first, tuple((a >> first, b >> first) for a, b in lanes))


class Misfit(dict[int, float]):
    """For what is drawn of some `links`: how far their clues are from those that are wanted."""

    __slots__ = ("links",)
    links: int


#: For each face, the misfits that flipping it may change.
Misfits = Sequence[Sequence[Misfit]]


@lru_cache(maxsize=16)
def faces_of(grid: Grid) -> list[Face]:
    return [Face(grid, cell) for row in grid.row_cells[:-1] for cell in row[:-1]]


def faces_at(grid: Grid, row: int, column: int, reach: int = 1) -> list[Face]:
    """Those within `reach` of a cell."""
    rows = range(max(row - reach, 0), min(row + reach, grid.height - 1))
    columns = range(max(column - reach, 0), min(column + reach, grid.width - 1))
    return [faces_of(grid)[y * (grid.width - 1) + x] for y in rows for x in columns]


def shake(
    grid: Grid, loop: int, faces: Sequence[Face], taste: Taste, rng: Random, misfits: Misfits = ()
) -> int:
    random, (cell, turn, crossing, misfit) = rng.random, taste
    for face in faces:
        if change := face.changes[loop >> face.first & face.scope]:
            cells, turns, crossings, safe = change
            if not (safe or crossing):  # with no crossing anywhere, such a flip cuts the loop in two
                continue
            odds, flipped = cell**cells * turn**turns * crossing**crossings, loop ^ face.sides
            if misfits:
                worse = 0.0
                for each in misfits[face.number]:
                    worse += each[flipped & each.links] - each[loop & each.links]
                odds *= misfit**worse
            if random() < odds and (safe or is_one_loop(grid, flipped)):
                loop = flipped
    return loop
