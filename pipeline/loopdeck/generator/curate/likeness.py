"""How alike two loops of one size look: shared links over combined links, under the best turn or flip."""

from array import array
from collections.abc import Iterable

from loopdeck.model import Grid, symmetries

_BULK = 300  # loops; a deck with fewer is compared in less time than numpy takes to load


class Gallery:
    """Loops of one size, held as 64-bit words so that one loop can be compared with them all at once."""

    def __init__(self, grid: Grid, loops: Iterable[int] = ()) -> None:
        self._grid = grid
        self._turns = [symmetry for symmetry in symmetries(grid) if symmetry.target is grid]
        self._loops: list[int] = []
        self._lengths = array("H")
        #: By the first link of each word: that word of every loop.
        self._words = {shift: array("Q") for shift in range(0, grid.link_count, 64)}
        for loop in loops:
            self.add(loop)

    def copy(self) -> "Gallery":
        return Gallery(self._grid, self._loops)

    def add(self, loop: int) -> None:
        self._loops.append(loop)
        self._lengths.append(loop.bit_count())
        for shift, words in self._words.items():
            words.append((loop >> shift) % 2**64)

    def nearest(self, loop: int, *, other: bool = False) -> tuple[float, int]:
        """The greatest likeness and the loop that has it, or (0, 0). With `other`, not the loop itself."""
        views, best = [symmetry.move(loop) for symmetry in self._turns], (0.0, 0)
        for rival in self._loops if len(self._loops) < _BULK else self._likeliest(loop, views, other):
            shared = max([(view & rival).bit_count() for view in views])
            likeness = shared / (loop.bit_count() + rival.bit_count() - shared)
            if likeness > best[0] and not (other and rival == loop):
                best = likeness, rival
        return best

    def _likeliest(self, loop: int, views: list[int], other: bool) -> list[int]:
        import numpy as np

        by_view = np.zeros((len(views), len(self._loops)), np.uint16)
        for shift, words in self._words.items():
            ours = np.array([[(view >> shift) % 2**64] for view in views], np.uint64)
            by_view += np.bitwise_count(ours & np.frombuffer(words, np.uint64))
        shared = by_view.max(axis=0)
        likeness = shared / (np.frombuffer(self._lengths, np.uint16) + loop.bit_count() - shared)
        if other:
            likeness[[n for n in np.flatnonzero(likeness == 1) if self._loops[n] == loop]] = 0
        return [self._loops[likeness.argmax()]]

    def closest(self, loop: int) -> float:
        return self.nearest(loop)[0]
