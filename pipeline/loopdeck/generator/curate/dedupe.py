"""Keeping out repeated shapes, repeated layouts, slid twins and loops that look alike."""

from collections.abc import Iterable

from loopdeck.generator.candidate import Candidate
from loopdeck.generator.curate.likeness import Gallery
from loopdeck.generator.layouts import layout_name
from loopdeck.model import Grid, Puzzle
from loopdeck.model.canon import family_of_shape, shape

_REPEAT = "repeats a shape"


class Seen:
    """Shapes that may not be used again, each with the reason."""

    def __init__(self, wrap: bool) -> None:
        self.wrap = wrap
        self.shapes: dict[str, str] = {}
        self.families: set[str] = set()
        self.layouts: set[tuple[int, ...]] = set()

    def add(self, shape: str, family: str, reason: str = _REPEAT) -> None:
        self.shapes.setdefault(shape, reason)
        self.families.add(family)

    def bar(self, shapes: Iterable[str], reason: str = _REPEAT) -> None:
        for name in shapes:
            self.add(name, family_of_shape(name, self.wrap), reason)


class Sieve:
    """Lets through candidates whose shapes are not `seen`, each once; with `apart`, only those no more
    like that gallery's loops, or each other, than that share."""

    def __init__(self, seen: Seen, apart: tuple[Gallery, float] | None) -> None:
        self._seen, self._here, self._apart = seen, Seen(seen.wrap), apart

    @property
    def size(self) -> int:
        return len(self._seen.shapes) + len(self._here.shapes)

    def fault(self, grid: Grid, loop: int) -> str | None:
        """A loop that is kept out once is kept out for good."""
        name = shape(grid, loop)
        if repeat := self._seen.shapes.get(name) or self._here.shapes.get(name):
            return repeat
        if self._apart and self._apart[0].closest(loop) > self._apart[1]:
            return "looks like another"
        return None

    def takes_layout(self, puzzle: Puzzle) -> bool:
        """Whether its clues stand as no others have so far."""
        name = layout_name(puzzle)
        is_new = name not in self._seen.layouts and name not in self._here.layouts
        self._here.layouts.add(name)
        return is_new

    def admit(self, candidate: Candidate) -> bool:
        """Gives whether its loop is fresh, and no slid twin of an earlier one."""
        fresh = candidate.family not in self._seen.families and candidate.family not in self._here.families
        self._here.add(candidate.shape, candidate.family)
        if self._apart and fresh:
            self._apart[0].add(candidate.loop)
        return fresh
