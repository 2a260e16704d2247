"""A rule over a few links, able to judge both a finished drawing and a partial one."""

from collections.abc import Collection
from functools import lru_cache


class Rule:
    def __init__(self, label: str, links: int) -> None:
        self.label, self.links = label, links
        self.members = [1 << place for place in range(links.bit_length()) if links >> place & 1]
        self.memo: dict[tuple[int, int], tuple[int, int] | None] = {}

    def holds(self, drawing: int) -> bool:
        raise NotImplementedError

    def implied(self, on: int, off: int) -> tuple[int, int] | None:
        """The links that every way of meeting the rule has on, and off; None if there is no way."""
        raise NotImplementedError


class _Tally(Rule):
    def __init__(self, label: str, links: int, totals: Collection[int]) -> None:
        super().__init__(label, links)
        self.totals = totals

    def holds(self, drawing: int) -> bool:
        return (drawing & self.links).bit_count() in self.totals

    def implied(self, on: int, off: int) -> tuple[int, int] | None:
        undecided = self.links ^ on ^ off
        wanted = [more for more in range(undecided.bit_count() + 1) if on.bit_count() + more in self.totals]
        if not wanted:
            return None
        return undecided if min(wanted) == undecided.bit_count() else 0, undecided if max(wanted) == 0 else 0


@lru_cache(maxsize=4096)
def tally(label: str, links: int, *totals: int) -> Rule:
    """The number of `links` drawn is one of `totals`."""
    return _Tally(label, links, totals)
