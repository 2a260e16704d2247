"""The quick solver's estimate of a solve's pace. Each stall of the level below stands for a step."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from loopdeck.deduce.solve.insights import BETWEEN, LAST_PART
from loopdeck.model import Wish


class Pace(NamedTuple):
    steps: int
    insights: int
    onset: float


def estimate(stalls: Iterable[int], loop: int, wanted: float, wish: Wish) -> Pace:
    """From the links drawn at each stall. It counts no further than the steps `wanted` and the `wish` for
    insights."""
    length, steps, insights, onset, last = loop.bit_count(), 0, 0, 1.0, -BETWEEN - 1
    for steps, drawn in enumerate(map(int.bit_count, stalls), 1):
        insights += drawn - last > BETWEEN and LAST_PART * (length - drawn) >= length
        onset, last = min(onset, drawn / length), drawn
        if steps >= wanted and insights >= wish.low and wish.most == inf:
            break
    return Pace(steps, insights, onset)
