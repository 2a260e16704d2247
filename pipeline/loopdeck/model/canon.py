"""Canonical forms: when two puzzles, or two answers, are the same.

A shape is written row by row, with one digit a cell (1 for a link to the right, plus 2 for a link
down) and '/' between rows. Decks store these, so the notation must not change.
"""

import re
from functools import cache

from loopdeck.model.clue import Clue
from loopdeck.model.grid import DOWN, NO_LINK, RIGHT, Grid, grid_of
from loopdeck.model.puzzle import Puzzle
from loopdeck.model.symmetry import Symmetry, symmetries

#: Two loops look alike when they share more than this part of their combined links.
LOOK_ALIKE = 0.75

PuzzleForm = tuple[str, int, int, tuple[Clue, ...]]


def _form(puzzle: Puzzle) -> PuzzleForm:
    return puzzle.rules.name, puzzle.grid.width, puzzle.grid.height, puzzle.clues


def upright(puzzle: Puzzle) -> Symmetry:
    """The turn or flip that takes a puzzle to its canonical form."""
    return min(symmetries(puzzle.grid), key=lambda symmetry: _form(puzzle.moved(symmetry)))


def puzzle_form(puzzle: Puzzle) -> PuzzleForm:
    """Equal for two puzzles exactly when one is a turn or flip of the other."""
    return _form(puzzle.moved(upright(puzzle)))


def shape(grid: Grid, loop: int) -> str:
    """A loop up to turns and flips, and on a flat board up to sliding too."""
    return min("/".join(rows if grid.wrap else _cropped(rows)) for rows in _pictures(grid, loop))


def family(grid: Grid, loop: int) -> str:
    """A loop up to turns, flips and sliding. On a torus, slid twins share a family but not a shape."""
    if not grid.wrap:
        return shape(grid, loop)
    slid = (
        [row[x:] + row[:x] for row in rows] for rows in _pictures(grid, loop) for x in range(len(rows[0]))
    )
    return min("/".join(rows[y:] + rows[:y]) for rows in slid for y in range(len(rows)))


def is_shape(text: object) -> bool:
    if not isinstance(text, str) or not re.fullmatch(r"[0-3]{2,61}(/[0-3]{2,61}){1,60}", text):
        return False
    return len(set(map(len, text.split("/")))) == 1


def family_of_shape(text: str, wrap: bool) -> str:
    """The family of a stored shape."""
    rows = text.split("/")
    if not wrap or min(len(rows), len(rows[0])) < 3:
        return text
    grid, loop = grid_of(len(rows[0]), len(rows), True), 0
    for exits, digit in zip(grid.exits, map(int, "".join(rows)), strict=True):
        loop |= (digit & 1) << exits[RIGHT] | (digit >> 1) << exits[DOWN]
    return family(grid, loop)


def _pictures(grid: Grid, loop: int) -> list[list[str]]:
    on = [loop >> link & 1 for link in range(grid.link_count)] + [0]  # so that on[NO_LINK] is 0
    pictures = []
    for width, cells in _readings(grid):
        digits = "".join(["0123"[on[right] + 2 * on[down]] for right, down in cells])
        pictures.append([digits[start : start + width] for start in range(0, len(digits), width)])
    return pictures


@cache
def _readings(grid: Grid) -> list[tuple[int, list[tuple[int, int]]]]:
    """For each symmetry: its width, and which of our links go right and down from each of its cells."""
    readings = []
    for symmetry in symmetries(grid):
        source = {moved: link for link, moved in enumerate(symmetry.links)} | {NO_LINK: NO_LINK}
        cells = [(source[exits[RIGHT]], source[exits[DOWN]]) for exits in symmetry.target.exits]
        readings.append((symmetry.target.width, cells))
    return readings


def _cropped(rows: list[str]) -> list[str]:
    # A loop's bottom row has a link to the right, and its last column a link down, so none is blank.
    rows = [row for row in rows if row.strip("0")]
    left = min(len(row) - len(row.lstrip("0")) for row in rows)
    right = max(len(row.rstrip("0")) for row in rows)
    return [row[left:right] for row in rows]
