"""How much work a solve is. Unlike a score, it grows with the board. It has no unit, and is untimed."""

from collections.abc import Iterable

from loopdeck.deduce.solve.steps import Step
from loopdeck.deduce.techniques.closure import FINISHED_LOOP
from loopdeck.deduce.techniques.technique import is_given

_BY_LEVEL = (1, 4, 8, 12, 16)
_MOVES = 3  # so many further moves are as much work again
_MARKS = 12  # so are so many marks to take in; more are one long line, which is only followed


def cost(step: Step) -> float:
    """A step is dearer the higher its level, the longer its argument, the more marks it leans on, and the
    fewer other places there are to use its technique."""
    if is_given(step.technique) or step.technique.name == FINISHED_LOOP.name:
        return 0
    thinking = 1 + (len(step.moves) - 1 + step.lookahead) / _MOVES
    seeing = 1 + min(step.needs.bit_count(), _MARKS) / _MARKS
    finding = (1 + 1 / step.options) / 2
    return _BY_LEVEL[step.technique.level] * thinking * seeing * finding


def effort(steps: Iterable[Step]) -> float:
    return round(sum(map(cost, steps)), 1)
