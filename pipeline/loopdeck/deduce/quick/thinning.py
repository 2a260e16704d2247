"""A whole thinning in one compiled call, which comes back early only for what Python alone can judge."""

from collections.abc import Callable, Collection, Sequence

import numpy as np

from loopdeck.deduce.quick import compiled
from loopdeck.deduce.quick.board import QuickBoard
from loopdeck.deduce.quick.compiled.board import NONE
from loopdeck.deduce.quick.compiled.thinning import GONE, GROUP, OPEN, PLAN, STAYS, Job
from loopdeck.deduce.quick.solver import QuickSolver, quick_board
from loopdeck.deduce.techniques.technique import EASY, Technique
from loopdeck.model import Clue, Puzzle, bits

Group = tuple[Clue, ...]


class Thinning:
    """It takes groups of clues out of a puzzle that a solver finishes, for as long as it still does.
    The solver and `routine` must be fresh, so that all the boards number the clues alike."""

    def __init__(self, solver: QuickSolver, puzzle: Puzzle, loop: int) -> None:
        solver.take_up(puzzle, loop)
        self._solver, self._start, self._loop = solver, puzzle, loop
        self._routine = self._opening = solver.board  # until they are needed
        self._plan = np.zeros(1, PLAN)
        self._plan["givens"] = len(puzzle.givens())
        self._counted: Collection[Clue] = ()
        self._allows: Callable[[Puzzle], bool] | None = None

    @property
    def puzzle(self) -> Puzzle:
        return self._solver.board.puzzle()

    def keep_at_least(self, fewest: int, counted: set[Clue]) -> None:
        self._counted, self._plan["spare"] = counted, len(counted.intersection(self._start.clues)) - fewest

    def keep_opening(self, techniques: Sequence[Technique]) -> None:
        """If easy techniques draw a link now, they still will."""
        self._opening = board = quick_board([each for each in techniques if each.level == EASY])
        board.take_up(self._start, self._loop)
        if board.drawn().bit_count() <= len(self._start.givens()):
            board.goes_on(board.answer, 0, 0)
        self._plan["keeps_opening"] = board.drawn_so_far().bit_count() > len(self._start.givens())

    def keep_to(self, allows: Callable[[Puzzle], bool]) -> None:
        """It has the last word on each group that could go."""
        self._allows, self._plan["asks_if_reached"] = allows, True

    def steer(self, routine: QuickBoard, choices: int, any_value: float, seed: int) -> None:
        """Of so many groups at a time, try first the one that `routine` leans on most. They have the same
        values, but for the share `any_value` of the turns."""
        self._routine = routine
        self._plan[["choices", "any_value", "random"]] = choices, any_value, seed

    def take_out(self, groups: Sequence[Group], *, patient: bool = True) -> list[Group]:
        """Gives those that it could not judge. Only a `patient` pass searches and looks ahead."""
        solver, plan = self._solver, self._plan
        moves, searches = (solver.moves, solver.has_searches) if patient else ((0, 0), False)
        plan[["what_ifs", "splits", "asks_if_stalled", "turn"]] = *moves, searches, 0
        job, fate = self._job(groups), NONE
        boards = [each.lend() for each in (solver.board, self._routine, self._opening)]
        while (number := compiled.load().thin(*boards, job, fate)) != NONE:
            goal = job.facts[job.groups["first_goal"][number] : job.groups["end"][number]]
            goes = solver.searches_reach(goal) and (not self._allows or self._allows(self.puzzle))
            fate = GONE if goes else STAYS
        return [groups[number] for number in job.order if job.groups["fate"][number] == OPEN]

    def _job(self, groups: Sequence[Group]) -> Job:
        board, puzzle = self._solver.board, self._start
        answer, givens = board.answer.tolist(), set(puzzle.givens())
        facts, records, labels = list[int](), [], dict[tuple[int, ...], int]()
        for group in groups:
            first = len(facts)
            marks = counted = given = 0
            for clue in group:
                facts.append(board.clue_facts[clue])
                # Once a clue is known to be met it has nothing to add, so the rest goes as it did before.
                marks |= puzzle.constraints[clue].shown_by(self._loop)
                counted, given = counted + (clue in self._counted), given + (clue in givens)
            facts += [answer[link] for link in bits(puzzle.grid.links_showing(marks))]
            values = labels.setdefault(tuple(sorted(clue.value for clue in group)), len(labels))
            records.append((first, first + len(group), len(facts), counted, given, values, OPEN))
        order = np.arange(len(groups))
        return Job(self._plan, np.array(records, GROUP), order, np.array(facts, np.int64), board.answer)
