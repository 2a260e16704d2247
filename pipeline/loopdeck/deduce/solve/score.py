"""A number for a trace. It is a solver's estimate, and has not been fitted to people's times."""

from loopdeck.deduce.solve.insights import insights_of
from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.techniques.technique import is_given
from loopdeck.model import BEYOND, LEVELS

#: For each level, the work that puts a puzzle half way up it, unless the genre has its own, and
#: how steeply scores rise round that.
_CURVES = ((1.8, 8.0), (1.35, 3.4), (1.25, 3.0), (1.1, 1.6), (2.0, 1.0))
_LOWER_LEVEL = 0.1  # how much a step counts for each level that it lies below the puzzle's
#: Length is mostly divided out, or every large board would sit at the top of its level.
_LENGTH = 0.7
_INSIGHTS = 0.3  # an insight adds less to a long solve, for the same reason
_MOVES_PER_STEP = 3  # so many further moves in a step count as much as another step


def level_name(level: int) -> str:
    return (*LEVELS, BEYOND)[level]


def work(trace: Trace) -> float:
    """A step counts for more the longer its argument, and the fewer the other uses of its technique.
    Each insight then adds a share."""
    weights = [
        _LOWER_LEVEL ** max(0, trace.level - step.technique.level)
        * (1 + (len(step.moves) - 1 + step.lookahead) / _MOVES_PER_STEP)
        / step.options
        for step in trace.steps
        if not is_given(step.technique)
    ]
    steps = max(1, len(weights))
    return float(sum(weights) / steps**_LENGTH * (1 + len(insights_of(trace).steps) / steps**_INSIGHTS))


def score(trace: Trace) -> float:
    """1 to 2 for easy, 2 to 3 for medium, and so on, so that scores and levels never disagree."""
    usual, steepness = _CURVES[trace.level]
    typical = next((each.typical for each in trace.techniques if each.level == trace.level), 0) or usual
    odds: float = (work(trace) / typical) ** steepness
    return round(trace.level + 1 + 0.99 * odds / (1 + odds), 2)
