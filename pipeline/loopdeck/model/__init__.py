"""Boards, links, loops, symmetries and constraints: the words that every other layer uses.

cell        a point that the loop may pass through, numbered row by row from A1
link        a possible segment between two neighbouring cells, numbered by its two cells
face        the space that four links enclose, numbered row by row
square      a square of the printed board: a cell, or a face where the loop runs on dots
view        the board as a player sees it: its size, its squares, and the words for its cells and links
place       where one clue may stand: a cell, a face, a link, or a row or column of the margin
links, loop a set of links, held as an int with one bit for each
strand      links that follow on from each other, going straight over at a crossing
facts       what a solver knows, as an int: bit i says link i is on, bit i + grid.link_count says it is off
clue        one thing that a puzzle tells about its answer
constraint  a rule over a few links, which SAT and deduction both read
"""

from loopdeck.model.clue import HOLLOW, SOLID, Clue, ClueKind, Form, Ink, clue_of
from loopdeck.model.constraint import Constraint, Count, Placements
from loopdeck.model.grid import MAX_SIDE, Grid, bits, grid_of, mask_of
from loopdeck.model.puzzle import Puzzle, Rules
from loopdeck.model.symmetry import Symmetry, symmetries
from loopdeck.model.view import View, view_of
from loopdeck.model.wish import Wish, Wishes

LEVELS = ("easy", "medium", "hard", "expert")
BEYOND = "beyond"

__all__ = [
    "BEYOND",
    "HOLLOW",
    "LEVELS",
    "MAX_SIDE",
    "SOLID",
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
    "View",
    "Wish",
    "Wishes",
    "bits",
    "clue_of",
    "grid_of",
    "mask_of",
    "symmetries",
    "view_of",
]
