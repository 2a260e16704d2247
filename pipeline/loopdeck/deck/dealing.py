"""The order in which puzzles are dealt into games."""

import math
from collections.abc import Sequence

from loopdeck.deck.entry import Entry
from loopdeck.genres import genre_of


def difficulties(entries: Sequence[Entry]) -> list[float]:
    """Their scores; or their efforts if they differ in size, which a score leaves out."""
    if len({entry.puzzle.grid for entry in entries}) > 1:
        return [*map(_effort, entries)]
    return [entry.grade.score if entry.grade else math.inf for entry in entries]


def _effort(entry: Entry) -> float:
    """One that is broken, or that no fair solve finishes, comes last."""
    # Most commands that open a deck never load the solver.
    from loopdeck.deduce.solve.effort import effort
    from loopdeck.deduce.solve.trace import Trace
    from loopdeck.deduce.techniques.lookahead import FAIR

    if not (entry.grade and entry.has_clues):
        return math.inf
    try:
        trace = Trace(entry.puzzle, genre_of(entry.puzzle).techniques, lookahead=FAIR)
    except ValueError:  # it has no loop
        return math.inf
    return effort(trace.steps) if trace.solved else math.inf
