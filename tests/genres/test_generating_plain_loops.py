"""Generated Masyu and Slitherlink: how they look, and that a designer's and an editor's work suits them."""

import re
from collections import Counter
from contextlib import suppress
from itertools import islice
from random import Random
from statistics import mean

import pytest
from pypdf import PdfReader

import loopdeck
from loopdeck.deck import load_deck
from loopdeck.generator.candidate import Rejected
from loopdeck.generator.curate.pool import check_possible
from loopdeck.generator.search.attempt import attempt
from loopdeck.genres import GENRES, flips
from loopdeck.model.loop import is_one_loop
from loopdeck.recipe.shelf import read_shelf
from loopdeck.sat import solutions
from support import read_json

BOTH = pytest.mark.parametrize("name", ["masyu", "slitherlink"])


def order_of(name, **keys):
    return read_shelf(GENRES[name], keys, 1).demands[0][0]


def made(name, **keys):
    """The puzzles of a few seeded tries."""
    order = order_of(name, **keys)
    for number in range(100):
        with suppress(Rejected):
            yield attempt(order, "seed", number)


def sampled(order, seed):
    return order.genre.sampler.sample(order.grid, order.wishes, order.theme, Random(seed), 0)


def coverage(grid, loop):
    return len(grid.used_cells(loop)) / len(grid.cells)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "clues", "shares", "used", "turns"),
    [  # The medians of published puzzles.
        ("masyu", 0.21, {1: 0.59, 2: 0.41}, 0.87, 0.47),
        ("slitherlink", 0.40, {0: 0.09, 1: 0.32, 2: 0.33, 3: 0.27}, 0.81, 0.69),
    ],
)
def test_the_mix_is_near_that_of_published_puzzles(name, clues, shares, used, turns):
    found = list(islice(made(name, size="10x10", grade="medium"), 6))
    grid, values = found[0].puzzle.grid, Counter(clue.value for each in found for clue in each.puzzle.clues)
    assert values.total() / 600 == pytest.approx(clues, rel=0.25)
    assert {value: count / values.total() for value, count in values.items()} == pytest.approx(
        shares, abs=0.1
    )
    assert mean(coverage(grid, each.loop) for each in found) == pytest.approx(used, abs=0.06)
    assert mean(grid.turns(each.loop) for each in found) == pytest.approx(turns, abs=0.06)


@BOTH
def test_the_loop_of_a_large_board_fills_every_part_of_it(name):
    order = order_of(name, size="36x20")
    grid, loop = order.grid, sampled(order, 1)
    assert is_one_loop(grid, loop)
    blocks = Counter((cell % grid.width // 6, cell // grid.width // 5) for cell in grid.used_cells(loop))
    assert min(blocks[x, y] for x in range(6) for y in range(4)) > 15


@BOTH
@pytest.mark.parametrize("size", ["2x2", "2x5", "3x3", "4x5", "9x2"])
def test_a_board_of_any_shape_gets_one_loop(name, size):
    order = order_of(name, size=size)
    assert all(is_one_loop(order.grid, sampled(order, seed)) for seed in range(5))


@BOTH
@pytest.mark.parametrize(("level", "insights"), [("easy", 0), ("medium", 2), ("hard", 2), ("expert", 2)])
def test_each_level_comes_with_its_insights(name, level, insights):
    found = next(made(name, size="7x7", grade=level))
    assert found.grade.level == level
    assert len(found.insights.steps) >= insights and found.insights.onset <= 0.5


@pytest.mark.parametrize(
    ("name", "keys", "is_symmetric"),
    [
        ("slitherlink", {}, True),
        ("slitherlink", {"symmetry": "none"}, False),
        ("masyu", {}, False),
        ("masyu", {"symmetry": "half-turn"}, True),
    ],
)
def test_only_slitherlink_is_symmetric_unasked(name, keys, is_symmetric):
    places = {clue.place for clue in next(made(name, size="7x6", insights=0, **keys)).puzzle.clues}
    assert (places == {41 - place for place in places}) == is_symmetric


@BOTH
def test_wishes_for_the_loop_and_the_clues_are_met_together(name):
    count, turns = (10, 0.55) if name == "masyu" else (22, 0.75)
    found = next(made(name, size="6x6", insights=0, coverage=0.9, turns=turns, clue_count=count))
    assert len(found.puzzle.clues) == count
    assert coverage(found.puzzle.grid, found.loop) >= 0.9 and found.puzzle.grid.turns(found.loop) >= turns


def test_numbers_keep_to_their_values():
    found = next(made("slitherlink", size="6x6", insights=0, values="odd"))
    assert {clue.value for clue in found.puzzle.clues} == {1, 3}


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        ("masyu --size 41x25", 2, "up to 1,000 cells, and that is 1,025"),
        ("slitherlink --size 60x60", 2, "up to 1,000 cells"),
        ("masyu --size 7x7 --set coverage=1", 1, "an even number of cells"),
        ("slitherlink --size 6x6 --set coverage=1", 1, "an even number of dots"),
        ("masyu --size 5x5 --set turns=1 --set coverage=0.9", 1, "turns at no more than"),
        ("slitherlink --set values=4", 1, "no number but 4"),
        ("masyu --set clue_count=0", 1, "clue_count is 0, so nothing"),
    ],
)
def test_what_cannot_be_made_is_refused_without_a_try(cli, monkeypatch, command, status, cause):
    monkeypatch.delattr("loopdeck.generator.search.attempt.attempts")
    assert cause in cli("generate", *command.split(), "--jobs", 1, "-o", "deck.json", expect=status).err


