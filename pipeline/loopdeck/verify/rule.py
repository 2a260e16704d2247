"""A rule over some links, able to judge both a finished drawing and a partial one."""

from functools import lru_cache

from .grid import off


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


class _Tally(Rule):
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


@lru_cache(maxsize=4096)
def tally(label: str, links: int, total: int) -> Rule:
    """The number of `links` drawn is `total`."""
    return _Tally(label, links, total)
