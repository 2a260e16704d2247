"""A rule's clauses against the rule itself, on every drawing of its links."""

from itertools import product

import pytest

from loopdeck.model import Clue, Puzzle, bits, mask_of
from loopdeck.sat.cnf import clauses
from loopdeck.sat.solver import Solver
from support import MASYU


@pytest.mark.parametrize("size", [(2, 2), (3, 4), (5, 5)])
def test_a_pearls_clauses_allow_just_what_it_allows(size):
    grid = MASYU.rules.grid(*size)
    solver = Solver(grid.link_count)
    selector = solver.new_variable()
    for cell, colour in product(grid.cells, (1, 2)):
        (rule,) = Puzzle.of(MASYU.rules, grid, [Clue("pearl", cell, colour)]).constraints.values()
        stated = clauses(rule, solver, selector)
        assert all(-selector in clause for clause in stated)
        for true in map(set, product(*[(link + 1, -link - 1) for link in bits(rule.links)])):
            drawing = mask_of(literal - 1 for literal in true if literal > 0)
            assert all(true.intersection(clause) for clause in stated) == rule.holds(drawing)
