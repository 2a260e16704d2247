"""A genre's table of levels: which techniques belong to each, and how many of their steps it takes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from loopdeck.deduce.techniques.patterns import Pattern
from loopdeck.deduce.techniques.technique import Search, Technique


class Rung(NamedTuple):
    """One level. Its numbers are for a board of 100 cells or more, and shrink with a smaller one."""

    #: In the order in which the solver tries them.
    techniques: Sequence[Technique]
    #: How many of their steps make a puzzle of this level.
    steps: int = 1
    #: A search of the whole board that leans on no more marks than this is seen at a glance, and not counted.
    glance: int = 0
    #: The work that scores half way up the level, if not the usual. It only spreads the scores.
    typical: float = 0


def ladder(*, easy: Rung, medium: Rung, hard: Rung, expert: Rung) -> tuple[Technique, ...]:
    """A genre's `TECHNIQUES`. Each takes its rung's level, whatever it has in other games."""
    return tuple(
        replace(
            technique,
            level=level,
            quota=rung.steps,
            typical=rung.typical,
            glance=rung.glance if _roams(technique) else 0,
        )
        for level, rung in enumerate((easy, medium, hard, expert))
        for technique in rung.techniques
    )


def _roams(technique: Technique) -> bool:
    return isinstance(technique, Search) and not isinstance(technique, Pattern)
