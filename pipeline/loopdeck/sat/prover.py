"""Listing a puzzle's loops.

The clauses hold only the local rules, so a model may be several loops. Each of its strands either is
an answer by itself, or is in no answer; in both cases this puzzle need never see it closed again. The
cut forbids the strand's links on *together with* the other links at its corners off, because a corner
of a small loop may be a crossing of a larger one.

A search that drags on also tries to join the strands: see joining.py.
"""

import time
from collections.abc import Generator, Iterable
from enum import StrEnum
from itertools import chain
from typing import Any, NamedTuple

from loopdeck.errors import Undecided, check_time
from loopdeck.model import Clue, Constraint, Count, Grid, Puzzle
from loopdeck.model.loop import corner_exits, strands
from loopdeck.sat.cnf import cell_clauses, clauses, forbid, variables
from loopdeck.sat.joining import colouring, joins, spliced
from loopdeck.sat.solver import Solver

_WARM_SOLVERS = 16
_PATIENCE = 100  # strands in a row that are no answer, before they are joined
_LARGE = 200  # cells; on fewer, the colouring costs more than it saves
_MOST_SPENT = 400  # variables that are no use to a later puzzle, before a solver is dropped


class Verdict(StrEnum):
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    NONE = "none"
    UNDECIDED = "undecided"


class Judgement(NamedTuple):
    verdict: Verdict
    loops: tuple[int, ...]  # at most two
    total: int | None = None  # exact, or None if not asked for or not finished

    def to_json(self, grid: Grid, counting: bool) -> dict[str, Any]:
        data = {"verdict": self.verdict.value, "solutions": [*map(grid.names, self.loops)]}
        return data | {"count": self.total} if counting else data


class _Warm:
    """One solver for every puzzle with the same cell rules; assumptions switch the clues on."""

    def __init__(self, puzzle: Puzzle) -> None:
        grid = puzzle.grid
        self.solver = Solver(grid.link_count, grid.shades * len(grid.cells))
        self.selectors: dict[Constraint, int] = {}
        self.spent = 0
        self.solver.add([variables(grid.all_links)])  # a loop is not empty
        # A cell's rule of shading says all that its plain rule does.
        rules = (puzzle.shade_rules.get(cell, rule) for cell, rule in enumerate(puzzle.cell_rules))
        self.solver.add(chain.from_iterable(map(cell_clauses, rules)))
        if len(grid.cells) > _LARGE and not grid.wrap:
            self.solver.add(colouring(grid, self.solver))

    def spend(self) -> int:
        """A variable for one search only."""
        self.spent += 1
        return self.solver.new_variable()

    def selector(self, rule: Constraint, deadline: float | None) -> int:
        if rule not in self.selectors:
            check_time(deadline)
            self.selectors[rule] = selector = self.solver.new_variable()
            self.solver.add(clauses(rule, self.solver, selector))
        return self.selectors[rule]


#: Whether cells are shaded, and the cell rules. Together they fix the rules of the shading too.
_Key = tuple[bool, tuple[Count, ...]]
_idle: dict[_Key, _Warm] = {}


def _key(puzzle: Puzzle) -> _Key:
    return puzzle.grid.shades, puzzle.cell_rules


