"""Keeping out repeated shapes, slid twins and loops that look alike."""

from collections.abc import Iterable

from loopdeck.generator.candidate import Candidate
from loopdeck.generator.likeness import Gallery
from loopdeck.model.canon import family_of_shape

_REPEAT = "repeats a shape"


class Seen:
    """Shapes that may not be used again, each with the reason."""

    def __init__(self, wrap: bool) -> None:
        self.wrap = wrap
        self.shapes: dict[str, str] = {}
        self.families: set[str] = set()

    def add(self, shape: str, family: str, reason: str = _REPEAT) -> None:
        self.shapes.setdefault(shape, reason)
        self.families.add(family)

    def bar(self, shapes: Iterable[str], reason: str = _REPEAT) -> None:
        for shape in shapes:
            self.add(shape, family_of_shape(shape, self.wrap), reason)


class Sieve:
    """Lets through candidates whose shapes are not `seen`, each once; with `apart`, only those no more
    like that gallery's loops, or each other, than that share."""

    def __init__(self, seen: Seen, apart: tuple[Gallery, float] | None) -> None:
        self._seen, self._here, self._apart = seen, Seen(seen.wrap), apart

    def fault(self, candidate: Candidate) -> str | None:
        if repeat := self._seen.shapes.get(candidate.shape) or self._here.shapes.get(candidate.shape):
            return repeat
        if self._apart and self._apart[0].closest(candidate.loop) > self._apart[1]:
            return "looks like another"
        return None

    def admit(self, candidate: Candidate) -> bool:
        """Gives whether its loop is fresh, and no slid twin of an earlier one."""
        fresh = candidate.family not in self._seen.families and candidate.family not in self._here.families
        self._here.add(candidate.shape, candidate.family)
        if self._apart and fresh:
            self._apart[0].add(candidate.loop)
        return fresh
