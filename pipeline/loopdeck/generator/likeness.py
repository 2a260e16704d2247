"""How alike two loops of one size look: shared links over combined links, under the best turn or flip."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from loopdeck.model import Grid, symmetries


class Gallery:
    """Loops of one size, held as 64-bit words so that one loop is compared with all of them at once."""

    def __init__(self, grid: Grid, loops: Iterable[int] = ()) -> None:
        self._grid = grid
        self._turns = [symmetry for symmetry in symmetries(grid) if symmetry.target is grid]
        self._word_count = -(-grid.link_count // 64)
        self._loops = list(loops)
        self._words = self._as_words([])
        self._lengths = np.zeros(0, np.uint16)

    def copy(self) -> "Gallery":
        return Gallery(self._grid, self._loops)

    def add(self, loop: int) -> None:
        self._loops.append(loop)

    def nearest(self, loop: int, *, other: bool = False) -> tuple[float, int]:
        """The greatest likeness and the loop that has it, or (0, 0). With `other`, not the loop itself."""
        if not self._loops:
            return 0.0, 0
        self._catch_up()
        views = self._as_words([symmetry.move(loop) for symmetry in self._turns])
        by_view = np.zeros((len(self._turns), len(self._loops)), np.uint16)
        for ours, theirs in zip(views, self._words, strict=True):
            by_view += np.bitwise_count(ours[:, None] & theirs)
        shared = by_view.max(axis=0)
        likeness = shared / (self._lengths + loop.bit_count() - shared)
        if other:
            likeness[(self._words == views[:, :1]).all(axis=0)] = 0
        best = int(likeness.argmax())
        return (float(likeness[best]), self._loops[best]) if likeness[best] else (0.0, 0)

    def closest(self, loop: int) -> float:
        return self.nearest(loop)[0]

    def _catch_up(self) -> None:
        if added := self._loops[len(self._lengths) :]:
            self._words = np.hstack([self._words, self._as_words(added)])
            self._lengths = np.hstack([self._lengths, np.array([*map(int.bit_count, added)], np.uint16)])

    def _as_words(self, loops: list[int]) -> NDArray[np.uint64]:
        """A row for each word, and a column for each loop."""
        data = b"".join(loop.to_bytes(8 * self._word_count) for loop in loops)
        return np.frombuffer(data, np.uint64).reshape(-1, self._word_count).T.copy()
