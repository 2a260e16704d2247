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
    path = Trace(puzzle, genre_of(puzzle).techniques, limits.top_level, lookahead=limits.most_moves)
    if not path.solved:
        raise Rejected("grade", "too hard")
    if limits.level is not None and path.level < limits.level:
        raise Rejected("grade", "too easy")
    if limits.soft and not path.opening:
        raise Rejected("grade", NO_OPENING)
    if shortfall := limits.shortfall(puzzle.grid, path.level, insights_of(path)):
        raise Rejected("grade", shortfall)
    for miss in limits.misses(path):
        raise Rejected("grade", miss)
    return path


def grade_of(path: Trace) -> Grade:
    return Grade(level_name(path.level), score(path))


def hints_of(path: Trace) -> Hints:
    return Hints(*hints(path).texts)
