"""Borderless Walk's own clue: the seam totals H and V."""

from collections.abc import Sequence

from loopdeck.errors import InputError, quoted
from loopdeck.model import Clue, Count, Grid, Symmetry, UnderBoard
from loopdeck.words import counted, listed


class Seam(UnderBoard):
    """H, the number of row wraps in the loop, or V, the number of column wraps."""

    def __init__(self, name: str) -> None:
        self.name, self.letter = name, name.upper()
        self.wrap_noun = "row wrap" if name == "h" else "column wrap"
        self.edges = "left and right" if name == "h" else "top and bottom"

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

    def values(self, grid: Grid) -> range:
        return range(self.links(grid).bit_count() + 1)

    def constraint(self, grid: Grid, clue: Clue) -> Count:
        return Count(self.links(grid), (clue.value,))

    def moved(self, clue: Clue, symmetry: Symmetry) -> Clue:
        return clue._replace(kind="v" if self.name == "h" else "h") if symmetry.swap else clue

    def say(self, grid: Grid, clues: Sequence[Clue]) -> str:
        return "".join(
            f"{self.letter} is {total}: exactly {counted(total, 'wrap')} over the {self.edges} edges."
            for _, _, total in clues
        )

    def complaint(self, grid: Grid, clue: Clue, loop: int) -> str:
        used = grid.names(loop & self.links(grid))
        which = f": {listed(used)}" if used else ""
        return f"{self.letter} is {clue.value}, but the loop has {counted(len(used), self.wrap_noun)}{which}"
