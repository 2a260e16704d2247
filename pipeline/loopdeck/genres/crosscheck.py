"""A designer states a rule twice: as ways, which the solvers use, and as a test of a finished loop.

A way that is missing would give a false "unique". So the two are held against each other before any work,
on small boards and on long runs as long as the board in hand; and again on the rivals of each only answer.
"""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import cache
from itertools import combinations, islice, product
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import Any

from loopdeck.errors import LoopdeckError, Undecided, check_time
from loopdeck.model import Clue, Grid, InSquares, Placements, Puzzle, Rules, bits, grid_of, mask_of
from loopdeck.model.clue import constraint_of
from loopdeck.model.loop import is_one_loop, outlines, route
from loopdeck.sat import solutions
from loopdeck.verify import Problem, check_puzzle
from loopdeck.verify.grid import Grid as VerifierGrid
from loopdeck.verify.grid import name
from loopdeck.verify.rule import OneOf, Rule, tally, two_or_none

#: Given a loop's cells in order and a clue's cell, each as (column, row) from 0, and the clue's value.
Test = Callable[[list[tuple[int, int]], tuple[int, int], Any], bool]
_WHOLE, _SAMPLED, _SAMPLES = (4, 4), (9, 7), 40  # every loop of one board, and so many of another
_NEAR = 2  # the longest side of a small rectangle
_RIVALS, _SHARED = 16, 400  # the loops to try for each clue, and more that all of a puzzle's clues share


class BrokenGame(LoopdeckError):
    """A game's file cannot be used. No board is at fault, so no reader may pass over this."""

    exit_status = 2


