"""The techniques and the sampler of a genre that has none of its own. They suit clues that have ways."""

from loopdeck.deduce.engine import BROKEN, Deduction, Ways, ways_of
from loopdeck.deduce.techniques import cells, closure, glance, lookahead, regions
from loopdeck.deduce.techniques.technique import EASY, Placing
from loopdeck.genres.winding import WindingSampler
from loopdeck.model import Puzzle, Rules


def _clue(puzzle: Puzzle, deduction: Deduction) -> str:
    return puzzle.describe(deduction.clues[0])


def _say_ways(puzzle: Puzzle, deduction: Deduction) -> str:
    clue, ways = _clue(puzzle, deduction), ways_of(puzzle.rules, puzzle.grid, deduction.clues)
    if deduction.facts == BROKEN:
        return f"there is no way left to meet {clue}"
    left = len(ways.live(ways.dead_in(deduction)))
    return f"there is only one way to meet {clue}" if left == 1 else f"the {left} ways to meet {clue} agree"


ONE_CLUE = Placing(
    "one-clue",
    EASY,
    "Whatever all the ways that are left to meet a clue have in common is so.",
    "Look for a clue that has little room left.",
    ("In how many ways can the loop still meet {where}?", "What do all the ways to meet {where} share?"),
    _say_ways,
    _clue,
    conclude=Ways.shared_links,
)
TECHNIQUES = (
    ONE_CLUE,
    cells.NO_FORK,
    closure.FINISHED_LOOP,
    glance.FEW_LOOPS,
    closure.NO_EARLY_CLOSURE,
    closure.FORCED_CORNER,
    regions.EVEN_CUT,
    regions.STAY_CONNECTED,
    *lookahead.LOOKAHEAD,
)


def sampler(rules: Rules) -> WindingSampler:
    return WindingSampler(rules)
