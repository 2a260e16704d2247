"""The verifier's rule for Bends."""

from ..grid import EAST, WEST, name
from ..rule import tally

TORUS = False
MIN_SIDE = 2
KINDS = ("bend",)


def rules(grid, clues):
    found = [tally(f"{name(cell)} needs 2 links", links, 2) for cell, links in grid.at.items()]
    for text in clues.get("bend") or ():
        across = sum(grid.exit.get((grid.cell(text), way), 0) for way in (EAST, WEST))
        found.append(tally(f"the loop turns at {text}", across, 1))
    return found
