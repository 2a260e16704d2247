"""Boards, links, loops, symmetries and constraints: the words that every other layer uses.

cell        a square of the board, numbered row by row from A1
link        a possible segment between two neighbouring cells, numbered by its two cells
links, loop a set of links, held as an int with one bit for each
strand      links that follow on from each other, going straight over at a crossing
facts       what a solver knows, as an int: bit i says link i is on, bit i + grid.link_count says it is off
clue        one thing that a puzzle tells about its answer
constraint  a rule over a few links, which SAT and deduction both read
"""

from loopdeck.model.clue import Clue, ClueKind, Form, Ink, clue_of
from loopdeck.model.constraint import Constraint, Count, Placements
from loopdeck.model.grid import MAX_SIDE, Grid, bits, grid_of, mask_of
from loopdeck.model.puzzle import Puzzle, Rules
from loopdeck.model.symmetry import Symmetry, symmetries
from loopdeck.model.wish import Wish, Wishes

LEVELS = ("easy", "medium", "hard", "expert")
BEYOND = "beyond"

__all__ = [
    "BEYOND",
    "LEVELS",
    "MAX_SIDE",
    "Clue",
    "ClueKind",
    "Constraint",
    "Count",
    "Form",
    "Grid",
    "Ink",
    "Placements",
    "Puzzle",
    "Rules",
    "Symmetry",
    "Wish",
    "Wishes",
    "bits",
    "clue_of",
    "grid_of",
    "mask_of",
    "symmetries",
]
