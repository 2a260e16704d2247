"""Borderless Walk: one loop through every open cell of a torus, with fixed links and seam totals."""

from collections.abc import Sequence
from random import Random
from typing import Any

from loopdeck.errors import InputError
from loopdeck.genres.clues import Blocked, Fixed, Seam, visit_open_cells
from loopdeck.model import Genre, Grid, Puzzle, Wish, Wishes

_STANDARD_GAMES = ((6, 10, 3), (11, 1, 5), (7, 9, 2), (8, 12, 4))
_GAME = 3
_EXAMPLE = {"blocked": Wish(4, 5), "h": Wish(1, 2), "v": Wish(1, 2)}
_KINDS = {kind.name: kind for kind in (Blocked(), Fixed(), Seam("h"), Seam("v"))}


def is_dark(grid: Grid, cell: int) -> bool:
    """A cell's checkerboard colour; A1 is dark."""
    return sum(divmod(cell, grid.width)) % 2 == 0


def is_checkered(grid: Grid) -> bool:
    """Whether every link joins a dark cell to a light one. A wrap over an odd side does not."""
    return grid.width % 2 == grid.height % 2 == 0


def parity_fits(grid: Grid, blocked: int, h: int, v: int) -> bool:
    """Each of the `width` cuts between columns has H's parity, and likewise for V; together they hold
    every link, and a loop has as many links as cells."""
    return (len(grid.cells) - blocked - grid.width * h - grid.height * v) % 2 == 0


class BorderlessWalk(Genre):
    name, title, prefix, noun = "borderless-walk", "Borderless Walk", "BW", "card"
    kinds = _KINDS
    wrap = played_aloud = True
    min_side = 3
    default_size = (4, 4)
    example = _EXAMPLE
    wishes = ("blocked", "h", "v")
    essential = ("h", "v")

    def degrees(self, puzzle: Puzzle) -> tuple[tuple[int, ...], ...]:
        return visit_open_cells(puzzle)

    def techniques(self) -> Sequence[Any]:
        from loopdeck.genres.borderless_walk.techniques import TECHNIQUES

        return TECHNIQUES

    def sample(self, grid: Grid, wishes: Wishes, rng: Random, tried: int) -> int | None:
        from loopdeck.genres.borderless_walk.sampler import sample

        return sample(grid, wishes, rng)

    def validate(self, puzzle: Puzzle) -> None:
        grid, blocked = puzzle.grid, {clue.place for clue in puzzle.of_kind("blocked")}
        for clue in puzzle.of_kind("fixed"):
            for cell in blocked.intersection(grid.ends[clue.place]):
                raise InputError(f"{puzzle.describe(clue)} enters the blocked cell {grid.cell_names[cell]}")

    def impossible(self, puzzle: Puzzle) -> str | None:
        grid, blocked = puzzle.grid, [clue.place for clue in puzzle.of_kind("blocked")]
        surplus = sum(1 if is_dark(grid, cell) else -1 for cell in set(grid.cells).difference(blocked))
        h, v = (puzzle.fields()[key] for key in "hv")
        if is_checkered(grid):
            return "the open cells do not split equally between the checkerboard colours" if surplus else None
        if h is None or v is None:
            return None
        if not parity_fits(grid, len(blocked), h, v):
            return "H and V have the wrong parity for this number of open cells"
        if abs(surplus) > h * (grid.width % 2) + v * (grid.height % 2):
            return "there are too few wraps to make up for the spare cells of one checkerboard colour"
        return None

    def default_wishes(self, grid: Grid) -> Wishes:
        return {"blocked": Wish(high=min(len(grid.cells) // 4, 4 + len(grid.cells) // 12))}

    def wishes_like(self, puzzle: Puzzle) -> Wishes:
        return {"blocked": Wish(only=(len(puzzle.of_kind("blocked")),))}

    def obstacle(self, grid: Grid, wishes: Wishes) -> str | None:
        from loopdeck.genres.borderless_walk.sampler import choices

        blocked, hs, vs = choices(grid, wishes)
        if not (hs and vs):
            return f"on a {grid.size} board, H is at most {grid.height} and V at most {grid.width}"
        if blocked:
            return None
        if not wishes.get("blocked", Wish()).among(range(len(grid.cells) - 2)):
            return f"that many blocked cells leave no room for a loop on a {grid.size} board"
        if is_checkered(grid):
            return (
                "with even sides a loop alternates between the checkerboard colours, "
                "so the number of blocked cells must be even"
            )
        return "those seam totals have the wrong parity for that number of open cells"

    def measures(self, grid: Grid, loop: int) -> dict[str, float]:
        return {
            "coverage": loop.bit_count() / len(grid.cells),
            "blocked": len(grid.cells) - loop.bit_count(),
            "h": (loop & grid.row_wraps).bit_count(),
            "v": (loop & grid.column_wraps).bit_count(),
        }

    def charm(self, grid: Grid, loop: int) -> float:
        return 0.5 * bool(loop & (grid.row_wraps | grid.column_wraps))

    def flavour(self, puzzle: Puzzle) -> object:
        return tuple(clue.value for clue in puzzle.clues if clue.kind in self.essential)

    def opening_rank(self, puzzle: Puzzle) -> int:
        return len(puzzle.grid.cells) - len(puzzle.of_kind("blocked"))

    def games(self, count: int) -> list[list[int]]:
        if count == _GAME * len(_STANDARD_GAMES):
            return [list(game) for game in _STANDARD_GAMES]
        return [list(range(first, first + _GAME)) for first in range(1, count - _GAME + 2, _GAME)]
