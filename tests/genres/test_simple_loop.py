"""Simple Loop: its rule against known counts and a brute force, its forms, and the boards that are made."""

from random import Random

import pytest

import loopdeck
from loopdeck.deck import Entry
from loopdeck.deduce.words.as_json import as_json
from loopdeck.edition.study import full_trace
from loopdeck.errors import InputError, Refused
from loopdeck.formats import puzzlink, pzprv3
from loopdeck.genres import GENRES
from loopdeck.genres.covering import covered
from loopdeck.model import Clue, Puzzle
from loopdeck.model.loop import is_closed_loop
from loopdeck.sat import Verdict, judge, solutions
from loopdeck.verify import load_puzzle
from support import boards, puzzle, quick_and_slow

GENRE = GENRES["simple-loop"]
#: Hamiltonian cycles of a grid: OEIS A006864 (4 by n), A006865 (5 by 2n) and A003763 (2n by 2n).
CYCLES = {(2, 2): 1, (3, 3): 0, (4, 3): 2, (4, 4): 6, (5, 4): 14, (6, 4): 37, (6, 5): 154, (6, 6): 1072}


def board_of(width, height, blocked=()):
    return Puzzle.of(GENRE.rules, GENRE.rules.grid(width, height), (Clue("blocked", c) for c in blocked))


def by_sat(board):
    return sorted(sorted(board.grid.names(loop)) for loop in solutions(board))


def by_verifier(board):
    stored = {"width": board.grid.width, "height": board.grid.height, "clues": board.fields()}
    search = load_puzzle(GENRE.name, stored)
    return sorted(sorted(search.grid.names(loop)) for loop in search.answers())


def by_walking(width, height, blocked):
    cells, found = [divmod(cell, width) for cell in range(width * height) if cell not in blocked], []

    def extend(path):
        y, x = path[-1]
        for cell in ((y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)):
            if cell == path[0] and len(path) == len(cells) and path[1] < path[-1]:
                pairs = map(sorted, zip(path, path[1:] + path[:1], strict=True))
                found.append(sorted("-".join(f"{'ABCDE'[x]}{y + 1}" for y, x in pair) for pair in pairs))
            elif cell in cells and cell not in path:
                extend([*path, cell])

    extend(cells[:1])
    return sorted(found)


@pytest.mark.parametrize("solver", [by_sat, by_verifier])
def test_an_empty_board_has_the_known_number_of_loops(solver):
    assert {size: len(solver(board_of(*size))) for size in CYCLES} == CYCLES


def test_sat_and_the_verifier_find_what_a_brute_force_does():
    rng, counts = Random(1), set()
    for _ in range(200):
        blocked = rng.sample(range(20), rng.choice([1, 2, 2, 4, 4]))
        board, expected = board_of(5, 4, blocked), by_walking(5, 4, blocked)
        assert by_sat(board) == by_verifier(board) == expected
        counts.add(min(len(expected), 2))
    assert counts == {0, 1, 2}


def test_a_large_board_of_unequal_colours_is_refused_without_a_search():
    assert judge(board_of(30, 30, [0, 899])).verdict is Verdict.NONE


def test_a_mended_loop_visits_just_the_open_cells():
    grid, found = GENRE.rules.grid(6, 5), 0
    whole = covered(grid, 0, set())
    for one in range(0, 30, 2):
        for other in grid.cells:
            board = board_of(6, 5, {one, other})
            if loop := covered(grid, whole, {one, other}):
                assert is_closed_loop(grid, loop) and board.accepts(loop)
                found += 1
    assert found > 100


def test_a_link_and_a_file_hold_the_board():
    entry = Entry("", puzzle("simple-loop 4x3\nX X . .\n. . . .\n. . . X\n"))
    assert puzzlink.url(entry) == "https://puzz.link/p?simpleloop/4/3/o08"
    assert pzprv3.write(entry).startswith("pzprv3\nsimpleloop\n3\n4\n* * . . \n")
    assert puzzle(puzzlink.url(entry)) == puzzle(pzprv3.write(entry)) == entry.puzzle


@pytest.mark.parametrize(
    ("body", "cause"), [("o0", "cut off"), ("o080", "more than"), ("o09", "more than"), ("o0w", "spells no")]
)
def test_a_damaged_link_is_refused(body, cause):
    with pytest.raises(InputError, match=cause):
        boards(f"https://puzz.link/p?simpleloop/4/3/{body}")


def test_each_step_of_a_lesson_holds_in_the_answer():
    for entry in boards((GENRE.folder / "techniques.txt").read_text("utf-8")):
        (answer,), steps = by_verifier(entry.puzzle), as_json(full_trace(entry.puzzle))["steps"]
        assert sorted(link for step in steps for link in step["on"]) == answer
        assert not {link for step in steps for link in step["off"]} & {*answer}


@pytest.mark.parametrize("level", quick_and_slow(["easy", "medium"], ["hard", "expert"]))
def test_each_level_is_made_with_few_blocked_cells(level):
    deck = loopdeck.generate(GENRE.name, size="10x10", count=1, grade=level, seed=1, jobs=1)
    made = deck[0].to_dict()
    assert (made["id"], made["grade"]["level"]) == ("SI01", level) and len(made["clues"]["blocked"]) <= 16
    assert deck.verify() == []


def test_a_symmetry_and_a_number_of_blocked_cells_are_kept():
    keys = {"size": "7x7", "count": 2, "grade": "easy", "symmetry": "half-turn", "blocked": 9}
    for board in loopdeck.generate(GENRE.name, seed=1, jobs=1, **keys):
        blocked = board.to_dict()["clues"]["blocked"]
        assert len(blocked) == 9
        assert {f"{'GFEDCBA'['ABCDEFG'.index(x)]}{8 - int(y)}" for x, y in blocked} == {*blocked}
    with pytest.raises(Refused, match="as many dark cells as light"):
        loopdeck.generate(GENRE.name, size="6x6", count=1, blocked=3)


def test_a_sketch_keeps_its_blocked_and_open_cells():
    rows = ["! ! ! ! ! !", ". X . . . .", *[". . . . . ."] * 4]
    (board,) = loopdeck.design("\n".join(["simple-loop 6x6", *rows]), seed=1, jobs=1)
    blocked = board.to_dict()["clues"]["blocked"]
    assert "B2" in blocked and not any(cell.endswith("1") for cell in blocked)


def test_an_ambiguous_board_is_not_called_hopeless():
    text = "simple-loop 4x4\n" + ". . . .\n" * 4
    assert "`design` can finish it" in loopdeck.read(text)[0].advice()
    assert loopdeck.design(text, seed=1, jobs=1).verify() == []
