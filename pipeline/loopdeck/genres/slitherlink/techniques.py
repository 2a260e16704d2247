"""Slitherlink's techniques, cheapest first."""

from loopdeck.deduce import cells, closure, regions, what_if
from loopdeck.deduce.facts import BROKEN
from loopdeck.deduce.technique import EASY, Counted, Counting
from loopdeck.deduce.units import Finding
from loopdeck.model import Puzzle


def _number(puzzle: Puzzle, finding: Finding) -> str:
    return puzzle.describe(finding.clues[0])


def _say_number(puzzle: Puzzle, finding: Finding) -> str:
    if finding.facts == BROKEN:
        return f"{_number(puzzle, finding)} cannot be met"
    if finding.facts & puzzle.grid.all_links:
        return f"{_number(puzzle, finding)} needs every edge that it has left"
    return f"{_number(puzzle, finding)} needs no more edges"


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
    *what_if.LOOKAHEAD,
)
