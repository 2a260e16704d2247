"""Keeping an easy first link while a puzzle is thinned."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from loopdeck.deduce.engine import Engine, ways_of
from loopdeck.deduce.techniques.technique import EASY, Placing, Technique, reach_of
from loopdeck.model import Clue, Form, Grid, Placements, Puzzle, Rules, mask_of


class EasyOpening:
    """Tells whether fewer clues still leave a puzzle an easy first link, if it had one."""

    def __init__(self, puzzle: Puzzle, techniques: Sequence[Technique]) -> None:
        self.puzzle, self.techniques = puzzle, tuple(t for t in techniques if t.level == EASY)
        self._givens = set(puzzle.of_form(Form.LINKS))
        #: The clues that draw a link with no help, as in most puzzles some do.
        self.plain = {
            clue
            for clue, rule in (() if self._givens else puzzle.constraints.items())
            if isinstance(rule, Placements) and _draws(puzzle.rules, puzzle.grid, clue, self.techniques)
        }
        self.had_one = bool(self.plain) or self._opens(set(puzzle.clues))

    @cached_property
    def _engine(self) -> Engine:
        return Engine(self.puzzle, reach_of(self.techniques))

    def _opens(self, clues: set[Clue]) -> bool:
        held = self._engine.constraints.keys()
        self._engine.change(sorted(held - clues), sorted(clues - held))
        known, _ = self._engine.start()
        givens = mask_of(clue.place for clue in clues & self._givens)
        return bool(known & self.puzzle.grid.all_links & ~givens)

    def survives(self, clues: set[Clue]) -> bool:
        if not self.had_one or self.plain & clues:
            return True
        return self._opens(clues)


@lru_cache(maxsize=1 << 12)
def _draws(rules: Rules, grid: Grid, clue: Clue, techniques: tuple[Technique, ...]) -> bool:
    ways = ways_of(rules, grid, (clue,))
    return any(ways.forced(t.conclude)[0] & grid.all_links for t in techniques if isinstance(t, Placing))
