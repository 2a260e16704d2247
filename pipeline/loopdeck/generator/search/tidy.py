"""Tidying a puzzle whose clues have strayed from their pattern. The loop stays, and the clues climb: a group
goes, comes or is swapped for another, if the board then looks more regular and grades the same."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from loopdeck.deduce.quick.solver import QuickSolver
from loopdeck.deduce.solve.trace import Trace
from loopdeck.generator.candidate import Rejected
from loopdeck.generator.layouts import windows
from loopdeck.generator.search.grade import grade
from loopdeck.model import Puzzle, mask_of
from loopdeck.recipe.order import Order

_CLUE, _MISMATCH = 1.5, 0.4  # in windows: what a clue weighs, and one that is unlike its opposite
_MOST_SOLVES = 12  # careful ones


def tidied(order: Order, puzzle: Puzzle, loop: int, trace: Trace) -> tuple[Puzzle, Trace]:
    """For an order whose theme has a symmetry. Sets of squares are ints here."""
    theme, grid, limits = order.theme, order.grid, order.limits._replace(level=trace.level)
    fullest = theme.fullest(puzzle.rules, grid, loop) or puzzle
    clues = {clue[:2]: clue for clue in fullest.clues}
    orbits = {theme.orbits[place] for place in clues if place not in theme.needed}
    values = {mask_of(at for _, at in each): {clues[place].value for place in each} for each in orbits}
    mismatched = sum(group for group in values if len(values[group]) > 1)
    solver = QuickSolver(order.genre.techniques, limits, fullest.clues, searches=not limits.most_moves)

    def clutter(squares: int) -> float:
        weight = _CLUE * squares.bit_count() + _MISMATCH * (squares & mismatched).bit_count()
        return windows(grid, squares) + weight

    def neater(puzzle: Puzzle) -> Iterator[Puzzle]:
        """Those that the quick solver finishes, the neatest first."""
        now = mask_of(clue.place for clue in puzzle.clues)
        here, gone = ([0, *(group for group in values if bool(group & now) == is_in)] for is_in in (1, 0))
        most, swaps = clutter(now), (now ^ old ^ new for old, new in product(here, gone))
        for cost, squares in sorted((clutter(each), each) for each in swaps):
            if cost >= most:
                return
            other = puzzle.with_clues(clue for clue in fullest.clues if squares >> clue.place & 1)
            if not (theme.flaw(other, loop) or solver.doubt(other, loop)):
                yield other

    choices = neater(puzzle)
    for _ in range(_MOST_SOLVES):
        if other := next(choices, None):
            with suppress(Rejected):
                puzzle, trace, choices = other, grade(other, limits), neater(other)
    return puzzle, trace
