"""The level and score, from a solve that does not know the answer."""

from loopdeck.deck import Grade, Hints
from loopdeck.deduce.quick.solver import QuickSolver
from loopdeck.deduce.solve.insights import LATEST_ONSET, insights_of
from loopdeck.deduce.solve.limits import Limits
from loopdeck.deduce.solve.score import level_name, score
from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.words.hints import hints
from loopdeck.generator.candidate import Rejected
from loopdeck.genres import genre_of
from loopdeck.model import Puzzle

NO_OPENING = "no easy opening"


def check_stiff(puzzle: Puzzle, loop: int, limits: Limits) -> None:
    """Reject a puzzle of which the level below draws too much, without the cost of a careful solve."""
    if not limits.level or not limits.is_paced(puzzle.grid):
        return
    doubt = QuickSolver(genre_of(puzzle).techniques, limits._replace(level=limits.level - 1)).doubt(
        puzzle, loop
    )
    if not doubt:
        raise Rejected("grade", "too easy")
    if (loop & ~doubt).bit_count() > LATEST_ONSET * loop.bit_count():
        raise Rejected("grade", "late onset")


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
