"""Round Trip's techniques, cheapest first."""

from loopdeck.deduce import cells, closure, regions, what_if
from loopdeck.genres.round_trip import lines, turns

TECHNIQUES = (
    lines.FULL_OR_ZERO,
    cells.EVEN_CELL,
    lines.OVERLAP,
    lines.SECTION_ENDS,
    lines.NO_ROOM,
    closure.FINISHED_LOOP,
    lines.OPPOSITE_CLUES,
    lines.ALL_PLACEMENTS,
    closure.NO_EARLY_CLOSURE,
    turns.ROW_AND_COLUMN,
    regions.EVEN_CUT,
    regions.STAY_CONNECTED,
    what_if.SHORT_WHAT_IF,
    what_if.LONG_WHAT_IF,
)
