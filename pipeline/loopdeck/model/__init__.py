"""Boards, links, loops, symmetries and constraints. docs/glossary.md has the words."""

from loopdeck.model.clue import HOLLOW, SOLID, Clue, ClueKind, Ink, clue_of
from loopdeck.model.constraint import Constraint, Count, Placements
from loopdeck.model.grid import MAX_SIDE, Grid, bits, grid_of, mask_of
from loopdeck.model.places import BLANK, WALL, InMargin, InSquares, ListedSquares, OnLinks, UnderBoard
from loopdeck.model.puzzle import Puzzle, Rules, by_name
from loopdeck.model.symmetry import Symmetry, symmetries
from loopdeck.model.view import View, view_of
from loopdeck.model.wish import Wish, Wishes

LEVELS = ("easy", "medium", "hard", "expert")
BEYOND = "beyond"
