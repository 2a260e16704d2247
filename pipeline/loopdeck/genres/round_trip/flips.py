"""Changing a loop one square at a time.

Every drawing is the outline of a set of the squares between cell centres. A shake flips some squares in turn,
keeps only flips that leave a single loop, and prefers (by the Metropolis rule) those that suit a taste.
"""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from loopdeck.genres.round_trip.sections import SIDES, line_links
from loopdeck.model import Grid, bits, mask_of
from loopdeck.model.loop import is_one_loop
from loopdeck.model.theme import Theme

_NEEDED = 4  # how much worse a wrong clue is where one must stand than where one may


class Taste(NamedTuple):
    """How much likelier a loop is for one more used cell, turn or crossing, or one more misfit."""

    cell: float
    turn: float
    crossing: float
    misfit: float = 1


class Square(dict[int, tuple[int, int, int, bool] | None]):
    """For the links near one square: the change that flipping it makes to used cells, turns and
    crossings, and whether the loop is sure to stay whole; None if it is sure not to."""

    def __init__(self, grid: Grid, corner: int) -> None:
        cells = (corner, corner + 1, corner + 1 + grid.width, corner + grid.width)
        self.sides = mask_of(grid.between[cells[i - 1], cells[i]] for i in range(4))
        self.cells = [
            (grid.around[cell], mask_of(x for x in grid.exits[cell][:2] if x >= 0)) for cell in cells
        ]
        self.scope = mask_of(link for around, _ in self.cells for link in bits(around))
        row, column = divmod(corner, grid.width)
        #: The rows and columns that it changes, with the columns numbered after the rows.
        self.lines = (row, row + 1, grid.height + column, grid.height + column + 1)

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


class Misfit(dict[int, float]):
    """For the links drawn in one row or column: how far its two clues are from what a theme allows."""

    def __init__(self, grid: Grid, theme: Theme, is_row: bool, place: int) -> None:
        self.grid, self.place, self.links = grid, place, line_links(grid, is_row)[place]
        self.ends = [
            (side, values, _NEEDED if (name, place) in theme.needed else 1)
            for name, side in SIDES.items()
            if side.of_rows == is_row and (values := theme.allowed.get((name, place)))
        ]
        self.given = self.links & mask_of(link for kind, link in theme.needed if kind not in SIDES)

    def __missing__(self, drawn: int) -> float:
        misfit = float(_NEEDED * (self.given & ~drawn).bit_count())
        for side, values, weight in self.ends:
            value = side.clue_at(self.grid, self.place, drawn).value
            if value not in values:
                misfit += weight * (0.8 + 0.2 * min(abs(value - other) for other in values))
        self[drawn] = misfit
        return misfit


def misfits(grid: Grid, theme: Theme) -> list[Misfit]:
    """One for each row, then each column; none if the theme minds no value."""
    if not (theme.needed or theme.allowed):
        return []
    rows = [Misfit(grid, theme, True, row) for row in range(grid.height)]
    return rows + [Misfit(grid, theme, False, column) for column in range(grid.width)]


@lru_cache(maxsize=16)
def squares_of(grid: Grid) -> list[Square]:
    return [Square(grid, cell) for row in grid.row_cells[:-1] for cell in row[:-1]]


def squares_at(grid: Grid, row: int, column: int, reach: int = 1) -> list[Square]:
    """Those within `reach` of a cell."""
    rows = range(max(row - reach, 0), min(row + reach, grid.height - 1))
    columns = range(max(column - reach, 0), min(column + reach, grid.width - 1))
    return [squares_of(grid)[y * (grid.width - 1) + x] for y in rows for x in columns]


def shake(
    grid: Grid, loop: int, squares: Sequence[Square], taste: Taste, rng: Random, lines: Sequence[Misfit] = ()
) -> int:
    random, (cell, turn, crossing, misfit) = rng.random, taste
    for square in squares:
        if change := square[loop & square.scope]:
            cells, turns, crossings, safe = change
            odds, flipped = cell**cells * turn**turns * crossing**crossings, loop ^ square.sides
            if lines:
                changed = [lines[line] for line in square.lines]
                odds *= misfit ** sum(
                    line[flipped & line.links] - line[loop & line.links] for line in changed
                )
            if random() < odds and (safe or is_one_loop(grid, flipped)):
                loop = flipped
    return loop
