"""The techniques and the sampler of a genre that has none of its own. They suit clues that have ways."""

from random import Random

from loopdeck.deduce.engine import BROKEN, Deduction, Ways, ways_of
from loopdeck.deduce.techniques import cells, closure, glance, lookahead, patterns, regions
from loopdeck.deduce.techniques.arrangements import close_together
from loopdeck.deduce.techniques.ladder import Rung, ladder
from loopdeck.deduce.techniques.patterns import Pattern, Sees, named_together, no_other_way, to_meet
from loopdeck.deduce.techniques.phrases import way_words
from loopdeck.deduce.techniques.technique import EASY, MEDIUM, Placing, Technique
from loopdeck.genres.covering import covered
from loopdeck.genres.winding import WindingSampler
from loopdeck.model import Grid, Puzzle, Rules, Wishes
from loopdeck.model.theme import Theme
from loopdeck.words import listed


def _say_ways(puzzle: Puzzle, deduction: Deduction) -> str:
    clue, ways = named_together(puzzle, deduction), ways_of(puzzle.rules, puzzle.grid, deduction.clues)
    if deduction.facts == BROKEN:
        return f"there is no way left to meet {clue}"
    left = [*dict.fromkeys(way_words(puzzle.grid, way.on) for way in ways.live(ways.dead_in(deduction)))]
    if len(left) > patterns.MOST_WAYS:
        return f"{clue} has {len(left)} ways left, which all share something"
    return f"{clue} can only take {listed(left, 'or')}"


ONE_CLUE = Placing(
    "one-clue",
    EASY,
    "Whatever all the ways that are left to meet a clue have in common is so.",
    "Look for a clue that has little room left.",
    ("In how many ways can the loop still meet {where}?", "What do all the ways to meet {where} share?"),
    _say_ways,
    named_together,
    conclude=Ways.shared_links,
)
BLOCKED_WAY = Pattern(
    "blocked-way",
    EASY,
    "A way to meet a clue is out if it would run into another line, or into a dead end.",
    "Look at the cells round a clue. Where is there no room for the loop?",
    ("Look at the cells round {where}. Where is there no room for the loop?",),
    lambda puzzle, deduction: no_other_way(puzzle, deduction, to_meet(puzzle, deduction)),
    named_together,
    pictures=["?"],
    sees=Sees.ALL,
)
TWO_CLUES = Pattern(
    "two-clues",
    MEDIUM,
    "Two clues that are close together have at most three ways left; whatever those share is so.",
    "Two clues that are close together get in each other's way.",
    ("Take {where} together. Which ways to meet one leave room for the other?",),
    to_meet,
    named_together,
    pictures=close_together(2),
    sees=Sees.ALL,
    shows_ways=True,
)


def techniques(rules: Rules) -> tuple[Technique, ...]:
    """Masyu's ladder, without its named patterns."""
    cell_rules = (cells.FULL_CELL, cells.TWO_EXITS) if rules.visits_all else (cells.NO_FORK,)
    closing = closure.FINISHED_LOOP, glance.FEW_LOOPS, closure.NO_EARLY_CLOSURE
    return ladder(
        easy=Rung([ONE_CLUE, *cell_rules, BLOCKED_WAY, *closing]),
        medium=Rung([closure.FORCED_CORNER, regions.EVEN_CUT, regions.STAY_CONNECTED, TWO_CLUES], glance=12),
        hard=Rung([lookahead.SHORT_WHAT_IF, lookahead.SHORT_SPLIT], steps=4),
        expert=Rung([lookahead.LONG_WHAT_IF, lookahead.LONG_SPLIT], steps=4),
    )


class _FullSampler(WindingSampler):
    """Its loops visit every cell. They are wound as usual, and then mended to take in the cells missed."""

    default_size = (8, 8)
    wishes, usual_coverage = {}, 1

    def sample(self, grid: Grid, wishes: Wishes, theme: Theme, rng: Random, tried: int) -> int:
        loop = super().sample(grid, {}, theme, rng, tried)
        return covered(grid, loop, set(), theme.path) or loop

    def reshape(self, grid: Grid, loop: int, near: int, theme: Theme, rng: Random, lean: int) -> int:
        return covered(grid, super().reshape(grid, loop, near, theme, rng, lean), set(), theme.path) or loop

    def flaw(self, grid: Grid, loop: int, wishes: Wishes) -> str | None:
        return "misses a cell" if loop.bit_count() < len(grid.cells) else None

    def obstacle(self, grid: Grid, wishes: Wishes, theme: Theme) -> str | None:
        return self.rules.impossible(Puzzle(self.rules, grid, ())) or super().obstacle(grid, wishes, theme)


def sampler(rules: Rules) -> WindingSampler:
    return _FullSampler(rules) if rules.visits_all else WindingSampler(rules)
