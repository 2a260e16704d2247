"""Tidying a puzzle whose clues have strayed from their pattern. The loop stays, and the clues climb: a group
goes, comes or is swapped for another, if the board then looks more regular and grades the same."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from loopdeck.deduce.quick.solver import QuickSolver
from loopdeck.deduce.solve.trace import Trace
from loopdeck.generator.candidate import Rejected
from loopdeck.generator.layouts import windows
from loopdeck.generator.search.grade import grade, screen
from loopdeck.model import Puzzle, mask_of
from loopdeck.recipe.order import Order

_CLUE, _MISMATCH = 1, 0.4  # in windows: what a clue weighs, and one that is unlike its opposite
_DETOUR = 4  # how much more cluttered a board may be, on the way to a neater one
_MOST_SOLVES, _SMALL = 12, 200  # how many it grades, on a board of up to so many cells
_MOST_WORK = 100_000  # the boards that it tries, times their cells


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

    def nearby(now: int) -> Iterator[tuple[int, Puzzle]]:
        """The untried boards that the quick solver finishes, the neatest first."""
        here, gone = ([0, *(group for group in values if bool(group & now) == is_in)] for is_in in (1, 0))
        swaps = {now ^ old ^ new for old, new in product(here, gone)} - tried
        for cost, squares in sorted((clutter(each), each) for each in swaps):
            if cost > least + _DETOUR or len(tried) * len(grid.cells) > _MOST_WORK:
                return
            tried.add(squares)
            other = puzzle.with_clues(clue for clue in fullest.clues if squares >> clue.place & 1)
            if not (theme.flaw(other, loop) or solver.doubt(other, loop)):
                yield squares, other

    start = mask_of(clue.place for clue in puzzle.clues)
    best, least, tried, choices = (puzzle, trace), clutter(start), {start}, nearby(start)
    for _ in range(min(_MOST_SOLVES, _MOST_SOLVES * _SMALL // len(grid.cells))):
        if not (choice := next(choices, None)):
            break
        with suppress(Rejected):
            squares, other = choice
            screen(other, loop, limits)
            solve, choices = grade(other, limits), nearby(squares)
            if clutter(squares) < least:
                best, least = (other, solve), clutter(squares)
    return best
