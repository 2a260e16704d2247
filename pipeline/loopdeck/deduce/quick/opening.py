"""Keeping an easy first link while a puzzle is thinned."""

from collections.abc import Collection, Sequence

from loopdeck.deduce.quick.solver import quick_board
from loopdeck.deduce.techniques.technique import EASY, Technique
from loopdeck.model import Clue, Puzzle, mask_of


class EasyOpening:
    """Tells whether fewer clues still leave a puzzle an easy first link, if it had one."""

    def __init__(self, puzzle: Puzzle, loop: int, techniques: Sequence[Technique]) -> None:
        self.board = quick_board([t for t in techniques if t.level == EASY])
        self.board.take_up(puzzle, loop)
        self._givens = set(puzzle.givens())
        self._had_one = self._opens(set(puzzle.clues))

    def _opens(self, clues: set[Clue]) -> bool:
        givens = mask_of(clue.place for clue in clues & self._givens)
        if self.board.drawn() & ~givens:
            return True
        self.board.goes_on(self.board.answer, 0, 0)  # with the patterns too
        return bool(self.board.drawn_so_far() & ~givens)

    def survives(self, removed: Collection[Clue], rest: set[Clue]) -> bool:
        self.board.change(removed, ())
        survives = not self._had_one or self._opens(rest)
        self.board.change((), removed)
        return survives
