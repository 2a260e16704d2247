"""The generator's quick question: do these techniques still finish the puzzle?

It makes no words and no steps. Compiled code reads the tables and the patterns, and looks ahead. Where that
stalls and finds no rival, the other techniques search the board, and what they find is kept as a lemma.
"""

from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING

from loopdeck.deduce.engine import Engine, layout_of
from loopdeck.deduce.solve.limits import Limits
from loopdeck.deduce.techniques.patterns import Pattern
from loopdeck.deduce.techniques.technique import Lookahead, Search, Technique, reach_of
from loopdeck.model import Clue, Placements, Puzzle

if TYPE_CHECKING:
    from loopdeck.deduce.quick.board import QuickBoard

_PRUNE_AT = 0.9  # of the clues that there were at the last pruning


def load(note: Callable[[str], None]) -> None:
    """Get the compiled code ready, so that workers do not each compile it."""
    from loopdeck.deduce.quick import compiled

    compiled.load(lambda: note("Compiling the generator for its first use. That takes up to a minute."))


def quick_board(techniques: Sequence[Technique]) -> "QuickBoard":
    from loopdeck.deduce.quick.board import QuickBoard  # late, since only making puzzles is worth its time

    return QuickBoard(reach_of(techniques), [each for each in techniques if isinstance(each, Pattern)])


class QuickSolver:
    """It holds one puzzle and its loop at a time: those last given to `take_up` or `doubt`."""

    def __init__(self, techniques: Sequence[Technique], limits: Limits) -> None:
        techniques = limits.allowed(techniques)
        self._board = quick_board(techniques)
        self._searches = [t for t in techniques if isinstance(t, Search) and not isinstance(t, Pattern)]
        ahead = [technique for technique in techniques if isinstance(technique, Lookahead)]
        self._what_ifs, self._splits = (
            min(limits.most_moves, max((t.most for t in ahead if t.splits == splits), default=0))
            for splits in (False, True)
        )

    def take_up(self, puzzle: Puzzle, loop: int) -> None:
        """Turn to a puzzle whose clues are all true of a loop."""
        self._board.take_up(puzzle, loop)
        self._puzzle, self._clues, self._loop = puzzle, set(puzzle.clues), loop
        self._pruned_to = len(self._clues)
        self._answer = puzzle.grid.facts(loop, puzzle.grid.all_links ^ loop)

    def doubt(self, puzzle: Puzzle, loop: int) -> int:
        """The links that a puzzle's clues, all true of the loop, leave undecided."""
        self.take_up(puzzle, loop)
        return 0 if self._reaches(self._answer, False) else puzzle.grid.undecided(self._board.known())

    def try_without(self, clues: Collection[Clue], *, patient: bool = True) -> bool | None:
        """Take some clues out of a puzzle with no doubt, if the rest do their work. Unless it is `patient`,
        it leaves them in, and gives None, where only a search or a look ahead could tell."""
        if len(self._clues) < _PRUNE_AT * self._pruned_to:
            self._board.prune()
            self._pruned_to = len(self._clues)
        links = 0
        # Once a clue is known to be met it has nothing to add, so the rest goes as it did before.
        for rule in map(self._puzzle.constraints.__getitem__, clues):
            if isinstance(rule, Placements):
                links |= next(on | off for on, off in rule.patterns if self._loop & (on | off) == on)
            else:
                links |= rule.links
        self._board.change(clues, ())
        self._clues.difference_update(clues)
        goal = self._answer & layout_of(self._puzzle.grid).about(links)
        done = self._reaches(goal, True) if patient else self._board.reaches(goal, True, False, 0, 0)
        if not done:
            self.put_back(clues)
        return done

    def put_back(self, clues: Collection[Clue]) -> None:
        """Only those of the last `try_without`."""
        self._board.change((), clues)
        self._clues.update(clues)

    def _reaches(self, goal: int, seeks_rival: bool) -> bool:
        self._engine: Engine | None = None
        done = self._board.reaches(goal, True, seeks_rival, self._what_ifs, self._splits)
        while done is None and self._search():
            done = self._board.reaches(goal, False, False, self._what_ifs, self._splits)
        return bool(done)

    def _search(self) -> bool:
        """Whether some search finds anything."""
        # A search needs the clues that the puzzle has now, but none of their tables.
        engine = self._engine = self._engine or Engine(self._puzzle.with_clues(self._clues), reach_of(()))
        known = self._board.known()
        for search in self._searches:
            if found := {deduction.facts: deduction for deduction in search.find(engine, known)}:
                for deduction in found.values():
                    self._board.remember(deduction)
                return True
        return False
