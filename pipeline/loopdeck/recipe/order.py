"""What the generator is asked for."""

from typing import NamedTuple

from loopdeck.genres import Genre
from loopdeck.model import LEVELS, Grid, Wishes


class Order(NamedTuple):
    """One kind of puzzle."""

    genre: Genre
    grid: Grid
    wishes: Wishes
    level: int | None  # None for any
    all_clues: bool = False

    def __str__(self) -> str:
        level = "" if self.level is None else f"{LEVELS[self.level]} "
        return f"{level}{self.grid.size} {self.genre.noun}"
