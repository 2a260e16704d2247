"""What SAT does for large boards loses no loop on small ones, and settles large ones in few models."""

from itertools import count
from random import Random

import pytest

from loopdeck.genres import GENRES
from loopdeck.model import Clue, Puzzle, bits
from loopdeck.model.loop import is_closed_loop
from loopdeck.sat import judge, prover, solutions
from loopdeck.sat.forced import forced, shared_by
from loopdeck.sat.joining import spliced
from loopdeck.sat.solver import Solver
from support import links, puzzle


def bare(name, width, height, clues=()):
    rules = GENRES[name].rules
    return Puzzle.of(rules, rules.grid(width, height), clues)


def treat_as_large(monkeypatch):
    for name, value in (("_PATIENCE", 0), ("_LARGE", 0), ("_idle", {})):
        monkeypatch.setattr(prover, name, value)


@pytest.mark.parametrize(
    ("name", "size", "total"),
    [
        ("masyu", (5, 4), 1049),
        ("slitherlink", (3, 3), 213),
        ("simple-loop", (6, 6), 1072),
        ("round-trip", (4, 4), 380),
        ("borderless-walk", (4, 4), 1344),
    ],
)
def test_an_empty_board_keeps_its_known_count(monkeypatch, name, size, total):
    treat_as_large(monkeypatch)
    loops = list(solutions(bare(name, *size)))
    assert len(loops) == len(set(loops)) == total


@pytest.mark.parametrize(
    "text",
    [
        "yajilin 6x5\n. . . . . .\n. . . . . .\n. . 1> . . .\n. . . . . .\n. . . . . 0^",
        "masyu 6x5\n. W . . . .\n. . . . W .\n. . . . . .\n. W . . . .\n. . . . . B",
        "slitherlink 5x4\n3...2\n..2..\n.1...\n3..23",
    ],
    ids=lambda text: text.split()[0],
)
def test_a_clued_board_keeps_its_loops(monkeypatch, text):
    board = puzzle(text)
    monkeypatch.setattr(prover, "_PATIENCE", float("inf"))
    loops = sorted(solutions(board))
    treat_as_large(monkeypatch)
    assert sorted(solutions(board)) == loops
    assert forced(board) == shared_by(board.grid, loops)
    for link in Random(0).sample(bits(loops[0]), 5):
        assert sorted(solutions(board, having=1 << link)) == [loop for loop in loops if loop >> link & 1]


def test_loops_are_spliced_only_where_the_clues_and_the_kept_links_allow():
    board = bare("masyu", 4, 2)
    left, right, outline = (
        links(board.grid, names)
        for names in (
            "A1-B1 B1-B2 A2-B2 A1-A2",
            "C1-D1 D1-D2 C2-D2 C1-C2",
            "A1-B1 B1-C1 C1-D1 D1-D2 C2-D2 B2-C2 A2-B2 A1-A2",
        )
    )
    assert spliced(board, [left, right], 0) == outline
    assert spliced(board, [left, right], links(board.grid, "B1-B2")) == left | right
    assert spliced(puzzle("slitherlink 3x1\n3.."), [left, right], 0) == outline
    assert spliced(puzzle("slitherlink 3x1\n2.."), [left, right], 0) == left | right


@pytest.fixture
def few_models(monkeypatch):
    solve, calls = Solver.solve, count()

    def counting(*args):
        assert next(calls) < 100
        return solve(*args)

    monkeypatch.setattr(Solver, "solve", counting)


@pytest.mark.usefixtures("few_models")
@pytest.mark.parametrize("name", ["yajilin", "simple-loop"])
def test_a_large_empty_board_is_soon_found_ambiguous(name):
    board = bare(name, 40, 40)
    verdict, loops, _ = judge(board)
    assert verdict == "multiple"
    assert all(is_closed_loop(board.grid, loop) and board.accepts(loop) for loop in loops)


@pytest.mark.usefixtures("few_models")
def test_a_wall_with_one_gap_is_seen_to_have_no_loop():
    wall = [Clue("blocked", 10 * 20 + column) for column in range(20) if column != 7]
    board = bare("simple-loop", 20, 20, [*wall, Clue("blocked", 3 * 20 + 6)])
    assert not board.rules.impossible(board)
    assert judge(board, timeout=60).verdict == "none"
