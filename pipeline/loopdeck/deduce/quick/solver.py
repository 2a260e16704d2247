"""The generator's quick question: do these techniques still finish the puzzle?

It makes no words and no steps. Compiled code reads the tables and the patterns, and looks ahead. Where that
stalls and finds no rival, the other techniques search the board, and what they find is kept as a lemma.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from loopdeck.deduce.engine import Engine
from loopdeck.deduce.solve.limits import Limits
from loopdeck.deduce.techniques.glance import FEW_LOOPS, is_tiny
from loopdeck.deduce.techniques.technique import Lookahead, Search, Technique, reach_of
from loopdeck.model import Clue, Puzzle

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from loopdeck.deduce.quick.board import QuickBoard


def load(note: Callable[[str], None]) -> None:
    """Get the compiled code ready, so that workers do not each compile it."""
    from loopdeck.deduce.quick import compiled, compiling, sheet

    with compiling.announced(
        lambda: note("Compiling the generator for its first use. That takes up to a minute.")
    ):
        compiled.load()
        sheet.load()


def quick_board(techniques: Sequence[Technique], stock: Sequence[Clue] = ()) -> "QuickBoard":
    from loopdeck.deduce.quick.board import QuickBoard  # late, since only making puzzles is worth its time

    return QuickBoard(techniques, stock)


class QuickSolver:
    """It holds one puzzle and its loop at a time: those last given to `take_up` or `doubt`."""

    def __init__(
        self,
        techniques: Sequence[Technique],
        limits: Limits,
        stock: Sequence[Clue] = (),
        searches: bool = True,
    ) -> None:
        """Without `searches` it keeps to compiled code, which is several times as quick."""
        techniques = limits.allowed(techniques)
        self.board = quick_board(techniques, stock)
        self._searches = [t for t in techniques if isinstance(t, Search) and searches]
        ahead = [technique for technique in techniques if isinstance(technique, Lookahead)]
        #: The most moves in a what-if, and in a split.
        what_ifs, splits = (
            min(limits.most_moves, max((t.most for t in ahead if t.splits == splits), default=0))
            for splits in (False, True)
        )
        self.moves = what_ifs, splits

    def take_up(self, puzzle: Puzzle, loop: int) -> None:
        """Turn to a puzzle whose clues are all true of a loop."""
        self.board.take_up(puzzle, loop)
        self._slow = [
            search
            for search in self._searches
            if not self.board.covers(search, puzzle.rules)
            and (search.name != FEW_LOOPS.name or is_tiny(puzzle.grid))
        ]

    def doubt(self, puzzle: Puzzle, loop: int) -> int:
        """The links that a puzzle's clues, all true of the loop, leave undecided."""
        self.take_up(puzzle, loop)
        return 0 if self._reaches(self.board.answer) else puzzle.grid.undecided(self.board.known())

    def found(self) -> "NDArray[Any]":
        """The facts that the last `doubt` found, in their order."""
        return self.board.found()

    def stalls(self, puzzle: Puzzle, loop: int, goal: "NDArray[Any]") -> Iterator[int]:
        """The links that are drawn at each stall. The `goal` is all that a stronger solver `found`. At a
        stall this one is told the next of those facts, so each stall stands for a harder step."""
        self.take_up(puzzle, loop)
        done = self._reaches(goal)
        while not done:
            yield self.board.drawn_so_far()
            done = self._searched(goal, self.board.goes_on(goal, *self.moves, is_told=True))

    @property
    def has_searches(self) -> bool:
        """Whether Python may find more where compiled code stalls."""
        return bool(self._slow)

    def searches_reach(self, goal: "NDArray[Any]") -> bool:
        """Whether the `goal` facts follow, from where compiled code has stopped."""
        self._engine: Engine | None = None
        return self._searched(goal, self.board.goes_on(goal, 0, 0))

    def _reaches(self, goal: "NDArray[Any]") -> bool:
        self._engine = None
        return self._searched(goal, self.board.reaches(goal, False, *self.moves))

    def _searched(self, goal: "NDArray[Any]", done: bool | None) -> bool:
        while done is None and self._slow and self._search():
            done = self.board.goes_on(goal, *self.moves)
        return bool(done)

    def _search(self) -> bool:
        """Whether some search finds anything."""
        # A search needs the clues that the puzzle has now, but none of their tables.
        engine = self._engine = self._engine or Engine(self.board.puzzle(), reach_of(()))
        known = self.board.known()
        for search in self._slow:
            if found := {deduction.facts: deduction for deduction in search.find(engine, known)}:
                for deduction in found.values():
                    self.board.remember(deduction)
                return True
        return False
