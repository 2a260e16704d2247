"""The generator's quick solver against the full one, and against SAT."""

from itertools import islice
from random import Random

import pytest

from loopdeck.deduce.engine import Engine
from loopdeck.deduce.quick.solver import QuickSolver, quick_board
from loopdeck.deduce.quick.thinning import Thinning
from loopdeck.deduce.solve.limits import Limits
from loopdeck.deduce.solve.trace import PartialTrace, Trace
from loopdeck.deduce.techniques.technique import EASY, EXPERT, HARD, MEDIUM, Search, reach_of
from loopdeck.sat import Verdict, judge
from loopdeck.sat.prover import solutions
from support import MASYU, ROUND_TRIP, SIZES, SLITHERLINK, random_loop, unique_puzzle

BY_GENRE = pytest.mark.parametrize("genre", SIZES, ids=lambda genre: genre.name)


def removals(genre, limits, sizes=()):
    """As one solver thins each board: a puzzle with a clue less, and whether it could do without it."""
    rng, solver = Random(3), QuickSolver(genre.techniques, limits)
    for size in sizes or SIZES[genre] * 3:
        board, loop = unique_puzzle(genre, size, rng)
        board = genre.rules.fully_clued(board.grid, loop)
        if solver.doubt(board, loop):
            yield board, False
            continue
        thinning = Thinning(solver, board, loop)
        clues = [c for c in rng.sample(board.clues, len(board.clues)) if genre.rules.kinds[c.kind].optional]
        thinning.take_out([(clue,) for clue in clues])
        left = thinning.puzzle.clues
        for clue in clues:
            fewer = board.with_clues(set(board.clues) - {clue})
            yield fewer, clue not in left
            board = board if clue in left else fewer


def solves(genre, board, limits):
    return Trace(board, genre.techniques, limits.level, lookahead=limits.most_moves).solved


@BY_GENRE
@pytest.mark.parametrize("level", [EASY, MEDIUM, HARD])
def test_without_look_ahead_both_solvers_finish_the_same_puzzles(genre, level):
    limits = Limits(level, lookahead=0)
    results = [(quick, solves(genre, board, limits)) for board, quick in removals(genre, limits)]
    assert set(results) == {(True, True), (False, False)}


@pytest.mark.parametrize("genre", [MASYU, SLITHERLINK], ids=lambda genre: genre.name)
@pytest.mark.parametrize("level", [EASY, MEDIUM])
def test_on_a_larger_board_both_solvers_stall_at_the_same_links(genre, level):
    rng, grid, doubts = Random(8), genre.rules.grid(9, 8), set()
    for _ in range(12):
        board = genre.rules.fully_clued(grid, loop := random_loop(genre, grid, rng))
        board = board.with_clues(clue for clue in board.clues if rng.random() < 0.6)
        doubts.add(doubt := QuickSolver(genre.techniques, Limits(level)).doubt(board, loop))
        assert doubt == grid.undecided(PartialTrace(board, genre.techniques, level, lookahead=0).facts)
    assert len(doubts) > 5


@pytest.mark.slow
@pytest.mark.parametrize("genre", [ROUND_TRIP, MASYU, SLITHERLINK], ids=lambda genre: genre.name)
def test_where_it_takes_look_ahead_the_quick_one_is_sound_and_seldom_differs(genre):
    """How many moves an argument takes depends on what was found first, so the limit can part them."""
    limits, results = Limits(HARD), []
    no_splits = [each for each in genre.techniques if not getattr(each, "splits", False)]
    for board, quick in removals(genre, limits, [(7, 7)] * 25):
        is_unique = judge(board).verdict is Verdict.UNIQUE
        assert is_unique or not quick
        if is_unique and not solves(genre, board, limits._replace(lookahead=0)):
            careful = solves(genre, board, limits)
            needs_split = careful and not Trace(board, no_splits, HARD, lookahead=limits.most_moves).solved
            results.append((quick, careful, needs_split))
    by_splits = [quick for quick, _, needs_split in results if needs_split]
    assert len(results) > 50 and sum(quick != careful for quick, careful, _ in results) <= 0.1 * len(results)
    if genre is SLITHERLINK:  # its patterns and what-ifs leave a short split nothing to find
        assert not by_splits
    else:
        assert sum(by_splits) > len(by_splits) / 2


@BY_GENRE
@pytest.mark.parametrize("level", [EASY, MEDIUM, HARD])
def test_compiled_tables_give_what_the_engines_do_as_clues_come_and_go(genre, level):
    rng, grid = Random(4), genre.rules.grid(7, 6)
    techniques = [each for each in genre.techniques if each.level <= level and not isinstance(each, Search)]
    quick, results = quick_board(techniques), set()
    for _ in range(6):
        board = genre.rules.fully_clued(grid, random_loop(genre, grid, rng))
        optional = [clue for clue in board.clues if genre.rules.kinds[clue.kind].optional]
        quick.take_up(board)
        for _ in range(10):
            removed = rng.sample(optional, rng.randint(0, len(optional)))
            engine = Engine(board.with_clues(set(board.clues) - set(removed)), reach_of(techniques))
            known = engine.settle(0, 0, engine.first_facts())[0] & engine.layout.of_links
            quick.change(removed, ())
            assert (quick.drawn(), quick.known()) == (known & grid.all_links, known)
            quick.change((), removed)
            results.add(known)
    assert len(results) > 5


@pytest.mark.parametrize("genre", [MASYU, SLITHERLINK], ids=lambda genre: genre.name)
def test_a_stock_of_clues_changes_no_answer(genre):
    rng, grid, limits = Random(7), genre.rules.grid(6, 6), Limits(HARD, lookahead=0)
    boards = []
    for loop in (random_loop(genre, grid, rng) for _ in range(40)):
        board = genre.rules.fully_clued(grid, loop)
        boards.append((board.with_clues(clue for clue in board.clues if rng.random() < 0.7), loop))
    stock = sorted({clue for board, _ in boards for clue in board.clues})
    stocked = QuickSolver(genre.techniques, limits, stock, searches=False)
    doubts = [QuickSolver(genre.techniques, limits, searches=False).doubt(*each) for each in boards]
    assert [stocked.doubt(*each) for each in boards] == doubts and len(set(doubts)) > 10


@BY_GENRE
def test_what_is_remembered_from_other_loops_holds_of_every_solution(genre):
    rng, solver = Random(6), QuickSolver(genre.techniques, Limits(EXPERT))
    doubts = []
    for _ in range(40):
        board, loop = unique_puzzle(genre, (5, 4), rng)
        optional = [clue for clue in board.clues if genre.rules.kinds[clue.kind].optional]
        board = board.with_clues(
            set(board.clues) - set(rng.sample(optional, min(len(optional), rng.randint(0, 1))))
        )
        doubts.append(solver.doubt(board, loop))
        assert all(not (rival ^ loop) & ~doubts[-1] for rival in islice(solutions(board), 200))
    assert 0 < doubts.count(0) < len(doubts)
