"""A number for a trace. It is a solver's estimate, and has not been fitted to people's times."""

from loopdeck.deduce.trace import Trace
from loopdeck.model import BEYOND, LEVELS

#: For each level, the work that puts a puzzle half way up it.
_TYPICAL_WORK = (24, 7, 10, 14, 30)
_LOWER_LEVEL = 0.12  # how much a round counts for each level that it lies below the puzzle's
_WAVES_PER_ROUND = 4  # a what-if of this depth counts double


def level_name(level: int) -> str:
    return (*LEVELS, BEYOND)[level]


def score(trace: Trace) -> float:
    """1 to 2 for easy, 2 to 3 for medium, and so on, so that scores and levels never disagree."""
    level = trace.level
    work = 0.0
    for technique, _, moves, options in trace.rounds:
        if not technique.given:
            weight = _LOWER_LEVEL ** (level - technique.level)
            work += weight * (1 + moves[0].depth / _WAVES_PER_ROUND) * (1 + 0.5 / options)
    tightest = min(round_.options for round_ in trace.rounds if round_.technique.level == level)
    return round(level + 1 + 0.89 * work / (work + _TYPICAL_WORK[level]) + 0.1 / tightest, 2)
