"""The generator's quick question: do this level's techniques still finish the puzzle?

It makes no words, uses only the cheaper techniques of a level, and, knowing the answer, tries only
the suppositions that could fail. That steers the choice of clues; the grade always comes from `trace`.
"""

from loopdeck.deduce.board import UNLIMITED, Board
from loopdeck.deduce.technique import EXPERT, HARD, MEDIUM, Technique
from loopdeck.deduce.what_if import SHORT, suppose
from loopdeck.model import Clue, Puzzle, bits


class Pilot:
    """Steers one loop's clues at one level."""

    def __init__(self, puzzle: Puzzle, techniques: tuple[Technique, ...], loop: int, level: int) -> None:
        self.grid = grid = puzzle.grid
        self.board = Board(puzzle, techniques, level)
        self.answer = grid.facts(loop, grid.all_links ^ loop)
        self.finders = [t.find for t in techniques if t.find and t.level <= min(level, MEDIUM)]
        self.waves = {HARD: SHORT, EXPERT: UNLIMITED}.get(level, 0)
        #: Suppositions that have failed before; with one clue fewer, most still do.
        self.proven: dict[int, None] = {}

    def doubt(self) -> int:
        """The links that the present clues leave undecided."""
        return self.grid.undecided(self._settle(self.answer))

    def try_without(self, clue: Clue) -> bool:
        """Take a clue out if the rest do its work."""
        links = self.board.rules[clue].links
        self.board.remove(clue)
        # Once its links are all known the clue has nothing to add, so the rest goes as it did before.
        goal = self.answer & self.grid.facts(links, links)
        if self._settle(goal) & goal == goal:
            return True
        self.board.restore(clue)
        return False

    def _settle(self, goal: int) -> int:
        board = self.board
        known, new, queue = 0, board.opening(), list[int]()
        while True:
            known = board.spread(known, new)
            if known & goal == goal:
                return known
            new = 0
            for find in self.finders:
                for move in find(board, known):
                    new |= move.facts
            if not new and self.waves:
                new = self._what_if(known, queue)
            if not new:
                return known

    def _what_if(self, known: int, queue: list[int]) -> int:
        """The first fact that a what-if proves. The queue carries on where the last search stopped."""
        board, waves = self.board, self.waves
        untried = self.grid.opposite(self.answer ^ known)
        while untried:
            if not queue:
                queue += [1 << bit for bit in bits(untried)]
                queue += reversed(self.proven)
            fact = queue.pop()
            if fact & untried:
                after = suppose(board, known, fact, waves)
                if after < 0:
                    self.proven[fact] = None
                    return self.grid.opposite(fact)
                # What a harmless supposition leads to is very likely harmless too.
                untried &= ~after
        return 0
