"""The techniques of Bends, cheapest first."""

from loopdeck.deduce.engine import Counted
from loopdeck.deduce.techniques import cells, closure, lookahead, regions
from loopdeck.deduce.techniques.phrases import nearby
from loopdeck.deduce.techniques.technique import EASY, Counting


def turning(name, subject):
    return Counting(
        name,
        EASY,
        "A turn has one horizontal link.",
        "Look at a turn.",
        ("Look at the turn in {where}.",),
        lambda puzzle, deduction: f"{puzzle.describe(deduction.clues[0])} has one horizontal link",
        nearby,
        subject=subject,
    )


TECHNIQUES = (
    turning("turn-at-the-side", Counted.GIVEN),
    cells.FULL_CELL,
    cells.TWO_EXITS,
    turning("turn", Counted.TOTAL),
    closure.NO_EARLY_CLOSURE,
    regions.BOTTLENECK,
    *lookahead.LOOKAHEAD,
)
