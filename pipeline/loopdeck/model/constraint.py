"""Local rules. Each covers a few links, and says which patterns of them it allows.

Where cells are shaded, a count's `links` may hold `Grid.shading` too, and it judges a `Puzzle.marked` loop.
"""

import re
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from loopdeck.model.grid import bits


@dataclass(frozen=True, eq=False)
class Count:
    """The number of `links` that are on is one of `allowed`."""

    links: int
    allowed: tuple[int, ...]

    def holds(self, loop: int) -> bool:
        return (loop & self.links).bit_count() in self.allowed

    @property
    def patterns(self) -> list[tuple[int, int]]:
        """Each drawing that it allows, as links on and links off. They are many unless the links are few."""
        drawings = [0]
        for link in bits(self.links):
            drawings += [on | 1 << link for on in drawings]
        return [(on, self.links ^ on) for on in drawings if self.holds(on)]

    def shown_by(self, loop: int) -> int:
        """The links that show a loop to meet the rule, whether they are on or off."""
        return self.links

    def narrow(self, on: int, off: int) -> tuple[int, int] | None:
        """The links now forced on and off, or None if the rule can no longer be met."""
        free = self.links & ~(on | off)
        least = (on & self.links).bit_count()
        most = least + free.bit_count()
        possible = [count for count in self.allowed if least <= count <= most]
        if not possible:
            return None
        return free if possible == [most] else 0, free if possible == [least] else 0


@dataclass(frozen=True, eq=False)
class Placements:
    """At least one pattern fits. A pattern is (links on, links off), and leaves the others free."""

    links: int
    patterns: tuple[tuple[int, int], ...]
    #: The same patterns as texts of 0s and 1s, each over a first stretch of `line`. SAT reads these.
    line: tuple[int, ...] = ()
    spellings: tuple[str, ...] = ()

    @classmethod
    def along(cls, line: tuple[int, ...], spellings: tuple[str, ...]) -> "Placements":
        first = list(accumulate([1 << link for link in line], initial=0))  # the first n links, for each n
        patterns = []
        for spelling in spellings:
            on = 0
            for start, stop in _runs(spelling):
                on |= first[stop] ^ first[start]
            patterns.append((on, first[len(spelling)] ^ on))
        return cls(first[-1], tuple(patterns), line, spellings)

    def holds(self, loop: int) -> bool:
        for on, off in self.patterns:  # noqa: SIM110 (a hot path, and any() is twice as slow)
            if loop & (on | off) == on:
                return True
        return False

    def shown_by(self, loop: int) -> int:
        return next(on | off for on, off in self.patterns if loop & (on | off) == on)


@cache
def _runs(spelling: str) -> list[tuple[int, int]]:
    return [match.span() for match in re.finditer("1+", spelling)]


Constraint = Count | Placements
