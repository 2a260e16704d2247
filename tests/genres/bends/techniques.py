"""The techniques of Bends, cheapest first."""

from loopdeck.deduce import cells, closure, regions, what_if
from loopdeck.deduce.phrases import nearby
from loopdeck.deduce.technique import EASY, Counted, Counting


def turning(name, subject):
    return Counting(
        name,
        EASY,
        "A turn has one horizontal link.",
        "Look at a turn.",
        ("Look at the turn in {where}.",),
        lambda puzzle, finding: f"{puzzle.describe(finding.clues[0])} has one horizontal link",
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
    *what_if.LOOKAHEAD,
)
