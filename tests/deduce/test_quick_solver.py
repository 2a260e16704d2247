"""The generator's quick solver against the full one, and against SAT."""

from random import Random

import pytest

from loopdeck.deduce.engine import Engine
from loopdeck.deduce.quick.solver import QuickSolver
from loopdeck.deduce.solve.limits import Limits
from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.techniques.technique import EASY, EXPERT, HARD, MEDIUM, reach_of
from loopdeck.sat import Verdict, judge
from support import ROUND_TRIP, SIZES, random_loop, unique_puzzle

BY_GENRE = pytest.mark.parametrize("genre", SIZES, ids=lambda genre: genre.name)


def removals(genre, limits):
    """As one solver thins each board: a puzzle with a clue less, and whether it could do without it."""
    rng, solver = Random(3), QuickSolver(genre.techniques, limits)
    for size in SIZES[genre] * 3:
        board, loop = unique_puzzle(genre, size, rng)
        board = genre.rules.fully_clued(board.grid, loop)
        if solver.doubt(board, loop):
            yield board, False
            continue
        for clue in rng.sample(board.clues, len(board.clues)):
            if genre.rules.kinds[clue.kind].optional:
                fewer, spare = board.with_clues(set(board.clues) - {clue}), solver.try_without([clue])
                yield fewer, spare
                board = fewer if spare else board


def solves(genre, board, limits):
    return Trace(board, genre.techniques, limits.level, lookahead=limits.most_moves).solved


@BY_GENRE
@pytest.mark.parametrize("level", [EASY, MEDIUM, HARD])
def test_without_look_ahead_both_solvers_finish_the_same_puzzles(genre, level):
    limits = Limits(level, lookahead=0)
    results = [(quick, solves(genre, board, limits)) for board, quick in removals(genre, limits)]
    assert set(results) == {(True, True), (False, False)}


@pytest.mark.slow
@BY_GENRE
@pytest.mark.parametrize("level", [HARD, EXPERT])
def test_with_look_ahead_the_quick_one_is_sound_and_seldom_differs(genre, level):
    """How many moves an argument takes depends on what was found first, so the limit can part them."""
    limits = Limits(level)
    results = list(removals(genre, limits))
    assert {quick for _, quick in results} == {True, False}
    assert all(judge(board).verdict is Verdict.UNIQUE for board, quick in results if quick)
    assert sum(quick != solves(genre, board, limits) for board, quick in results) <= 0.02 * len(results)


def test_an_engine_whose_clues_have_changed_deduces_what_a_new_one_does():
    rng, grid, techniques = Random(4), ROUND_TRIP.rules.grid(7, 6), ROUND_TRIP.techniques
    boards = [ROUND_TRIP.rules.fully_clued(grid, random_loop(ROUND_TRIP, grid, rng)) for _ in range(10)]
    changed = Engine(boards[0], reach_of(techniques))
    for board in boards:
        for _ in range(20):
            old, new = set(changed.constraints), set(rng.sample(board.clues, rng.randint(10, 26)))
            changed.change(sorted(old - new), sorted(new - old))
            fresh = Engine(board.with_clues(new), reach_of(techniques))
            assert changed.start()[0] == fresh.start()[0]
