"""The eight turns and flips of a board."""

from functools import cache
from itertools import product

from loopdeck.model.grid import UP, Grid, bits, mask_of


class Symmetry:
    """Mirror left-right, mirror top-bottom, then swap rows with columns; each is optional."""

    def __init__(self, source: Grid, flip_x: bool, flip_y: bool, swap: bool) -> None:
        self.source, self.flip_x, self.flip_y, self.swap = source, flip_x, flip_y, swap
        self.target = source.transposed() if swap else source
        self.cells = [self.move_within(cell, source.width, source.height) for cell in source.cells]
        self.links = [self.target.between[self.cells[a], self.cells[b]] for a, b in source.ends]

    def move_within(self, place: int, width: int, height: int) -> int:
        """Where one of `width` by `height` places goes. They are numbered row by row."""
        y, x = divmod(place, width)
        x = width - 1 - x if self.flip_x else x
        y = height - 1 - y if self.flip_y else y
        return x * height + y if self.swap else y * width + x

    def move_way(self, way: int) -> int:
        """Where an arrow that pointed LEFT, RIGHT, UP or DOWN now points."""
        return way ^ (self.flip_x if way < UP else self.flip_y) ^ UP * self.swap

    @property
    def inverse(self) -> "Symmetry":
        flip_x, flip_y = (self.flip_y, self.flip_x) if self.swap else (self.flip_x, self.flip_y)
        return symmetries(self.target)[4 * flip_x + 2 * flip_y + self.swap]

    def move(self, links: int) -> int:
        return mask_of(map(self.links.__getitem__, bits(links)))


@cache
def symmetries(grid: Grid) -> tuple[Symmetry, ...]:
    """All eight, the identity first."""
    return tuple(Symmetry(grid, *choice) for choice in product((False, True), repeat=3))
