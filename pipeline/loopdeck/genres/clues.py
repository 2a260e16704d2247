"""Kinds of clue that any genre may use: blocked cells and fixed links."""

from loopdeck.model import WALL, Clue, Count, Grid, ListedSquares, OnLinks


class Blocked(ListedSquares):
    name, optional, blocks = "blocked", False, True
    typed, lists = {0: WALL}, {0: name}

    def constraint(self, grid: Grid, clue: Clue) -> Count:
        return Count(grid.around[clue.place], (0,))

    def noun(self, value: int) -> str:
        return "blocked cell"

    def describe(self, grid: Grid, clue: Clue) -> str:
        return f"the blocked cell {grid.cell_names[clue.place]}"


class Fixed(OnLinks):
    name = "fixed"

    def __init__(self, *, rare: bool = False) -> None:
        self.rare = rare

    def constraint(self, grid: Grid, clue: Clue) -> Count:
        return Count(1 << clue.place, (1,))

    def complaint(self, grid: Grid, clue: Clue, loop: int) -> str:
        return f"{self.describe(grid, clue)} is missing"
