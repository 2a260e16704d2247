"""Slitherlink's techniques, cheapest first."""

from loopdeck.deduce.engine import BROKEN, Counted, Deduction
from loopdeck.deduce.techniques import cells, closure, lookahead, regions
from loopdeck.deduce.techniques.technique import EASY, Counting
from loopdeck.model import Puzzle


def _number(puzzle: Puzzle, deduction: Deduction) -> str:
    return puzzle.describe(deduction.clues[0])


def _say_number(puzzle: Puzzle, deduction: Deduction) -> str:
    if deduction.facts == BROKEN:
        return f"{_number(puzzle, deduction)} cannot be met"
    if deduction.facts & puzzle.grid.all_links:
        return f"{_number(puzzle, deduction)} needs every edge that it has left"
    return f"{_number(puzzle, deduction)} needs no more edges"


COUNT_EDGES = Counting(
    "count-edges",
    EASY,
    "A number that has all its edges takes no more, and one with none to spare takes the rest.",
    "Count the edges round a number: those that are drawn, and those that are left.",
    ("Count the edges round {where}.",),
    _say_number,
    _number,
    subject=Counted.TOTAL,
)

TECHNIQUES = (
    COUNT_EDGES,
    cells.EVEN_CELL,
    closure.FINISHED_LOOP,
    closure.NO_EARLY_CLOSURE,
    regions.EVEN_CUT,
    regions.STAY_CONNECTED,
    *lookahead.LOOKAHEAD,
)
