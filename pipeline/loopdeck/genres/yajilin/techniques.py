"""Yajilin's techniques, easiest first."""

from dataclasses import replace

from loopdeck.deduce.engine import Deduction
from loopdeck.deduce.techniques import cells, closure, lookahead, regions
from loopdeck.deduce.techniques.ladder import Rung, ladder
from loopdeck.deduce.techniques.phrases import nearby
from loopdeck.deduce.techniques.technique import EASY, Counting
from loopdeck.genres.yajilin import corollaries, counting
from loopdeck.model import Puzzle

_CELL_RULE = replace(cells.NO_FORK, draws=False, rules_out=False, shades=False, unshades=False)
NO_ENTRY = replace(
    _CELL_RULE,
    name="no-entry",
    summary="No line enters a shaded cell, or one that has its two links.",
    idea="Shaded and finished cells act as walls. See what they shut off.",
    nudges=("Shaded and finished cells act as walls. See what they shut off in {where}.",),
    rules_out=True,
)
IN_AND_OUT = replace(
    _CELL_RULE,
    name="in-and-out",
    summary="A cell that is on the loop, and has only two exits left, uses both.",
    idea="A cell that cannot be shaded needs a way in and a way out. Look for one that is hemmed in.",
    nudges=(
        "A cell that cannot be shaded needs a way in and a way out. Which one in {where} is hemmed in?",
        "A line can never just stop. Count the ways in and out of each cell in {where}.",
    ),
    draws=True,
)
DEAD_END = replace(
    _CELL_RULE,
    name="dead-end",
    summary="A cell with fewer than two exits left is shaded.",
    idea="Look for an empty cell that the loop could not get into and out of.",
    nudges=("Could the loop still get into and out of every empty cell in {where}?",),
    shades=True,
)
ON_THE_LOOP = replace(
    _CELL_RULE,
    name="on-the-loop",
    summary="A cell beside a shaded one is on the loop, as is one that the line enters.",
    idea="Dot the cells that cannot be shaded, starting with those beside a shaded one.",
    nudges=("Which cells in {where} can no longer be shaded?",),
    unshades=True,
)


def _say_two_ways(puzzle: Puzzle, deduction: Deduction) -> str:
    cell = puzzle.view.cells_words(deduction.cells[0])
    return f"{cell} has only two ways out, and a shaded neighbour would leave it a dead end"


CORNER = Counting(
    "corner",
    EASY,
    "A corner, of the board or made by clues, is shaded or uses both its exits. Either way, its two "
    "neighbours are on the loop.",
    "Look in the corners, and in those that clues make. Could a cell beside one be shaded?",
    ("There is a corner in {where}, with only two ways out. Could a cell beside it be shaded?",),
    _say_two_ways,
    nearby,
    subject=corollaries.corners,
)
TWO_WAYS_OUT = replace(
    CORNER,
    name="two-ways-out",
    summary="Shaded cells and finished lines make new corners. A cell with only two ways out left has both "
    "of those neighbours on the loop.",
    idea="Look for an empty cell that has only two ways out left. Could a neighbour of it be shaded?",
    nudges=("One empty cell in {where} has only two ways out left. Could a neighbour of it be shaded?",),
    subject=corollaries.new_corners,
)

#: Fitted to setters' levels; `benchmarks/levels.py` says how well.
TECHNIQUES = ladder(
    easy=Rung(
        [
            cells.GIVENS,
            DEAD_END,
            IN_AND_OUT,
            NO_ENTRY,
            ON_THE_LOOP,
            counting.ARROW_COUNT,
            counting.JUST_ENOUGH_ROOM,
            closure.FINISHED_LOOP,
            closure.NO_EARLY_CLOSURE,
            counting.SUBTRACTION,
            CORNER,
        ]
    ),
    medium=Rung(
        [
            TWO_WAYS_OUT,
            counting.ALONG_THE_EDGE,
            closure.FORCED_CORNER,
            counting.ONE_OF_TWO,
            regions.EVEN_CUT,
            regions.STAY_CONNECTED,
        ]
    ),
    hard=Rung([lookahead.SHORT_WHAT_IF, lookahead.SHORT_SPLIT], steps=3),
    expert=Rung([lookahead.LONG_WHAT_IF, lookahead.LONG_SPLIT], steps=6),
)
