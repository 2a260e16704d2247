"""Patterned layouts, and a setter's own."""

from math import inf
from random import Random
from statistics import median

import pytest

import loopdeck
from loopdeck.generator.candidate import Candidate
from loopdeck.generator.layouts import layout_name, layouts, windows
from loopdeck.generator.search.attempt import attempt, attempts
from loopdeck.generator.search.grade import solve_of
from loopdeck.generator.search.tidy import tidied
from loopdeck.genres import GENRES
from loopdeck.model import mask_of
from loopdeck.model.symmetry import symmetries
from loopdeck.recipe import one_shelf
from loopdeck.recipe.shelf import read_shelf
from loopdeck.sat.prover import solutions
from support import MASYU, ROUND_TRIP, SLITHERLINK, unique_puzzle

BOTH = pytest.mark.parametrize("genre", [MASYU, SLITHERLINK], ids=lambda genre: genre.name)


def counted_windows(width, height, squares):
    """By drawing each window, and turning and flipping it."""
    found = set()
    for top in range(height - 2):
        for left in range(width - 2):
            window = [[(top + y) * width + left + x in squares for x in range(3)] for y in range(3)]
            forms = []
            for _ in range(4):
                window = [list(row) for row in zip(*window[::-1], strict=True)]
                forms += [window, window[::-1]]
            found.add(str(min(forms)))
    return len(found)


def squares_of(board):
    """Of a generated 8x8 Slitherlink."""
    return {at for at, letter in enumerate("".join(board.to_dict()["clues"]["numbers"])) if letter != "."}


def test_windows_count_turned_and_flipped_patterns_once():
    rng, grid = Random(1), MASYU.rules.grid(9, 6)
    for share in (0, 0.1, 0.3, 0.5):
        squares = {square for square in range(54) if rng.random() < share}
        assert windows(grid, mask_of(squares)) == counted_windows(9, 6, squares)


