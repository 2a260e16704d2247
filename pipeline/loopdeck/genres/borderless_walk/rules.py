"""One loop through every open cell of a torus, with fixed links and seam totals."""

from loopdeck.errors import InputError
from loopdeck.genres.borderless_walk.totals import Seam
from loopdeck.genres.clues import Blocked, Fixed
from loopdeck.model import Grid, Puzzle, Rules, by_name, checkerboard


def parity_fits(grid: Grid, blocked: int, h: int, v: int) -> bool:
    """Each of the `width` cuts between columns has H's parity, and likewise for V; together they hold
    every link, and a loop has as many links as cells."""
    return (len(grid.cells) - blocked - grid.width * h - grid.height * v) % 2 == 0


class WalkRules(Rules):
    name, title = "borderless-walk", "Borderless Walk"
    kinds = by_name(Blocked(), Fixed(), Seam("h"), Seam("v"))
    wrap = visits_all = True
    min_side = 3

    def validate(self, puzzle: Puzzle) -> None:
        grid, blocked = puzzle.grid, set(puzzle.walls)
        for clue in puzzle.of_kind("fixed"):
            for cell in blocked.intersection(grid.ends[clue.place]):
                raise InputError(f"{puzzle.describe(clue)} enters the blocked cell {grid.cell_names[cell]}")

    def impossible(self, puzzle: Puzzle) -> str | None:
        grid, blocked = puzzle.grid, puzzle.walls
        surplus = checkerboard.surplus(grid, set(grid.cells).difference(blocked))
        h, v = (puzzle.fields()[key] for key in "hv")
        if checkerboard.is_checkered(grid):
            return checkerboard.UNEQUAL if surplus else None
        if h is None or v is None:
            return None
        if not parity_fits(grid, len(blocked), h, v):
            return "H and V have the wrong parity for this number of open cells"
        if abs(surplus) > h * (grid.width % 2) + v * (grid.height % 2):
            return "there are too few wraps to make up for the spare cells of one checkerboard colour"
        return None
