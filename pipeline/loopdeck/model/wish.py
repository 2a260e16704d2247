"""What a designer accepts."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple


class Wish(NamedTuple):
    """The values that a designer accepts for one measure of a loop, such as its crossings."""

    low: float = 0
    high: float = float("inf")
    only: tuple[int, ...] = ()

    def allows(self, value: float) -> bool:
        return self.low <= value <= self.high and (not self.only or value in self.only)

    @property
    def most(self) -> float:
        return max(self.only, default=self.high)

    def gap(self, value: float) -> float:
        """How far a value lies outside the range."""
        return max(self.low - value, value - self.high, 0)

    def among(self, values: Iterable[int]) -> list[int]:
        return [value for value in values if self.allows(value)]


Wishes = Mapping[str, Wish]
