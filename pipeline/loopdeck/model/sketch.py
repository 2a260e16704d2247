"""A designer's unfinished puzzle."""

from typing import NamedTuple

from loopdeck.model.puzzle import Puzzle
from loopdeck.model.theme import Place


class Sheet(NamedTuple):
    """A sketch as it is written down. It is work in progress, so its drawing may be any links at all."""

    id: str
    puzzle: Puzzle
    drawn: int = 0
    is_painted: bool = False  # whether the drawing is the outline of a picture
    filled: frozenset[Place] = frozenset()  # the places marked *
    empty: frozenset[Place] = frozenset()  # and those marked !


class Sketch(NamedTuple):
    """What a sheet asks of the generator."""

    puzzle: Puzzle  # the clues that stay
    loop: int = 0  # the answer, if that is given
    filled: frozenset[Place] = frozenset()  # places with a clue of any value
    empty: frozenset[Place] = frozenset()  # places with none
    #: Where no loop is given: every loop that fits, if they are few; else perhaps some to begin from.
    loops: tuple[int, ...] = ()
    starts: tuple[int, ...] = ()
    path: int = 0  # links that the answer must have, though the player is not shown them
