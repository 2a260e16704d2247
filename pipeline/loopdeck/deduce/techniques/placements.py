"""A technique for any kind of clue whose constraint is a list of `Placements`."""

from loopdeck.deduce.engine import BROKEN, Deduction, Ways, ways_of
from loopdeck.deduce.techniques.phrases import nearby
from loopdeck.deduce.techniques.technique import EASY, Placing
from loopdeck.model import Puzzle
from loopdeck.words import counted, listed


def shared_links(ways: Ways, dead: int) -> int:
    """The links on which all the live ways agree."""
    shared = ways.shared(dead)
    return shared if shared == BROKEN else shared & ways.layout.of_links


def _say(puzzle: Puzzle, deduction: Deduction) -> str:
    ways, clues = (
        ways_of(puzzle.rules, puzzle.grid, deduction.clues),
        listed(map(puzzle.describe, deduction.clues)),
    )
    left = len(ways.live(ways.dead_in(deduction)))
    if left < 2:
        return f"there is {'only one' if left else 'no'} way to meet {clues}"
    return f"the {counted(left, 'way')} to meet {clues} agree"


CLUE_WAYS = Placing(
    "clue-ways",
    EASY,
    "List the ways that are left to meet a clue; whatever they all share is so.",
    "One clue has few ways left to be met, and they agree on something.",
    ("List the ways to meet the clue in {where}. They agree on something.",),
    _say,
    nearby,
    conclude=shared_links,
    together=True,
    covers=True,
)
