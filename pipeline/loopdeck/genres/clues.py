"""Kinds of clue that more than one genre could use: blocked cells and fixed links."""

from collections.abc import Sequence

from loopdeck.errors import InputError, quoted
from loopdeck.model import Clue, ClueKind, Count, Form, Grid, Ink, Puzzle, Symmetry, bits, mask_of
from loopdeck.words import listed

#: Round Trip and Borderless Walk have one CSV header between them, which users' scripts rely on.
JOINT_COLUMNS = ("top", "bottom", "left", "right", "blocked", "fixed", "h", "v")


def as_list(value: object) -> list[object]:
    if value is None or isinstance(value, list):
        return value or []
    raise InputError(f"expected a list, not {quoted(value)}")


class Blocked(ClueKind):
    name, form, optional = "blocked", Form.CELLS, False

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

    def draw(self, grid: Grid, clue: Clue, ink: Ink) -> None:
        ink.walls.append(clue.place)

    def say(self, grid: Grid, clues: Sequence[Clue]) -> str:
        return f"Blocked cells: {listed(self.write(grid, clues)) or 'none'}."

    def describe(self, grid: Grid, clue: Clue) -> str:
        return f"the blocked cell {grid.cell_names[clue.place]}"

    def complaint(self, grid: Grid, clue: Clue, loop: int) -> str:
        return f"the loop enters {self.describe(grid, clue)}"


class Fixed(ClueKind):
    name, form = "fixed", Form.LINKS

    def __init__(self, *, rare: bool = False) -> None:
        self.rare = rare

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

    def draw(self, grid: Grid, clue: Clue, ink: Ink) -> None:
        ink.givens |= 1 << clue.place

    def say(self, grid: Grid, clues: Sequence[Clue]) -> str:
        return f"Fixed links: {listed(grid.labelled(mask_of(clue.place for clue in clues))) or 'none'}."

    def describe(self, grid: Grid, clue: Clue) -> str:
        return f"the fixed link {grid.link_names[clue.place]}"

    def complaint(self, grid: Grid, clue: Clue, loop: int) -> str:
        return f"{self.describe(grid, clue)} is missing"


def visit_open_cells(puzzle: Puzzle) -> tuple[tuple[int, ...], ...]:
    """The cell rule of a loop that passes once through each cell that is not blocked."""
    blocked = {clue.place for clue in puzzle.of_kind("blocked")}
    return tuple((0,) if cell in blocked else (2,) for cell in puzzle.grid.cells)
