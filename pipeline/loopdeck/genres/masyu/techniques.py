"""Masyu's techniques, cheapest first."""

from loopdeck.deduce.engine import BROKEN, Deduction, Ways
from loopdeck.deduce.techniques import cells, closure, lookahead, regions
from loopdeck.deduce.techniques.technique import EASY, Placing
from loopdeck.model import Puzzle


def _pearl(puzzle: Puzzle, deduction: Deduction) -> str:
    return puzzle.describe(deduction.clues[0])


def _say_pearl(puzzle: Puzzle, deduction: Deduction) -> str:
    if deduction.facts == BROKEN:
        return f"no way is left through {_pearl(puzzle, deduction)}"
    return f"every way that is left through {_pearl(puzzle, deduction)} agrees"


def _shared_links(ways: Ways, dead: int) -> int:
    shared = ways.shared(dead)
    return shared if shared == BROKEN else shared & ways.grid.facts(ways.links, ways.links)


ONE_PEARL = Placing(
    "one-pearl",
    EASY,
    "List the ways that the loop can still pass through one pearl; whatever they all share is so.",
    "One pearl has few ways left for the loop to pass through it.",
    ("How can the loop still pass through {where}?",),
    _say_pearl,
    _pearl,
    conclude=_shared_links,
    covers=True,
)

TECHNIQUES = (
    ONE_PEARL,
    cells.EVEN_CELL,
    closure.FINISHED_LOOP,
    closure.NO_EARLY_CLOSURE,
    regions.EVEN_CUT,
    regions.STAY_CONNECTED,
    *lookahead.LOOKAHEAD,
)
