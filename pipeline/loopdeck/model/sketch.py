"""A designer's unfinished puzzle."""

from typing import NamedTuple

from loopdeck.model.puzzle import Puzzle
from loopdeck.model.theme import Place


class Sketch(NamedTuple):
    puzzle: Puzzle  # the clues that stay
    loop: int = 0  # the answer, if that is given
    filled: frozenset[Place] = frozenset()  # places with a clue of any value
    empty: frozenset[Place] = frozenset()  # places with none
    #: Where no loop is given: every loop that fits, if they are few; else perhaps some to begin from.
    loops: tuple[int, ...] = ()
    starts: tuple[int, ...] = ()
