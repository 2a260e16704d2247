"""Stage 4: keeping out repeated shapes, slid twins and loops that look alike."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from loopdeck.canon import family_of_shape
from loopdeck.model import Grid, symmetries


class Seen:
    """Shapes that may not be used again, each with the reason."""

    def __init__(self, wrap: bool) -> None:
        self.wrap = wrap
        self.shapes: dict[str, str] = {}
        self.families: set[str] = set()

    def add(self, shape: str, family: str, reason: str = "repeats a shape") -> None:
        self.shapes.setdefault(shape, reason)
        self.families.add(family)

    def bar(self, shapes: Iterable[str], reason: str) -> None:
        for shape in shapes:
            self.add(shape, family_of_shape(shape, self.wrap), reason)


class Gallery:
    """Loops of one size, held so that a new one is compared with all of them at once."""

    def __init__(self, grid: Grid, loops: Iterable[int] = ()) -> None:
        self._turns = [symmetry for symmetry in symmetries(grid) if symmetry.target is grid]
        self._bytes = 8 * (grid.link_count // 64 + 1)
        self._words = np.zeros((self._bytes // 8, len(self._turns), 16), np.uint64)
        self._lengths = np.zeros(16, np.int16)
        self._count = 0
        for loop in loops:
            self.add(loop)

    def _split(self, loop: int) -> NDArray[np.uint64]:
        return np.frombuffer(loop.to_bytes(self._bytes, "little"), "<u8")

    def add(self, loop: int) -> None:
        if self._count == len(self._lengths):
            self._words = np.concatenate([self._words, self._words], axis=2)
            self._lengths = np.concatenate([self._lengths, self._lengths])
        for index, symmetry in enumerate(self._turns):
            self._words[:, index, self._count] = self._split(symmetry.move(loop))
        self._lengths[self._count] = loop.bit_count()
        self._count += 1

    def likeness(self, loop: int) -> NDArray[np.float64]:
        """For each loop held: shared links over combined links, under the turn or flip that shares most."""
        shared = np.zeros((len(self._turns), self._count), np.int16)
        for held, word in zip(self._words, self._split(loop), strict=True):
            shared += np.bitwise_count(held[:, : self._count] & word)
        most = shared.max(axis=0)
        return np.asarray(most / (self._lengths[: self._count] + loop.bit_count() - most))

    def closest(self, loop: int) -> float:
        return float(self.likeness(loop).max(initial=0))
