"""Where a solve gets interesting: its insights, and how far it has come before the first."""

from typing import NamedTuple

from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.techniques.technique import EASY, EXPERT, HARD, MEDIUM, is_given
from loopdeck.model import Grid, view_of

#: By default, a puzzle of at least ROOMY cells that is not easy has two insights, and this onset at most.
#: From LARGE cells, a medium or hard one has three.
ROOMY, LARGE, LATEST_ONSET = 30, 64, 0.5
#: Among this many roomy medium or hard puzzles of one size, half have insights of two techniques.
VARIED_SHELF = 12
LAST_PART = 5  # a step in the last fifth of the loop only tidies up
BETWEEN = 2  # links that easier steps must draw, for the next hard step to be a fresh insight


class Insights(NamedTuple):
    #: Their indexes among the steps, and their techniques.
    steps: tuple[int, ...] = ()
    techniques: tuple[str, ...] = ()
    #: The share of the answer that is drawn before the first step of the puzzle's own level.
    onset: float = 0.0

    @property
    def is_varied(self) -> bool:
        return len(set(self.techniques)) > 1


def insights_of(trace: Trace) -> Insights:
    """An insight is a step of the puzzle's own level that is not just more of the one before."""
    if (level := trace.level) == EASY:
        return Insights()
    links = [(step.facts & trace.links).bit_count() for step in trace.steps]
    total, drawn = sum(links), trace.puzzle.ink().givens.bit_count()
    indexes, onset, since_last = [], None, BETWEEN
    for index, step in enumerate(trace.steps):
        if is_given(step.technique):
            continue
        if step.technique.level < level:
            since_last += links[index]
        else:
            if onset is None:
                onset = drawn / max(1, total)
            if since_last >= BETWEEN and LAST_PART * (total - drawn) >= total:
                indexes.append(index)
            since_last = 0
        drawn += links[index]
    techniques = tuple(trace.steps[index].technique.name for index in indexes)
    return Insights(tuple(indexes), techniques, 1.0 if onset is None else onset)


def is_roomy(grid: Grid) -> bool:
    return len(view_of(grid).squares) >= ROOMY


def default_insights(grid: Grid, level: int) -> int:
    """The fewest that a generated puzzle has, unless its recipe says otherwise."""
    if not (is_roomy(grid) and EASY < level <= EXPERT):
        return 0
    return 3 if level < EXPERT and len(view_of(grid).squares) >= LARGE else 2


def wants_variety(grid: Grid, level: int) -> bool:
    return is_roomy(grid) and level in (MEDIUM, HARD)
