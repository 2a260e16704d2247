"""What a compiled thinning keeps to, judged by the careful solve."""

from random import Random

import pytest

from loopdeck.deduce.quick.solver import QuickSolver
from loopdeck.deduce.quick.thinning import Thinning
from loopdeck.deduce.solve.limits import Limits
from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.techniques.technique import EASY, MEDIUM, Search
from loopdeck.generator.search.steer import Routine
from loopdeck.sat import Verdict, judge
from support import MASYU, ROUND_TRIP, SLITHERLINK, unique_puzzle

LIMITS = Limits(MEDIUM)
pytestmark = pytest.mark.parametrize("genre", [ROUND_TRIP, MASYU, SLITHERLINK], ids=lambda genre: genre.name)


def thinnings(genre, count=12):
    """Each with its fully clued puzzle, and its clues as groups of one."""
    rng = Random(2)
    while count:
        board, loop = unique_puzzle(genre, (6, 5), rng)
        board = genre.rules.fully_clued(board.grid, loop)
        solver = QuickSolver(genre.techniques, LIMITS)
        if not solver.doubt(board, loop):
            count -= 1
            yield (
                Thinning(solver, board, loop),
                board,
                [(c,) for c in rng.sample(board.clues, len(board.clues))],
            )


def solve(genre, board, level=MEDIUM):
    return Trace(board, genre.techniques, level)


def test_groups_go_whole_and_leave_the_fewest_asked_for(genre):
    left = set()
    for thinning, board, groups in thinnings(genre):
        pairs = [one + other for one, other in zip(groups[::2], groups[1::2], strict=False)]
        thinning.keep_at_least(len(board.clues) - 5, set(board.clues))
        thinning.take_out(pairs)
        clues = set(thinning.puzzle.clues)
        assert all(len(clues.intersection(pair)) != 1 for pair in pairs)
        assert solve(genre, thinning.puzzle).solved
        left.add(len(board.clues) - len(clues))
    assert max(left) == 4


def test_what_it_is_told_to_keep_to_has_the_last_word(genre):
    for thinning, _, groups in thinnings(genre, 4):
        kept = {clue for (clue,) in groups[:3]}
        thinning.keep_to(lambda puzzle, kept=kept: kept.issubset(puzzle.clues))
        thinning.take_out(groups)
        assert kept.issubset(thinning.puzzle.clues) and len(thinning.puzzle.clues) < len(groups)


def test_steering_leaves_routine_less_to_draw_and_yet_an_easy_first_link(genre):
    drawn, routine = {False: 0, True: 0}, [t for t in genre.techniques if not isinstance(t, Search)]
    for is_steered in drawn:
        for thinning, board, groups in thinnings(genre, 30):
            thinning.keep_opening(genre.techniques)
            if is_steered:
                thinning.steer(Routine(board, LIMITS).board, 6, 1, 12345)
            thinning.take_out(groups)
            assert solve(genre, thinning.puzzle, EASY).opening or not solve(genre, board, EASY).opening
            assert judge(thinning.puzzle).verdict is Verdict.UNIQUE
            drawn[is_steered] += Trace(thinning.puzzle, routine, EASY).opening
    assert drawn[True] < drawn[False]
