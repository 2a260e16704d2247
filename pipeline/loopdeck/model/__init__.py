"""Boards, links, loops, symmetries and constraints. docs/glossary.md has the words."""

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
