"""What all of a puzzle's solutions share."""

from collections.abc import Iterable
from typing import NamedTuple

from loopdeck.model import Grid, Puzzle
from loopdeck.sat.prover import solutions


class Forced(NamedTuple):
    on: int  # the links that every solution has
    off: int  # and those that none has

    def to_json(self, grid: Grid) -> dict[str, list[str]]:
        return {"on": grid.names(self.on), "off": grid.names(self.off)}


def shared_by(grid: Grid, loops: Iterable[int]) -> Forced | None:
    """None if there are no loops."""
    in_all, in_any = grid.all_links, 0
    for loop in loops:
        in_all &= loop
        in_any |= loop
    return Forced(in_all, grid.all_links & ~in_any) if in_any else None


def forced(puzzle: Puzzle, deadline: float | None = None) -> Forced | None:
    """None if it has no solution. It takes about one search for each loose link at most, however many
    solutions there are. Raises Undecided at the deadline."""
    return shared_by(puzzle.grid, solutions(puzzle, deadline, only_novel=True))
