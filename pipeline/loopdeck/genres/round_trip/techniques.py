"""Round Trip's techniques, easiest first."""

from loopdeck.deduce.techniques import cells, closure, glance, lookahead, regions
from loopdeck.genres.round_trip import corners, lines

TECHNIQUES = (
    cells.GIVENS,
    lines.FULL_OR_ZERO,
    lines.OVERLAP,
    lines.SECTION_ENDS,
    cells.EVEN_CELL,
    lines.NO_ROOM,
    lines.EDGE_TURNS,
    closure.FINISHED_LOOP,
    glance.FEW_LOOPS,
    lines.OPPOSITE_CLUES,
    lines.ALL_PLACEMENTS,
    closure.NO_EARLY_CLOSURE,
    lines.INNER_TURNS,
    closure.FORCED_CORNER,
    corners.NEIGHBOURING_CLUES,
    corners.CORNER_CLUES,
    lines.ROW_AND_COLUMN,
    regions.EVEN_CUT,
    regions.STAY_CONNECTED,
    *lookahead.LOOKAHEAD,
)