def solutions(
    puzzle: Puzzle, deadline: float | None = None, having: int = 0, *, only_novel: bool = False
) -> Generator[int, None, None]:
    """Each loop that solves the puzzle and has these links, once. With `only_novel`, it stops looking for
    loops that agree with all that the earlier ones share.

    The order depends on what this process solved before; the set does not. Raises Undecided at the
    `time.monotonic` deadline.
    """
    if puzzle.rules.impossible(puzzle):
        return
    grid, key = puzzle.grid, _key(puzzle)
    # Taken out while in use, so that no other search, and no interrupted one, can share it.
    warm = _idle.pop(key, None) or _Warm(puzzle)
    solver = warm.solver
    this_puzzle = warm.spend()
    selectors = {warm.selector(rule, deadline): None for rule in puzzle.constraints.values()}
    assumptions = [this_puzzle, *selectors, *variables(having)]
    fruitless, in_all, in_any = 0, grid.all_links, 0
    try:
        while (drawing := solver.solve(assumptions, deadline)) is not None:
            found = strands(grid, drawing)
            fruitless += len(found)
            if fruitless > _PATIENCE and len(found) > 1 and not puzzle.rules.may_cross:
                guess = spliced(puzzle, found, having)
                just_that = [-literal for literal in forbid(guess, grid.all_links ^ guess)]
                if guess != drawing and solver.solve(assumptions + just_that, deadline):
                    drawing, found = guess, strands(grid, guess)
                if len(found) > 1:
                    used = [warm.spend() for _ in found]
                    solver.add([-this_puzzle, *clause] for clause in joins(grid, found, used))
            for strand in found:
                check_time(deadline)
                if strand == drawing or (strand & having == having and puzzle.accepts(strand)):
                    fruitless = 0
                    yield strand
                    if only_novel:
                        in_all, in_any = in_all & strand, in_any | strand
                        solver.add([[-this_puzzle, *forbid(in_all, grid.all_links & ~in_any)]])
                exits = corner_exits(grid, strand) if puzzle.rules.may_cross else 0
                solver.add([[-this_puzzle, *forbid(strand, exits)]])
    except GeneratorExit:
        pass  # the caller has seen enough, and the solver is still sound
    solver.add([[-this_puzzle]])
    if warm.spent < _MOST_SPENT:
        _idle[key] = warm
        for oldest in list(_idle)[:-_WARM_SOLVERS]:
            _idle.pop(oldest, None)  # a cluster worker's other thread may have taken it


def clash(puzzle: Puzzle, clues: Iterable[Clue], deadline: float) -> bool:
    """Whether some of its clues cannot be met together even by several loops, which is quick to tell."""
    warm = _idle.pop(_key(puzzle), None) or _Warm(puzzle)
    selectors = [warm.selector(puzzle.constraints[clue], deadline) for clue in clues]
    drawing = warm.solver.solve(selectors, deadline)
    _idle[_key(puzzle)] = warm
    return drawing is None


def some_loop(puzzle: Puzzle, links: Iterable[int], deadline: float, having: int = 0) -> int:
    """The loop that takes each of these links in turn if it still can. So it owes nothing to SAT's models."""
    loop, taken = next(solutions(puzzle, deadline, having)), having
    for link in links:
        wanted = taken | 1 << link
        if found := loop if loop & wanted == wanted else next(solutions(puzzle, deadline, wanted), 0):
            loop, taken = found, wanted
    return loop


def judge(puzzle: Puzzle, *, count: bool = False, timeout: float | None = None) -> Judgement:
    """Whether a puzzle has one loop, several or none, and with `count` exactly how many."""
    loops: list[int] = []
    total, finished = 0, False
    deadline = None if timeout is None else time.monotonic() + timeout
    search = solutions(puzzle, deadline)
    try:
        for loop in search:
            total += 1
            if total <= 2:
                loops.append(loop)
            if total == 2 and not count:
                search.close()
        if total == 1:
            puzzle.rules.confirm(puzzle, loops[0], deadline)
        finished = True
    except Undecided:
        pass
    if total >= 2:
        verdict = Verdict.MULTIPLE
    elif finished:
        verdict = Verdict.UNIQUE if loops else Verdict.NONE
    else:
        verdict = Verdict.UNDECIDED
    return Judgement(verdict, tuple(sorted(loops)), total if count and finished else None)


def has_one_loop(puzzle: Puzzle, seconds: float) -> bool:
    """Raises Undecided if that takes longer to tell."""
    if (verdict := judge(puzzle, timeout=seconds).verdict) is Verdict.UNDECIDED:
        raise Undecided("the time limit ran out")
    return verdict is Verdict.UNIQUE