class CrossCheck:
    def __init__(self, path: Path, rules: Rules, kind: InSquares, test: Test) -> None:
        self.path, self.rules, self.kind, self.test = path, rules, kind, test
        self._passed: set[Grid] = set()

    def before_work_on(self, grid: Grid) -> None:
        whole, sampled = (grid_of(*size, False, has_margin=False) for size in (_WHOLE, _SAMPLED))
        if not self._passed:
            self._hold_all(whole, outlines(whole), whole.cells)
            self._hold_all(sampled, _random_loops(sampled), sampled.cells)
        if grid not in self._passed:
            # Every pair of legs: round a corner, along a row, and down a column.
            right, bottom = grid.width - 1, grid.height - 1
            across, down = range(1, grid.width), range(1, grid.height)
            self._hold_all(grid, (_rectangle(grid, 0, 0, x, y) for x, y in product(across, down)), [0])
            self._hold_all(grid, (_rectangle(grid, 0, 0, x, bottom) for x in across), grid.row_cells[0])
            self._hold_all(grid, (_rectangle(grid, 0, 0, right, y) for y in down), grid.cells[:: grid.width])
            self._passed.add(grid)

    def confirm(self, puzzle: Puzzle, answer: int, deadline: float | None) -> None:
        """The test judges an only answer, the loops a small rectangle away, and some that by the ways break
        just one clue. A second answer that a missing way hides is most likely among those."""
        grid = puzzle.grid
        near = (answer ^ outline for outline in (0, *_rectangles(grid, _NEAR)))
        self._hold(grid, near, puzzle.clues, deadline)
        for clue in puzzle.clues:
            with closing(solutions(puzzle.with_clues({*puzzle.clues} - {clue}), deadline)) as rivals:
                self._hold(grid, islice(rivals, _RIVALS + _SHARED // len(puzzle.clues)), [clue])

    def _hold_all(self, grid: Grid, loops: Iterable[int], cells: Iterable[int]) -> None:
        clues = [Clue(self.kind.name, *each) for each in product(cells, self.kind.typed)]
        self._hold(grid, sorted(loops, key=int.bit_count), clues)

    def _hold(
        self, grid: Grid, loops: Iterable[int], clues: Sequence[Clue], deadline: float | None = None
    ) -> None:
        loops = (loop for loop in loops if _is_loop(grid, loop))
        places = [divmod(cell, grid.width)[::-1] for cell in grid.cells]
        rules, rng = [constraint_of(self.kind, grid, clue) for clue in clues], Random(0)
        for loop in loops:
            check_time(deadline)
            # A test must not depend on where a loop starts, or on which way it runs.
            cells = [places[cell] for cell in route(grid, loop)[1:]][:: rng.choice((1, -1))]
            cells = cells[(start := rng.randrange(len(cells))) :] + cells[:start]
            for clue, rule in zip(clues, rules, strict=True):
                if (says := self.test([*cells], places[clue.place], clue.value)) != rule.holds(loop):
                    raise self._disagreement(Puzzle(self.rules, grid, (clue,)), loop, says)

    def _disagreement(self, puzzle: Puzzle, loop: int, says: bool) -> BrokenGame:
        how = "meets {}, but none of the ways fits" if says else "does not meet {}, but one of the ways fits"
        return BrokenGame(
            f"{self.path}: ways and test disagree. The test says that this loop "
            f"{how.format(puzzle.describe(puzzle.clues[0]))}:\n{_picture(puzzle, loop)}"
        )

    def verify(self, stored: Any, seconds: float) -> tuple[str, list[Problem]]:
        """The verifier searches by the ways, and then the test has its say."""
        deadline = time.monotonic() + seconds

        def puzzle() -> Puzzle:
            return self.rules.read(self.rules.grid(stored["width"], stored["height"]), stored["clues"])

        rule_file = SimpleNamespace(
            TORUS=False,
            LEARNS=True,
            MIN_SIDE=2,
            KINDS=self.kind.keys,
            rules=lambda grid, _: _rules(grid, puzzle()),
        )
        shape, problems = check_puzzle(rule_file, stored, seconds)
        if not problems:
            try:
                self.confirm(puzzle(), mask_of(map(puzzle().grid.link, stored["solution"])), deadline)
            except Undecided as error:
                problems = [Problem(stored["id"], "undecided", str(error))]
        return shape, problems


def _picture(puzzle: Puzzle, loop: int) -> str:
    grid, glyphs, lines = puzzle.grid, puzzle.ink().within, []
    drawn = {grid.ends[link] for link in bits(loop)}
    for row in grid.row_cells:
        lines.append("".join(glyphs.get(c, ".").ljust(4, "-" if (c, c + 1) in drawn else " ") for c in row))
        lines.append("".join("|   " if (c, c + grid.width) in drawn else "    " for c in row))
    return "\n".join(f"  {line}".rstrip() for line in lines[:-1])


def _rules(grid: VerifierGrid, puzzle: Puzzle) -> list[Rule]:
    """A puzzle in the verifier's own terms."""
    if puzzle.rules.visits_all:
        found = [tally(f"{name(cell)} needs 2 links", links, 2) for cell, links in grid.at.items()]
    else:
        found = [two_or_none(f"{name(cell)} needs 0 or 2 links", links) for cell, links in grid.at.items()]
    for clue, rule in puzzle.constraints.items():
        assert isinstance(rule, Placements)
        ways = [[sum(map(grid.link, puzzle.grid.names(links))) for links in way] for way in rule.patterns]
        label = f"it does not meet {puzzle.describe(clue)}"
        found.append(OneOf(label, grid.at[grid.cells[clue.place]], [(on, off) for on, off in ways]))
    return found


def _rectangle(grid: Grid, left: int, top: int, right: int, bottom: int) -> int:
    across = (*grid.rows[top][left:right], *grid.rows[bottom][left:right])
    return mask_of((*across, *grid.columns[left][top:bottom], *grid.columns[right][top:bottom]))


@cache
def _rectangles(grid: Grid, longest: int) -> list[int]:
    return [
        _rectangle(grid, left, top, right, bottom)
        for left, right in combinations(range(grid.width), 2)
        for top, bottom in combinations(range(grid.height), 2)
        if max(right - left, bottom - top) <= longest
    ]


def _is_loop(grid: Grid, links: int) -> bool:
    """Of a drawing that has no loose end."""
    return is_one_loop(grid, links) and not grid.crossings(links)


def _random_loops(grid: Grid) -> Iterable[int]:
    """From plain ones with long runs, to winding ones."""
    rng = Random(0)
    for flips in range(_SAMPLES):
        loop = 0
        for outline in rng.choices(_rectangles(grid, grid.width), k=1 + 4 * flips):
            if _is_loop(grid, loop ^ outline):
                loop ^= outline
        yield loop
