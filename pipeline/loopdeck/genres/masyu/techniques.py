"""Masyu's techniques, easiest first."""

from functools import partial

from loopdeck.deduce.engine import BROKEN, Deduction, Ways, ways_of
from loopdeck.deduce.techniques import cells, closure, glance, lookahead, regions
from loopdeck.deduce.techniques.ladder import Rung, ladder
from loopdeck.deduce.techniques.phrases import its_clue
from loopdeck.deduce.techniques.technique import EASY, Placing
from loopdeck.genres.masyu import patterns
from loopdeck.genres.masyu.pearls import BLACK, WHITE
from loopdeck.model import Puzzle
from loopdeck.model.grid import DOWN, LEFT, NO_LINK, RIGHT, UP
from loopdeck.words import listed

_WAYS = {UP: "up", DOWN: "down", LEFT: "to the left", RIGHT: "to the right"}


def _one_pearl(value: int, ways: Ways, dead: int) -> int:
    return ways.shared_links(dead) if ways.clues[0].value == value else 0


def _say_black(puzzle: Puzzle, deduction: Deduction) -> str:
    grid, pearl = puzzle.grid, its_clue(puzzle, deduction)
    if deduction.facts == BROKEN:
        return f"{pearl} cannot have two straight legs at a right angle"
    ways = ways_of(puzzle.rules, grid, deduction.clues)
    shared, exits = ways.shared(ways.dead_in(deduction)), grid.exits[deduction.clues[0].place]
    legs = [words for way, words in _WAYS.items() if exits[way] != NO_LINK and shared >> exits[way] & 1]
    must = f"must send {'a straight leg' if len(legs) == 1 else 'straight legs'} {listed(legs)}"
    return f"{pearl} {must}" if deduction.needs else f"{pearl} is so near the border that it {must}"


def _say_white(puzzle: Puzzle, deduction: Deduction) -> str:
    grid, pearl = puzzle.grid, its_clue(puzzle, deduction)
    if deduction.facts == BROKEN:
        return f"the loop cannot go straight through {pearl} and turn beside it"
    own = grid.around[deduction.clues[0].place]
    if (deduction.facts | deduction.needs) & ~grid.facts(own, own):
        return f"the loop must go straight through {pearl} and turn beside it"
    return f"the loop must go straight through {pearl}{'' if deduction.needs else ', along the border'}"


WHITE_PEARL = Placing(
    "white-pearl",
    EASY,
    "The line goes straight through a white pearl, so on the border it runs along it. If it carries straight "
    "on at one side, it turns at the other.",
    "Look for a white pearl that has only one way left for a straight line, or only one place for its turn.",
    ("Which way can a straight line pass through {where}, and where can it turn?",),
    _say_white,
    its_clue,
    conclude=partial(_one_pearl, WHITE),
)
BLACK_PEARL = Placing(
    "black-pearl",
    EASY,
    "A black pearl has one leg along its row and one along its column, each two links long. Where a leg has "
    "no room, as near the border, it goes the opposite way.",
    "Look for a black pearl that has no room for a leg on one side.",
    (
        "Where is there room for the two legs of {where}?",
        "Each leg of {where} is two links long. Do they fit?",
    ),
    _say_black,
    its_clue,
    conclude=partial(_one_pearl, BLACK),
)

#: Fitted to setters' levels; `benchmarks/levels.py` says how well.
TECHNIQUES = ladder(
    easy=Rung(
        [
            WHITE_PEARL,
            BLACK_PEARL,
            cells.NO_FORK,
            patterns.BLOCKED_WAY,
            closure.FINISHED_LOOP,
            glance.FEW_LOOPS,
            patterns.ADJACENT_BLACKS,
            patterns.THREE_WHITES,
            closure.NO_EARLY_CLOSURE,
        ]
    ),
    medium=Rung(
        [
            patterns.BLACK_FACING_WHITES,
            closure.FORCED_CORNER,
            patterns.FLANKED_BLACK,
            regions.EVEN_CUT,
            regions.STAY_CONNECTED,
            patterns.TWO_PEARLS,
        ],
        glance=12,
        typical=0.5,
    ),
    hard=Rung([patterns.THREE_PEARLS, lookahead.SHORT_WHAT_IF, lookahead.SHORT_SPLIT], steps=4, typical=0.65),
    expert=Rung([lookahead.LONG_WHAT_IF, lookahead.LONG_SPLIT], steps=4),
)
