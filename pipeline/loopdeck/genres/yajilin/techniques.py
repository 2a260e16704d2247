"""Yajilin's techniques, easiest first."""

from dataclasses import replace

from loopdeck.deduce.engine import Counted, Deduction
from loopdeck.deduce.techniques import cells, closure, lookahead, regions
from loopdeck.deduce.techniques.phrases import nearby
from loopdeck.deduce.techniques.technique import EASY, Counting
from loopdeck.model import Puzzle


def _say_count(puzzle: Puzzle, deduction: Deduction) -> str:
    return f"count the shaded cells for {puzzle.describe(deduction.clues[0])}"


COUNT = Counting(
    "arrow-count",
    EASY,
    "An arrow that has all its shaded cells puts the rest on the loop. One with no room shades them.",
    "Count along each arrow.",
    ("Count along the arrows in {where}.",),
    _say_count,
    nearby,
    subject=Counted.TOTAL,
)
TECHNIQUES = (
    replace(cells.NO_FORK),
    COUNT,
    closure.FINISHED_LOOP,
    closure.NO_EARLY_CLOSURE,
    regions.EVEN_CUT,
    regions.STAY_CONNECTED,
    *lookahead.LOOKAHEAD,
)
