"""The level and score, from a solve that does not know the answer."""

from loopdeck.deck import Grade, Hints
from loopdeck.deduce.solve.insights import insights_of
from loopdeck.deduce.solve.limits import Limits
from loopdeck.deduce.solve.score import level_name, score
from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.words.hints import hints
from loopdeck.generator.candidate import Rejected
from loopdeck.genres import genre_of
from loopdeck.model import Puzzle

NO_OPENING = "no easy opening"


def grade(puzzle: Puzzle, limits: Limits) -> Trace:
    """The solve of a puzzle that meets the limits. It makes no words."""
    trace = Trace(puzzle, genre_of(puzzle).techniques, limits.top_level, lookahead=limits.most_moves)
    if not trace.solved:
        raise Rejected("grade", "too hard")
    if limits.level is not None and trace.level < limits.level:
        raise Rejected("grade", "too easy")
    if limits.soft and not trace.opening:
        raise Rejected("grade", NO_OPENING)
    if shortfall := limits.shortfall(puzzle.grid, trace.level, insights_of(trace)):
        raise Rejected("grade", shortfall)
    for miss in limits.misses(trace):
        raise Rejected("grade", miss)
    return trace


def grade_of(trace: Trace) -> Grade:
    return Grade(level_name(trace.level), score(trace))


def hints_of(trace: Trace) -> Hints:
    return Hints(*hints(trace).texts)
