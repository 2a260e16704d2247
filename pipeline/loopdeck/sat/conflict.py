"""Why a board has no loop: a smallest set of its clues that cannot all be met."""

import time
from collections.abc import Collection
from itertools import cycle

from loopdeck.errors import Undecided, check_time
from loopdeck.model import Clue, Puzzle, bits
from loopdeck.sat.prover import clash, solutions
from loopdeck.words import listed

_FEW = 12  # clues; a longer list of suspects is no help


def conflict_words(puzzle: Puzzle, seconds: float, found: tuple[list[Clue], bool] | None = None) -> str:
    """For a puzzle that has no loop, the end of a sentence that says why. `found` is its `conflict`."""
    if reason := puzzle.rules.impossible(puzzle) or dead_ends(puzzle):
        return reason
    clues, smallest = found or conflict(puzzle, seconds)
    if not (clues or smallest):
        return "its clues conflict, but time ran out before the place was found"
    if not clues and puzzle.rules.shades:
        return "no loop and shading can fill the open cells, whatever the numbers are"
    if not clues:
        return "no loop can pass through every open cell"
    if len(clues) == 1:
        return f"no loop can meet {puzzle.describe(clues[0])}"
    doubt = "" if smallest else " (fewer may; time ran out)"
    return f"{listed(map(puzzle.describe, clues))} conflict{doubt}"


def dead_ends(puzzle: Puzzle) -> str | None:
    """The cells that no loop can pass through, in words."""
    grid, degrees = puzzle.grid, puzzle.degrees
    cells = [
        grid.cell_names[cell]
        for cell in grid.cells
        if min(degrees[cell]) > sum(any(degrees[other]) for _, other in grid.neighbours[cell])
    ]
    if not cells:
        return None
    verb = "has" if len(cells) == 1 else "have"
    return f"{listed(cells)} must be visited, but {verb} fewer than two open neighbours"


def narrowed(puzzle: Puzzle, clues: list[Clue], deadline: float) -> list[Clue]:
    """Close in on a typo: drop clues while the rest still clash, a third from any side and then singly."""
    if len(clues) <= _FEW or not clash(puzzle, clues, deadline):
        return clues
    grid = puzzle.grid

    def place(clue: Clue) -> tuple[int, int]:
        links = bits(grid.links_showing(puzzle.constraints[clue].links))
        return divmod(grid.ends[links[0]][0], grid.width) if links else (0, 0)

    places = {clue: place(clue) for clue in clues}
    sides, failures = cycle([(0, False), (1, False), (0, True), (1, True)]), 0
    while len(clues) > _FEW and failures < 4:
        axis, backwards = next(sides)
        rest = sorted(clues, key=lambda clue: places[clue][axis], reverse=backwards)[len(clues) // 3 :]
        clues, failures = (rest, 0) if clash(puzzle, rest, deadline) else (clues, failures + 1)
    for clue in clues[:]:
        if clash(puzzle, rest := [other for other in clues if other != clue], deadline):
            clues = rest
    return sorted(clues)


def conflict(puzzle: Puzzle, seconds: float) -> tuple[list[Clue], bool]:
    """Clues that no loop meets together, and whether no fewer do. If time runs out with many still
    under suspicion, none is named."""
    deadline = time.monotonic() + seconds
    # A blocked cell stays, or the loop would have more to do. Only a number in it is under suspicion.
    kinds, walls = puzzle.rules.kinds, puzzle.walls.items()
    board = {kinds[clue.kind].clue_at(puzzle.grid, cell, 0) or clue for cell, clue in walls}
    found = [clue for clue in puzzle.clues if clue not in board]
    suspects = frozenset(found)
    # For each loop seen, the clues that it breaks. A conflict holds one of each.
    broken: list[frozenset[Clue]] = []

    def has_loop(clues: Collection[Clue]) -> bool:
        loop = next(solutions(puzzle.with_clues((*board, *clues)), deadline), None)
        if loop is not None:
            broken.append(suspects.intersection(puzzle.unmet(loop)))
        return loop is not None

    def one_of_each(sets: list[frozenset[Clue]], budget: int) -> list[Clue] | None:
        if not sets or not budget:
            return None if sets else []
        check_time(deadline)
        for clue in min(map(sorted, sets), key=len):
            rest = one_of_each([each for each in sets if clue not in each], budget - 1)
            if rest is not None:
                return [clue, *rest]
        return None

    try:
        found = narrowed(puzzle, found, deadline)
        for clue in found[:]:
            if not has_loop(fewer := [other for other in found if other != clue]):
                found = fewer
        for size in range(len(found)):
            while (guess := one_of_each(broken, size)) is not None:
                if not has_loop(guess):
                    return sorted(guess), True
    except Undecided:
        return found if len(found) <= _FEW else [], False
    return found, True
