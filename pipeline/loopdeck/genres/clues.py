"""Kinds of clue that more than one genre could use: blocked cells, fixed links and seam totals."""

from collections.abc import Sequence

from loopdeck.errors import InputError, quoted
from loopdeck.model import Clue, ClueKind, Count, Grid, Puzzle, Symmetry, bits
from loopdeck.words import counted, listed


def as_list(value: object) -> list[object]:
    if value is None or isinstance(value, list):
        return value or []
    raise InputError(f"expected a list, not {quoted(value)}")


class Blocked(ClueKind):
    name, form, optional = "blocked", "cells", False

    def read(self, grid: Grid, value: object) -> list[Clue]:
        return [Clue(self.name, grid.cell(name)) for name in as_list(value)]

    def write(self, grid: Grid, clues: Sequence[Clue]) -> list[str]:
        return [grid.cell_names[clue.place] for clue in clues]

    def of_loop(self, grid: Grid, loop: int) -> list[Clue]:
        return [Clue(self.name, cell) for cell in grid.cells if not loop & grid.around[cell]]

    def constraint(self, grid: Grid, clue: Clue) -> Count:
        return Count(grid.around[clue.place], (0,))

    def moved(self, clue: Clue, symmetry: Symmetry) -> Clue:
        return Clue(self.name, symmetry.cells[clue.place])

    def describe(self, grid: Grid, clue: Clue) -> str:
        return f"the blocked cell {grid.cell_names[clue.place]}"

    def complaint(self, grid: Grid, clue: Clue, loop: int) -> str:
        return f"the loop enters {self.describe(grid, clue)}"


class Fixed(ClueKind):
    name, form = "fixed", "links"

    def read(self, grid: Grid, value: object) -> list[Clue]:
        return [Clue(self.name, grid.link(name)) for name in as_list(value)]

    def write(self, grid: Grid, clues: Sequence[Clue]) -> list[str]:
        return [grid.link_names[clue.place] for clue in clues]

    def of_loop(self, grid: Grid, loop: int) -> list[Clue]:
        return [Clue(self.name, link) for link in bits(loop)]

    def constraint(self, grid: Grid, clue: Clue) -> Count:
        return Count(1 << clue.place, (1,))

    def moved(self, clue: Clue, symmetry: Symmetry) -> Clue:
        return Clue(self.name, symmetry.links[clue.place])

    def describe(self, grid: Grid, clue: Clue) -> str:
        return f"the fixed link {grid.link_names[clue.place]}"

    def complaint(self, grid: Grid, clue: Clue, loop: int) -> str:
        return f"{self.describe(grid, clue)} is missing"


class Seam(ClueKind):
    """H, the number of row wraps in the loop, or V, the number of column wraps."""

    form, optional = "number", False

    def __init__(self, name: str) -> None:
        self.name, self.letter = name, name.upper()
        self.wrap_noun = "row wrap" if name == "h" else "column wrap"

    def links(self, grid: Grid) -> int:
        return grid.row_wraps if self.name == "h" else grid.column_wraps

    def read(self, grid: Grid, value: object) -> list[Clue]:
        most = self.links(grid).bit_count()
        if value is None:
            raise InputError(f"{self.letter} is missing; give the number of {self.wrap_noun}s, 0 to {most}")
        if type(value) is not int or not 0 <= value <= most:
            raise InputError(
                f"{self.letter} of {quoted(value)} is impossible: "
                f"a {grid.size} board has {counted(most, self.wrap_noun)}, so it runs from 0 to {most}"
            )
        return [Clue(self.name, 0, value)]

    def write(self, grid: Grid, clues: Sequence[Clue]) -> int | None:
        return clues[0].value if clues else None

    def of_loop(self, grid: Grid, loop: int) -> list[Clue]:
        return [Clue(self.name, 0, (loop & self.links(grid)).bit_count())]

    def constraint(self, grid: Grid, clue: Clue) -> Count:
        return Count(self.links(grid), (clue.value,))

    def moved(self, clue: Clue, symmetry: Symmetry) -> Clue:
        return clue._replace(kind="v" if self.name == "h" else "h") if symmetry.swap else clue

    def describe(self, grid: Grid, clue: Clue) -> str:
        return f"the total {self.letter} = {clue.value}"

    def complaint(self, grid: Grid, clue: Clue, loop: int) -> str:
        used = grid.names(loop & self.links(grid))
        which = f": {listed(used)}" if used else ""
        return f"{self.letter} is {clue.value}, but the loop has {counted(len(used), self.wrap_noun)}{which}"


def visit_open_cells(puzzle: Puzzle) -> tuple[tuple[int, ...], ...]:
    """The cell rule of a loop that passes once through each cell that is not blocked."""
    blocked = {clue.place for clue in puzzle.of_kind("blocked")}
    return tuple((0,) if cell in blocked else (2,) for cell in puzzle.grid.cells)
