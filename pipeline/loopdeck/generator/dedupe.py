"""Stage 6: keeping out repeated shapes, slid twins and loops that look alike."""

from collections.abc import Iterable

from loopdeck.model import Grid, symmetries
from loopdeck.model.canon import family_of_shape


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
    """Loops of one size, for finding the one most like another.

    Likeness is shared links over combined links, under the turn or flip that shares most.
    """

    def __init__(self, grid: Grid, loops: Iterable[int] = ()) -> None:
        self._turns = [symmetry for symmetry in symmetries(grid) if symmetry.target is grid]
        self._by_length: dict[int, list[int]] = {}
        for loop in loops:
            self.add(loop)

    def add(self, loop: int) -> None:
        self._by_length.setdefault(loop.bit_count(), []).append(loop)

    def nearest(self, loop: int, *, other: bool = False) -> tuple[float, int]:
        """The greatest likeness and the loop that has it, or (0, 0). With `other`, not the loop itself."""
        best, length = (0.0, 0), loop.bit_count()
        views = [symmetry.move(loop) for symmetry in self._turns]
        for size, held in sorted(self._by_length.items(), key=lambda item: abs(item[0] - length)):
            held = [each for each in held if each != loop] if other and size == length else held
            # Loops of very different lengths cannot share enough to matter.
            for view in views if held and min(length, size) / max(length, size) >= best[0] else ():
                shared = list(map(int.bit_count, map(view.__and__, held)))
                most = max(shared)
                best = max(best, (most / (length + size - most), held[shared.index(most)]))
        return best

    def closest(self, loop: int) -> float:
        return self.nearest(loop)[0]
