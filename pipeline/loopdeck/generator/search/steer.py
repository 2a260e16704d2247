"""Steering towards insights. A puzzle has them where easier techniques stall, so at each choice of a
clue, the generator takes the one that leaves those techniques least to draw."""

from collections.abc import Sequence

from loopdeck.deduce.quick.solver import quick_board
from loopdeck.deduce.solve.limits import Limits
from loopdeck.deduce.techniques.technique import MEDIUM, Search
from loopdeck.genres import genre_of
from loopdeck.model import Clue, Puzzle

CHOICES = 6  # weighed at each turn; more would leave only the weakest clues, which look monotonous


class Routine:
    """What the tables of the easier techniques draw. It costs a small part of a whole solve."""

    def __init__(self, puzzle: Puzzle, limits: Limits) -> None:
        level = min(MEDIUM, limits.top_level - 1)
        easier = [t for t in genre_of(puzzle).techniques if t.level <= level and not isinstance(t, Search)]
        self.board = quick_board(easier)
        self.board.take_up(puzzle)

    def best_to_add(self, clues: Sequence[Clue]) -> Clue:
        return min(clues, key=self._drawn_with)

    def _drawn_with(self, clue: Clue) -> int:
        self.board.change((), [clue])
        drawn = self.board.drawn()
        self.board.change([clue], ())
        return drawn.bit_count()
