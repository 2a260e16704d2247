"""Keeping an easy first link while a puzzle is thinned."""

from collections.abc import Sequence
from functools import lru_cache

from loopdeck.deduce.engine import Engine, ways_of
from loopdeck.deduce.techniques.technique import EASY, Placing, Technique, reach_of
from loopdeck.model import Clue, Grid, Placements, Puzzle, Rules


class EasyOpening:
    """Tells whether fewer clues still leave a puzzle an easy first link, if it had one."""

    def __init__(self, puzzle: Puzzle, techniques: Sequence[Technique]) -> None:
        self.puzzle, self.techniques = puzzle, tuple(t for t in techniques if t.level == EASY)
        #: The clues that draw a link with no help, as in most puzzles some do.
        self.plain = {
            clue
            for clue, rule in (() if puzzle.ink().givens else puzzle.constraints.items())
            if isinstance(rule, Placements) and _draws(puzzle.rules, puzzle.grid, clue, self.techniques)
        }
        self.had_one = bool(self.plain) or self._opens(puzzle)

    def _opens(self, puzzle: Puzzle) -> bool:
        known, _ = Engine(puzzle, reach_of(self.techniques)).start()
        return bool(known & puzzle.grid.all_links & ~puzzle.ink().givens)

    def survives(self, clues: set[Clue]) -> bool:
        if not self.had_one or self.plain & clues:
            return True
        return self._opens(self.puzzle.with_clues(clues))


@lru_cache(maxsize=1 << 12)
def _draws(rules: Rules, grid: Grid, clue: Clue, techniques: tuple[Technique, ...]) -> bool:
    ways = ways_of(rules, grid, (clue,))
    return any(ways.forced(t.conclude)[0] & grid.all_links for t in techniques if isinstance(t, Placing))