def test_a_sketch_past_the_limit_is_refused_too():
    with pytest.raises(loopdeck.InputError, match="up to 1,000 cells"):
        loopdeck.design("slitherlink 40x26\nloop: A1 C1 C3 A3 A1")


def test_counting_rules_out_no_loop():
    grid = order_of("masyu", size="5x4").grid
    sides = (grid.row_cells[0], grid.row_cells[-1], range(0, 20, 5), range(4, 20, 5))
    loops = solutions(GENRES["masyu"].rules.read(grid, {}))
    reaching = (loop for loop in loops if all({*side} & {*grid.used_cells(loop)} for side in sides))
    measures = {(coverage(grid, loop), grid.turns(loop)) for loop in reaching}
    assert len(measures) > 10
    for used, turns in measures:
        shares = {"coverage": {"min": used, "max": used}, "turns": {"min": turns, "max": turns}}
        check_possible(order_of("masyu", size="5x4", **shares))


def picture_of(board):
    """Each square's letter or digit, in rows."""
    clues = board.to_dict()["clues"]
    if "numbers" in clues:
        return clues["numbers"]
    letters = {cell: colour[0].upper() for colour in clues for cell in clues[colour]}
    return ["".join(letters.get(f"{column}{row}", ".") for column in "ABCDE") for row in range(1, 6)]


@pytest.mark.parametrize(("name", "clue"), [("masyu", "B"), ("slitherlink", "3")])
def test_a_sketchs_marks_are_kept(name, clue):
    (board,) = loopdeck.design(f"{name} 5x5\n{clue}....\n.....\n.!*!.\n.....\n...*.", seed=1)
    rows = picture_of(board)
    assert (rows[0][0], rows[2][1], rows[2][3]) == (clue, ".", ".")
    assert "." not in (rows[2][2], rows[4][3])


def test_a_loop_with_a_rival_gets_no_advice_about_given_links():
    with pytest.raises(loopdeck.Refused, match="No clue can exclude it"):
        loopdeck.design("masyu 6x6\nloop: A1 C1 C3 D3 D1 F1 F6 D6 D5 B5 B6 A6 A1")
    with pytest.raises(loopdeck.Refused, match="To exclude it takes a clue"):
        loopdeck.design("slitherlink 5x5\nloop: A1 C1 C3 D3 D1 F1 F6 D6 D5 B5 B6 A6 A1", values=2)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "prefix"), [("masyu", "MA"), ("slitherlink", "SL")])
def test_a_deck_goes_from_generating_through_edits_to_print(cli, tmp_path, name, prefix):
    cli(
        "generate",
        name,
        "--size=5x5",
        "--count=3",
        "--grade=medium",
        "--seed=1",
        "--jobs=1",
        "-o",
        "a.json",
        expect=0,
    )
    before = read_json(tmp_path / "a.json")["puzzles"]
    cli("replace", "a.json", f"{prefix}01", "--seed=1", expect=0)
    cli("edit", "drop", "a.json", f"{prefix}03", expect=0)
    first, second = read_json(tmp_path / "a.json")["puzzles"]
    assert first["clues"] != before[0]["clues"] and second == before[1]

    cli("export", "a.json", "--format=tatham", "-o", "ids.txt", expect=0)
    cli("import", "ids.txt", "-o", "b.json", expect=0)
    ours, imported = (load_deck(tmp_path / file).entries for file in ("a.json", "b.json"))
    assert [(e.puzzle, e.solution, e.grade) for e in imported] == [
        (e.puzzle, e.solution, e.grade) for e in ours
    ]

    cli("report", "a.json", "-o", "report", expect=0)
    assert list((tmp_path / "report").glob("*clue-values.png"))
    cli("export", "a.json", "--format=pdf", "-o", "kit", expect=0)
    pages = [page for file in ("players", "guide") for page in PdfReader(tmp_path / f"kit/{file}.pdf").pages]
    text = " ".join(" ".join(page.extract_text() for page in pages).split())
    assert f"{prefix}02" in text and "a crossing" not in text
    assert bool(re.search(r"\blinks?\b|[A-Z]\d-[A-Z]\d", text)) == (name == "masyu")


def test_a_loop_does_not_depend_on_the_themes_sampled_before():
    orders = [order_of("slitherlink", size="6x6", values=values) for values in ([1, 3], [0, 2])]
    in_turn = [sampled(order, 1) for order in orders]
    flips.sheet_for.cache_clear()
    assert sampled(orders[1], 1) == in_turn[1] != in_turn[0]
