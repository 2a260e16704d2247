"""A rule over some links, able to judge both a finished drawing and a partial one."""

from collections.abc import Callable, Collection, Sequence
from functools import cache, lru_cache

from .grid import Cell, Grid, members, name, off


class Clash(Exception):
    """A rule cannot be met. The argument is the links and turns to blame."""


class Rule:
    def __init__(self, links: int) -> None:
        self.links = links
        #: Every fact that it reads.
        self.scope = links | off(links)

    def faults(self, drawing: int) -> list[str]:
        """What a finished drawing breaks."""
        raise NotImplementedError

    def implied(self, facts: int) -> int:
        """Facts that every way of meeting the rule has, given these. Raises Clash if there is no way."""
        raise NotImplementedError

    def packed(self) -> "Rule":
        """The same rule with its links moved to the lowest bits, where rules of one shape are one rule."""
        raise NotImplementedError

    def _pack(self, facts: int) -> int:
        return sum([1 << place for place, fact in enumerate(members(self.scope)) if facts & fact])


class _Tally(Rule):
    """The number of `links` drawn is `total`."""

    def __init__(self, label: str, links: int, total: int) -> None:
        super().__init__(links)
        self.label, self.total = label, total

    def faults(self, drawing: int) -> list[str]:
        return [] if (drawing & self.links).bit_count() == self.total else [self.label]

    def implied(self, facts: int) -> int:
        drawn = facts & self.links
        undecided = self.links ^ drawn ^ facts >> 1 & self.links
        least = drawn.bit_count()
        most = least + undecided.bit_count()
        if not least <= self.total <= most:
            raise Clash(self.links)
        return undecided if self.total == most else off(undecided) if self.total == least else 0

    def packed(self) -> Rule:
        return tally("", self._pack(self.links), self.total)


tally: Callable[[str, int, int], Rule] = lru_cache(maxsize=4096)(_Tally)


class _TwoOrNone(Rule):
    """The loop passes once through the cell that has these links, or not at all."""

    def __init__(self, label: str, links: int) -> None:
        super().__init__(links)
        self.label = label

    def faults(self, drawing: int) -> list[str]:
        return [] if (drawing & self.links).bit_count() in (0, 2) else [self.label]

    def implied(self, facts: int) -> int:
        known = facts & self.scope
        drawn = (known & self.links).bit_count()
        undecided = self.links & ~(known | known >> 1)
        if drawn > 2 or (drawn == 1 and not undecided):
            raise Clash(self.links)
        if drawn == 2:
            return off(undecided)
        if undecided.bit_count() == 1:
            return undecided if drawn else off(undecided)
        return 0

    def packed(self) -> Rule:
        return two_or_none("", self._pack(self.links))


two_or_none: Callable[[str, int], Rule] = lru_cache(maxsize=4096)(_TwoOrNone)


def visiting(grid: Grid, blocked: Collection[Cell] = ()) -> list[Rule]:
    """Two links at each open cell, and none at a blocked one."""
    return [
        tally(f"{name(cell)} is blocked", links, 0)
        if cell in blocked
        else tally(f"{name(cell)} needs 2 links", links, 2)
        for cell, links in grid.at.items()
    ]


class OneOf(Rule):
    """At least one of some ways fits. A way is the links that are on, and those that are off."""

    def __init__(self, label: str, links: int, ways: Sequence[tuple[int, int]]) -> None:
        for on, empty in ways:
            links |= on | empty
        super().__init__(links)
        self.label = label
        #: The facts of each way, and those that rule it out.
        self.ways = [(on | off(empty), empty | off(on)) for on, empty in ways]

    def faults(self, drawing: int) -> list[str]:
        facts = drawing & self.links | off(self.links & ~drawing)
        return [self.label] if all(facts & against for _, against in self.ways) else []

    def implied(self, facts: int) -> int:
        shared = -1  # every fact, until a way is found
        for way, against in self.ways:
            if not facts & against:
                shared &= way
        if shared < 0:
            raise Clash(self.links)
        return shared

    def packed(self) -> Rule:
        ways = (
            (self._pack(way & self.links), self._pack(against & self.links)) for way, against in self.ways
        )
        return _one_of("", self._pack(self.links), tuple(ways))


_one_of = cache(OneOf)
