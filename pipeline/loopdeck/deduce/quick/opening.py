"""Keeping an easy first link while a puzzle is thinned."""

from collections.abc import Sequence

from loopdeck.deduce.engine import Engine
from loopdeck.deduce.techniques.technique import EASY, Technique, reach_of
from loopdeck.model import Clue, Form, Puzzle, mask_of


class EasyOpening:
    """Tells whether fewer clues still leave a puzzle an easy first link, if it had one."""

    def __init__(self, puzzle: Puzzle, techniques: Sequence[Technique]) -> None:
        self._engine = Engine(puzzle, reach_of([each for each in techniques if each.level == EASY]))
        self._givens = set(puzzle.of_form(Form.LINKS))
        self._had_one = self._opens(set(puzzle.clues))

    def _opens(self, clues: set[Clue]) -> bool:
        held = self._engine.constraints.keys()
        self._engine.change(sorted(held - clues), sorted(clues - held))
        known, _ = self._engine.start()
        givens = mask_of(clue.place for clue in clues & self._givens)
        return bool(known & self._engine.grid.all_links & ~givens)

    def survives(self, clues: set[Clue]) -> bool:
        return not self._had_one or self._opens(clues)
