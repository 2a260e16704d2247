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


def too_soft(puzzle: Puzzle, loop: int, limits: Limits) -> str | None:
    """Why `grade` would reject a puzzle of which the level below draws too much. This is far quicker."""
    if not (limits.level and limits.seeks_insights):
        return None
    easier = QuickSolver(genre_of(puzzle).techniques, limits._replace(level=limits.level - 1))
    if not (doubt := easier.doubt(puzzle, loop)):
        return "too easy"
    is_late = (loop & ~doubt).bit_count() > LATEST_ONSET * loop.bit_count()
    return "late onset" if is_late and limits.is_paced(puzzle.grid) else None


def solve_of(puzzle: Puzzle, limits: Limits) -> Trace:
    return Trace(puzzle, genre_of(puzzle).techniques, limits.top_level, lookahead=limits.most_moves)


def grade(puzzle: Puzzle, limits: Limits, trace: Trace | None = None) -> Trace:
    """The solve of a puzzle that meets the limits, unless that is at hand. It makes no words."""
    trace = trace or solve_of(puzzle, limits)
    if not trace.solved:
        raise Rejected("grade: too hard")
    if limits.level is not None and trace.level < limits.level:
        raise Rejected("grade: too easy")
    if limits.soft and not trace.opening:
        raise Rejected(f"grade: {NO_OPENING}")
    if shortfall := limits.shortfall(puzzle.grid, trace.level, insights_of(trace)):
        raise Rejected(f"grade: {shortfall}")
    for miss in limits.misses(trace):
        raise Rejected(f"grade: {miss}")
    return trace


def grade_of(trace: Trace) -> Grade:
    return Grade(level_name(trace.level), score(trace))


def hints_of(trace: Trace) -> Hints:
    return Hints(*hints(trace).texts)
