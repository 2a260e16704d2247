"""Borderless Walk's techniques, easiest first."""

from loopdeck.deduce.techniques import balance, cells, closure, exits, lookahead, regions, starve
from loopdeck.genres.borderless_walk import seams

TECHNIQUES = (
    cells.GIVENS,
    cells.FULL_CELL,
    cells.TWO_EXITS,
    seams.SEAM_REACHED,
    seams.SEAM_NEEDS_ALL,
    closure.NO_EARLY_CLOSURE,
    exits.THIRD_EXIT,
    starve.STARVED_NEIGHBOUR,
    regions.BOTTLENECK,
    seams.CUT_PARITY,
    balance.BALANCE,
    *lookahead.LOOKAHEAD,
)