@BOTH
@pytest.mark.parametrize("size", [(10, 10), (8, 8), (15, 9)])
def test_layouts_are_many_symmetric_and_more_regular_than_chance(genre, size):
    found = [{square for _, square in each} for each in layouts(genre, genre.rules.grid(*size), 25, 1)]
    last, rng = size[0] * size[1] - 1, Random(1)
    assert len(found) == 25 and all(each == {last - square for square in each} for each in found)
    halves = [set(rng.sample(range(last // 2), len(each) // 2)) for each in found]
    scatters = [half | {last - square for square in half} for half in halves]
    ours, chance = (median(counted_windows(*size, each) for each in some) for some in (found, scatters))
    assert ours < 0.75 * chance


def test_a_game_without_patterns_offers_none_and_says_so():
    assert layouts(ROUND_TRIP, ROUND_TRIP.rules.grid(8, 8), 3) == []
    with pytest.raises(loopdeck.InputError, match="does not apply to Round Trip"):
        loopdeck.generate("round-trip", layout="patterned")


@pytest.mark.parametrize(
    ("name", "keys", "is_patterned"),
    [
        ("masyu", {"size": "8x8"}, True),
        ("slitherlink", {"size": "8x8"}, True),
        ("slitherlink", {"size": "9x7"}, False),
        ("slitherlink", {"size": "7x7", "layout": "patterned"}, True),
        ("slitherlink", {"size": "8x8", "layout": "scattered"}, False),
        ("slitherlink", {"size": "8x8", "clues": "all"}, False),
    ],
)
def test_patterns_are_the_default_from_64_cells(name, keys, is_patterned):
    assert read_shelf(GENRES[name], keys, 1).demands[0][0].patterned == is_patterned


def test_a_turned_layout_is_the_same_layout():
    puzzle, _ = unique_puzzle(MASYU, (6, 5), Random(1))
    assert {layout_name(puzzle.moved(each)) for each in symmetries(puzzle.grid)} == {layout_name(puzzle)}
    assert layout_name(puzzle.with_clues(puzzle.clues[1:])) != layout_name(puzzle)


def test_no_layout_comes_twice_and_the_default_gives_way_when_they_run_out(monkeypatch):
    grid = SLITHERLINK.rules.grid(8, 8)
    only = frozenset(("numbers", square) for square in range(64) if (square // 8 + square % 8) % 4 != 1)
    only |= {("numbers", 63 - square) for _, square in only}
    monkeypatch.setattr("loopdeck.generator.search.pattern.layout", lambda *_: only)
    monkeypatch.setattr("loopdeck.generator.curate.pool._PATTERNED_TRIES", 5)
    deck = loopdeck.generate("slitherlink", size=grid.size, grade="easy", count=3, seed=1, jobs=1)
    assert [squares_of(board) for board in deck].count({square for _, square in only}) == 1


def test_a_pattern_keeps_to_the_other_keys():
    keys = {"symmetry": "mirror", "clue_count": {"min": 30, "max": 34}, "layout": "patterned", "pool": 1}
    (board,) = loopdeck.generate("slitherlink", size="8x8", grade="medium", count=1, seed=1, jobs=1, **keys)
    squares = squares_of(board)
    assert 30 <= len(squares) <= 34 and squares == {square ^ 7 for square in squares}


def test_tidying_makes_a_masyu_neater_and_keeps_its_loop_level_and_symmetry():
    keys = {"size": "8x8", "grade": "easy", "symmetry": "half-turn", "layout": "scattered"}
    order, before, after = read_shelf(MASYU, keys, 1).demands[0][0], 0, 0
    for number in range(4):
        puzzle, loop = attempt(order, "tidy", number)[:2]
        neat, trace = tidied(order, puzzle, loop, solve_of(puzzle, order.limits))
        assert list(solutions(neat, inf)) == [loop] and trace.level == order.level
        squares = {clue.place for clue in neat.clues}
        assert squares == {63 - square for square in squares}
        before += windows(order.grid, mask_of(clue.place for clue in puzzle.clues))
        after += windows(order.grid, mask_of(squares))
    assert after < before


def test_a_large_medium_masyu_keeps_its_symmetry():
    order = read_shelf(MASYU, {"size": "18x14", "grade": "medium"}, 1).demands[0][0]
    tries = (attempts(order, "large", range(number, number + 1), None)[0] for number in range(6))
    found = next(Candidate.unpack(order, each) for each in tries if isinstance(each, list))
    squares = {clue.place for clue in found.puzzle.clues}
    assert squares == {251 - square for square in squares} and len(squares) <= 0.31 * 252


def test_a_layout_that_is_only_ever_easy_says_so(monkeypatch):
    monkeypatch.setattr("loopdeck.generator.curate.pool.patience", lambda order: 3)
    monkeypatch.setattr("loopdeck.generator.search.attempt._MARGINS", (1,))
    with pytest.raises(loopdeck.Refused, match=r"came out easier\. Ask for a lower grade"):
        loopdeck.design("\n".join(["slitherlink 5x5", *["*****"] * 5]), grade="expert", seed=1, jobs=1)


@pytest.mark.slow
def test_a_setters_layout_is_finished():
    puzzle, _ = unique_puzzle(MASYU, (7, 7), Random(2))
    pearls = {clue.place for clue in puzzle.clues}
    rows = ["".join("*" if cell in pearls else "!" for cell in row) for row in puzzle.grid.row_cells]
    (board,) = loopdeck.design("\n".join(["masyu 7x7", *rows]), seed=1, jobs=1)
    found = {puzzle.grid.cell(name) for names in board.to_dict()["clues"].values() for name in names}
    assert found == pearls


def test_marks_that_no_loop_meets_are_named():
    sketch = "masyu 8x8\n***.....\n***.....\n***.....\n" + "........\n" * 3 + "......*.\n........"
    with pytest.raises(loopdeck.Refused, match=r"the \* at [A-C][1-3].* conflict") as refusal:
        loopdeck.design(sketch, seed=1, jobs=1)
    assert "G7" not in str(refusal.value)


def test_an_area_that_no_clue_sees_is_named(monkeypatch):
    monkeypatch.setattr("loopdeck.generator.curate.pool.patience", lambda order: 4)
    rows = ["****!!!!", "****!!!!", "****!!!!", "****!!!!"]
    with pytest.raises(loopdeck.Refused, match=r"doubt lay most often round [E-H]\d.*allow a clue there"):
        loopdeck.design("\n".join(["slitherlink 8x4", *rows]), seed=1, jobs=1)


@pytest.mark.parametrize(
    ("name", "keys", "cause"),
    [
        ("slitherlink", {"values": 0}, r"in \d\d? tries: .*most of each loop stays in doubt"),
        ("slitherlink", {"clue_count": 1}, r"in \d\d? tries: .*twice the clues that clue_count allows"),
        ("masyu", {"turns": 1, "size": "8x8"}, "no place for a pearl"),
        ("masyu", {"turns": 1}, "turns cannot be met"),
        ("masyu", {"turns": 0.9}, r"in \d\d? tries: .*nowhere near the turns"),
        ("simple-loop", {"turns": 1}, r"in \d\d? tries: .*nowhere near the turns"),
        ("yajilin", {"clue_count": 20}, "a loop of coverage 0.6 leaves only 19 cells"),
    ],
)
def test_a_hopeless_theme_is_soon_refused_with_the_reason(name, keys, cause):
    with pytest.raises(loopdeck.Refused, match=cause):
        loopdeck.generate(name, **{"size": "7x7", **keys}, grade="easy", seed=1, jobs=1)


def test_a_level_that_no_climb_reaches_is_refused_without_fallbacks(monkeypatch):
    monkeypatch.setattr("loopdeck.generator.curate.pool._EASY_CLIMBS", 3)
    with pytest.raises(loopdeck.Refused, match="in 3 tries: they came out easier"):
        loopdeck.generate("simple-loop", size="4x4", grade="expert", seed=1, jobs=1)


def test_a_layout_is_a_word_in_any_letter_case():
    assert one_shelf("masyu", layout="Scattered").shelves == one_shelf("masyu", layout="scattered").shelves
    with pytest.raises(loopdeck.InputError, match="layout cannot be 'paterned'; did you mean 'patterned'"):
        one_shelf("masyu", layout="paterned")
