"""Slitherlink's clue: how many of a square's four edges the loop uses."""

from collections.abc import Sequence
from functools import lru_cache
from types import MappingProxyType

from loopdeck.genres.squares import InSquares
from loopdeck.model import Clue, Count, Form, Grid, mask_of, view_of
from loopdeck.words import listed


@lru_cache(maxsize=32)
def edges(grid: Grid) -> list[int]:
    """Each square's four links, as a set."""
    return [mask_of(sides) for sides in grid.sides]


class Numbers(InSquares):
    name, form, is_number = "numbers", Form.FACES, True
    letters = MappingProxyType({str(value): value for value in range(5)})

    def value_at(self, grid: Grid, square: int, loop: int) -> int:
        return (loop & edges(grid)[square]).bit_count()

    def seen_from(self, grid: Grid, square: int) -> int:
        return edges(grid)[square]

    def constraint(self, grid: Grid, clue: Clue) -> Count:
        return Count(edges(grid)[clue.place], (clue.value,))

    def say(self, grid: Grid, clues: Sequence[Clue]) -> str:
        said = (f"{clue.value} in {self.place_name(grid, clue.place)}" for clue in clues)
        return f"Numbers: {listed(said) or 'none'}."

    def describe(self, grid: Grid, clue: Clue) -> str:
        return f"the {clue.value} in {self.place_name(grid, clue.place)}"

    def complaint(self, grid: Grid, clue: Clue, loop: int) -> str:
        used = loop & edges(grid)[clue.place]
        start = f"{self.place_name(grid, clue.place)} has a {clue.value}, but the loop uses"
        if not used:
            return f"{start} none of its edges"
        return f"{start} {used.bit_count()} of its edges: {view_of(grid).links_words(used, [clue.place])}"


NUMBERS = Numbers()
