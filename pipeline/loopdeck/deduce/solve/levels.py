"""From a solve's steps to its level. docs/techniques.md has the rule, and each game's table."""

from collections.abc import Sequence
from math import ceil

from loopdeck.deduce.solve.steps import Step
from loopdeck.deduce.techniques.technique import EASY, NESTED, Technique
from loopdeck.model import Grid, view_of

_FULL_SIZE = 100  # cells; most rated puzzles are 10x10


def for_size(number: int, grid: Grid) -> int:
    return ceil(number * min(len(view_of(grid).squares), _FULL_SIZE) / _FULL_SIZE)


def quota(techniques: Sequence[Technique], grid: Grid, level: int) -> int:
    """How many steps of a level make a puzzle of that level."""
    return for_size(max((each.quota for each in techniques if each.level == level), default=1), grid)


def is_glanced(step: Step, grid: Grid) -> bool:
    """Whether it leans on so few marks that a player sees it at once."""
    return 0 < step.needs.bit_count() <= for_size(step.technique.glance, grid)


def tally(steps: Sequence[Step], grid: Grid, level: int) -> int:
    """The steps that count towards a level. One of the next level up counts as two, and so on."""
    counted = (step.technique.level for step in steps if not is_glanced(step, grid))
    return sum(1 << each - level for each in counted if each >= level)


def level_of(steps: Sequence[Step], techniques: Sequence[Technique], grid: Grid) -> int:
    """The highest whose quota the steps meet."""
    hardest = max((step.technique.level for step in steps), default=EASY)
    if hardest == NESTED:
        return NESTED
    met = (n for n in range(hardest, EASY, -1) if tally(steps, grid, n) >= quota(techniques, grid, n))
    return next(met, EASY)
