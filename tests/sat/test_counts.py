"""SAT, the verifier and the canonical forms against exact counts.

The torus totals are OEIS A222199 and A270273, and the loops without a crossing are A140517 and A231829.
The rest come from exhaustive listings made apart from this package.
"""

from collections import Counter
from functools import cache
from itertools import combinations, product

import pytest

from loopdeck.model import Clue, Puzzle, Wish
from loopdeck.model.canon import family, shape
from loopdeck.sat import Verdict, judge, solutions
from loopdeck.verify import check_puzzle, load_puzzle
from support import BORDERLESS_WALK, ROUND_TRIP

BY_H_THEN_V = [
    [6, 18, 30, 16, 12],
    [18, 72, 140, 112, 42],
    [30, 140, 126, 108, 36],
    [16, 112, 108, 72, 20],
    [12, 42, 36, 20, 0],
]


@cache
def flat_loops(size):
    grid = ROUND_TRIP.rules.grid(*size)
    return grid, list(solutions(Puzzle.of(ROUND_TRIP.rules, grid, ())))


def verifier_count(genre, size, clues):
    return sum(1 for _ in load_puzzle(genre, {"width": size[0], "height": size[1], "clues": clues}).answers())


@pytest.mark.parametrize(
    ("size", "total", "uncrossed"),
    [
        ((2, 2), 1, 1),
        ((3, 2), 3, 3),
        ((3, 3), 15, 13),
        ((4, 3), 54, 40),
        ((4, 4), 380, 213),
        pytest.param((5, 4), 2492, 1049, marks=pytest.mark.slow),
    ],
)
def test_round_trip_loops(size, total, uncrossed):
    grid, loops = flat_loops(size)
    assert len(loops) == len(set(loops)) == verifier_count("round-trip", size, {}) == total
    assert sum(not grid.crossings(loop) for loop in loops) == uncrossed


@pytest.mark.parametrize(
    ("size", "shapes", "unique", "publishable"),
    [((3, 3), 5, 13, 2), ((4, 4), 59, 336, 38), pytest.param((5, 4), 515, 2284, 397, marks=pytest.mark.slow)],
)
def test_round_trip_shapes_and_full_clues(size, shapes, unique, publishable):
    grid, loops = flat_loops(size)
    by_sat, by_verifier, verifier_shapes = [], [], set()
    for loop in loops:
        full = ROUND_TRIP.rules.fully_clued(grid, loop)
        entry = {"width": size[0], "height": size[1], "clues": full.fields(), "solution": grid.names(loop)}
        outline, problems = check_puzzle("round-trip", entry)
        verifier_shapes.add(outline)
        by_sat += [loop] * (judge(full).verdict is Verdict.UNIQUE)
        by_verifier += [loop] * (not problems)
    assert len({shape(grid, loop) for loop in loops}) == len(verifier_shapes) == shapes
    assert by_sat == by_verifier
    assert len(by_sat) == unique
    assert (
        len(
            {
                shape(grid, loop)
                for loop in by_sat
                if not ROUND_TRIP.sampler.flaw(grid, loop, {"sides": Wish(4)})
            }
        )
        == publishable
    )


@pytest.mark.parametrize(
    ("size", "total"),
    [
        ((3, 3), 48),
        ((4, 3), 126),
        ((5, 3), 390),
        ((4, 4), 1344),
        pytest.param((5, 4), 2930, marks=pytest.mark.slow),
    ],
)
def test_open_torus_loops(size, total):
    grid, by_sat, by_verifier = BORDERLESS_WALK.rules.grid(*size), {}, {}
    for h, v in product(range(size[1] + 1), range(size[0] + 1)):
        by_sat[h, v] = judge(BORDERLESS_WALK.rules.read(grid, {"h": h, "v": v}), count=True).total
        by_verifier[h, v] = verifier_count("borderless-walk", size, {"h": h, "v": v})
    assert by_sat == by_verifier
    assert sum(by_sat.values()) == total
    if size == (4, 4):
        assert [[by_sat[h, v] for v in range(5)] for h in range(5)] == BY_H_THEN_V


@pytest.mark.parametrize(
    ("blocked", "total", "shapes", "families"),
    [
        (0, 1344, 189, 19),
        pytest.param(2, 5376, 696, 52, marks=pytest.mark.slow),
        pytest.param(4, 5024, 683, None, marks=pytest.mark.slow),
        pytest.param(6, 2112, 282, None, marks=pytest.mark.slow),
    ],
)
def test_torus_loops_by_blocked_cells(blocked, total, shapes, families):
    grid, loops, verifier_total, verifier_shapes = BORDERLESS_WALK.rules.grid(4, 4), [], 0, set()
    for cells in combinations(grid.cells, blocked):
        found = list(
            solutions(Puzzle.of(BORDERLESS_WALK.rules, grid, (Clue("blocked", cell) for cell in cells)))
        )
        loops += found
        if Counter(sum(divmod(cell, 4)) % 2 for cell in cells)[0] * 2 == blocked:
            clues = {"blocked": [grid.cell_names[cell] for cell in cells], "h": 0, "v": 0}
            search = load_puzzle("borderless-walk", {"width": 4, "height": 4, "clues": clues})
            # The last two rules are H and V; without them, one search covers every pair of totals.
            verifier_total += sum(1 for _ in type(search)(search.grid, search.rules[:-2], 60).answers())
    for loop in loops:
        clues = BORDERLESS_WALK.rules.fully_clued(grid, loop).fields()
        entry = {"width": 4, "height": 4, "clues": clues, "solution": grid.names(loop)}
        verifier_shapes.add(check_puzzle("borderless-walk", entry)[0])
    assert len(loops) == verifier_total == total
    assert len({shape(grid, loop) for loop in loops}) == len(verifier_shapes) == shapes
    if families:
        assert len({family(grid, loop) for loop in loops}) == families
