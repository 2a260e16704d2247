"""The level and score, from a solve that does not know the answer."""

from loopdeck.deck import Grade, Hints
from loopdeck.deduce.quick.solver import QuickSolver
from loopdeck.deduce.solve.insights import LATEST_ONSET, default_insights, insights_of
from loopdeck.deduce.solve.levels import quota
from loopdeck.deduce.solve.limits import Limits
from loopdeck.deduce.solve.score import level_name, score
from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.techniques.technique import EASY, EXPERT, MEDIUM
from loopdeck.deduce.words.hints import hints
from loopdeck.generator.candidate import Rejected, TooEasy
from loopdeck.generator.search.pace import estimate
from loopdeck.genres import genre_of
from loopdeck.model import Puzzle, Wish

NO_OPENING = "no easy opening"


def screen(puzzle: Puzzle, loop: int, limits: Limits) -> None:
    """Reject what `grade` would, as far as the quick solver can tell. That takes a small part of the time."""

    def solver_at(level: int, searches: bool = True) -> QuickSolver:
        return QuickSolver(genre_of(puzzle).techniques, limits._replace(level=level), searches=searches)

    if limits.level and limits.seeks_insights:
        if not (doubt := solver_at(limits.level - 1).doubt(puzzle, loop)):
            raise TooEasy(puzzle, loop)
        if limits.is_paced(puzzle.grid) and (loop & ~doubt).bit_count() > LATEST_ONSET * loop.bit_count():
            raise Rejected("grade: late onset")
    if (
        limits.soft
        and limits.most_moves
        and loop & ~solver_at(EASY).doubt(puzzle, loop) == puzzle.ink().givens
    ):
        raise Rejected(f"grade: {NO_OPENING}")
    # Lower down, the estimate is no better than a guess, and a careful solve is cheap.
    level, lowest = limits.level or EASY, MEDIUM if puzzle.rules.clues_are_local else EXPERT
    steps = quota(genre_of(puzzle).techniques, puzzle.grid, level)
    fewest = min(limits.fewest_insights(puzzle.grid, level), default_insights(puzzle.grid, level))
    if level < lowest or max(steps, fewest) < 2:
        return
    own, easier = (solver_at(each, searches=False) for each in (level, level - 1))
    if own.doubt(puzzle, loop):  # it takes a search that compiled code lacks
        return
    pace = estimate(easier.stalls(puzzle, loop, own.found()), loop, steps, Wish(fewest))
    if pace.steps < steps:
        raise TooEasy(puzzle, loop)
    if 0 < pace.insights < fewest:
        raise Rejected("grade: too few insights")


def solve_of(puzzle: Puzzle, limits: Limits) -> Trace:
    return Trace(puzzle, genre_of(puzzle).techniques, limits.top_level, lookahead=limits.most_moves)


def grade(puzzle: Puzzle, limits: Limits, trace: Trace | None = None) -> Trace:
    """The solve of a puzzle that meets the limits, unless that is at hand. It makes no words."""
    trace = trace or solve_of(puzzle, limits)
    if not trace.solved:
        raise Rejected("grade: too hard")
    if limits.level is not None and trace.level < limits.level:
        raise TooEasy(puzzle, trace.loop)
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
