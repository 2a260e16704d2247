"""One puzzle in compiled code. Importing this loads Numba, which takes most of a second."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from loopdeck.deduce.engine import Deduction
from loopdeck.deduce.quick import compiled, packing
from loopdeck.deduce.quick.compiled.board import (
    CONNECTED,
    COUNT,
    CUT,
    EARLY,
    EVEN,
    FACT,
    FINISHED,
    FORCED,
    KNOT,
    MOST_VARIABLES,
    NEVER,
    NONE,
    STATE,
    TABLE,
    WATCHER,
    WAY,
    Board,
)
from loopdeck.deduce.quick.compiled.calls import AFRESH, GO_ON, REACHED, RIVAL, TOLD
from loopdeck.deduce.techniques.closure import FINISHED_LOOP, FORCED_CORNER, NO_EARLY_CLOSURE
from loopdeck.deduce.techniques.patterns import Pattern
from loopdeck.deduce.techniques.regions import EVEN_CUT, STAY_CONNECTED
from loopdeck.deduce.techniques.technique import Search, Technique, reach_of
from loopdeck.model import Clue, Puzzle, Rules

_LEMMA_ROOM = 100  # numbers for each link
_USES = {
    EVEN_CUT.name: EVEN,
    STAY_CONNECTED.name: CONNECTED,
    FINISHED_LOOP.name: FINISHED,
    NO_EARLY_CLOSURE.name: EARLY,
    FORCED_CORNER.name: FORCED,
}
_ENDINGS = {REACHED: True, RIVAL: False}
_SIZES = ["may_cross", "shades", "link_count", "cell_count", "always", "first_joint"]
_NO_GOAL = np.zeros(0, np.int64)


class QuickBoard:
    """It keeps its lemmas from one puzzle to the next, while the cells stay the same."""

    def __init__(self, techniques: Sequence[Technique], stock: Sequence[Clue] = ()) -> None:
        """The `stock` is the clues that its puzzles will be made of, if that is known. Their tables are then
        laid out just once."""
        self._reach, self._calls = reach_of(techniques), compiled.load()
        self._patterns = tuple(each for each in techniques if isinstance(each, Pattern))
        self._uses = sum({_use(each) for each in techniques if isinstance(each, Search)})
        self._stock = () if self._reach.together else stock
        self._cells: object = None
        self._wired: set[Clue] | None = None

    def covers(self, search: Search, rules: Rules) -> bool:
        """Whether compiled code finds all that a search would."""
        return isinstance(search, Pattern) or bool(_use(search) & self._uses_in(rules))

    def _uses_in(self, rules: Rules) -> int:
        """Compiled code sees neither a loop that closes at a crossing, nor that a cell is unshaded."""
        uses = self._uses if self._uses & EARLY else self._uses & ~FORCED
        uses &= ~(FINISHED | EARLY | FORCED) if rules.may_cross else uses
        return uses & ~CONNECTED if rules.shades else uses

    def take_up(self, puzzle: Puzzle, loop: int = 0) -> None:
        """Turn to a puzzle whose clues are all true of a loop. Only `drawn` can do without the loop."""
        grid, self._puzzle = puzzle.grid, puzzle
        self.grid = grid
        if self._cells != (cells := (grid, puzzle.cell_rules)):
            self._cells, self.clue_facts, self._wired = cells, dict[Clue, int](), None
            self._state, self._lemmas = np.zeros(1, STATE), np.empty(0, np.int64)
        always = 2 * (grid.link_count + len(grid.cells)) + 1
        if self._wired is None or not self._wired.issuperset(puzzle.clues):
            self._lay_out(puzzle.with_clues((*puzzle.clues, *self._stock)) if self._stock else puzzle, always)
        self._is_true[always + 1 :] = False
        self._is_true[[always, *map(self.clue_facts.__getitem__, puzzle.clues)]] = True
        count = grid.link_count + grid.shades * len(grid.cells)
        self._is_true[0 : 2 * count : 2] = marks = packing.flags_of(puzzle.marked(loop), count)
        self._is_true[1 : 2 * count : 2] = marks ^ 1
        #: The true fact about each link.
        self.answer: NDArray[Any] = np.arange(1, 2 * grid.link_count, 2) - marks[: grid.link_count]

    def _lay_out(self, puzzle: Puzzle, always: int) -> None:
        for clue in puzzle.clues:
            self.clue_facts.setdefault(clue, always + 1 + 2 * len(self.clue_facts))
        facts = np.zeros(always + 1 + 2 * len(self.clue_facts), FACT)
        facts["when"] = NEVER
        self._when, self._is_true = facts["when"], facts["is_true"]
        if len(self._lemmas) < (room := _LEMMA_ROOM * puzzle.grid.link_count + 2 * len(facts)):
            self._lemmas = _beginning_with(self._lemmas.tobytes(), np.empty(2 * room, np.int64))
        self._wired = set(puzzle.clues)
        self._state["uses"] = self._uses_in(puzzle.rules)
        self._wire(puzzle, facts, always)

    def _wire(self, puzzle: Puzzle, facts: NDArray[Any], always: int) -> None:
        grid = puzzle.grid
        plain, sources = packing.of_puzzle(puzzle, self._reach)
        joints = packing.joints_of(puzzle, self._patterns)
        first_joint = len(grid.cells) + len(sources)
        self._state[_SIZES] = (
            puzzle.rules.may_cross,
            grid.shades,
            grid.link_count,
            len(grid.cells),
            always,
            first_joint,
        )
        tables = _beginning_with(plain.tables, np.zeros(first_joint + len(joints), TABLE))
        # There is room for the most that joints could need. Memory that is never touched costs nothing.
        most = int(tables["way_count"][len(grid.cells) :].max()) if len(joints) else 0
        ways = len(plain.ways) // WAY.itemsize + 2 * int((most ** (joints[:, 1:] != NONE).sum(1)).sum())
        self._board = Board(
            self._state,
            facts,
            np.empty(len(facts), np.int64),
            tables,
            _beginning_with(plain.ways, np.empty(ways, WAY)),
            _beginning_with(plain.counts, np.empty(len(sources) + MOST_VARIABLES * len(joints), COUNT)),
            packing.darts_of(grid, always - 1),
            np.empty((MOST_VARIABLES + 1) * len(tables), WATCHER),
            np.zeros(len(facts) + 1, np.int64),
            self._lemmas,
            np.zeros(len(grid.cells), KNOT),
            np.zeros(2 * grid.link_count, CUT),
        )
        fact_of = np.array([*map(self.clue_facts.__getitem__, puzzle.clues), always])  # the last is NONE's
        sources = np.concatenate((sources, joints))
        sources[:, 1:] = fact_of[sources[:, 1:]]
        self._calls.wire(self._board, sources.ravel())

    def change(self, removed: Iterable[Clue], added: Iterable[Clue]) -> None:
        """Only among the clues of the puzzle that was taken up."""
        for clue in removed:
            self._is_true[self.clue_facts[clue]] = False
        for clue in added:
            self._is_true[self.clue_facts[clue]] = True

    def puzzle(self) -> Puzzle:
        """The one that was taken up, with the clues that it has now."""
        is_true = self._is_true.tolist()
        return self._puzzle.with_clues(clue for clue, fact in self.clue_facts.items() if is_true[fact])

    def lend(self) -> Board:
        """For a thinning. That drops the tables of clues that go, so the next `take_up` starts afresh."""
        self._wired = None
        return self._board

    def drawn(self) -> int:
        """The links that the tables alone draw."""
        self._calls.reach(self._board, _NO_GOAL, AFRESH, False, 0, 0)
        return self.drawn_so_far()

    def drawn_so_far(self) -> int:
        return self._links(0)

    def known(self) -> int:
        """The links and shading that are settled, as the engine's facts."""
        return self.grid.facts(self._links(0, self.grid.shades), self._links(1, self.grid.shades))

    def _links(self, side: int, with_cells: bool = False) -> int:
        count = self.grid.link_count + with_cells * len(self.grid.cells)
        return packing.mask_of_flags(self._when[side : 2 * count : 2] != NEVER)

    def found(self) -> NDArray[Any]:
        """The facts about links that are known, in the order in which they came."""
        trail = self._board.trail[: self._state["known"][0]]
        return trail[trail < 2 * self.grid.link_count]

    def reaches(self, goal: NDArray[Any], seeks_rival: bool, what_ifs: int, splits: int) -> bool | None:
        """True once the `goal` facts follow; False if a rival shows that they cannot; None if it stalls.
        It makes what-ifs and splits of up to so many moves."""
        return _ENDINGS.get(self._calls.reach(self._board, goal, AFRESH, seeks_rival, what_ifs, splits))

    def goes_on(self, goal: NDArray[Any], what_ifs: int, splits: int, is_told: bool = False) -> bool | None:
        """The same, from where it stalled. It may be told the first fact of the goal that it lacks."""
        start = TOLD if is_told else GO_ON
        return _ENDINGS.get(self._calls.reach(self._board, goal, start, False, what_ifs, splits))

    def remember(self, deduction: Deduction) -> None:
        facts, needs = (packing.numbered(self.grid, each) for each in (deduction.facts, deduction.needs))
        needs += map(self.clue_facts.__getitem__, deduction.clues)
        self._calls.remember(self._board, np.array(facts, np.int64), np.array(needs, np.int64))


def _use(search: Search) -> int:
    return _USES.get(search.same_as or search.name, 0)


def _beginning_with(records: bytes, room: NDArray[Any]) -> NDArray[Any]:
    room.view(np.uint8)[: len(records)] = np.frombuffer(records, np.uint8)
    return room
