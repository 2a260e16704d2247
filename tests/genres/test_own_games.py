"""A designer's own game is one file in the folder that LOOPDECK_GENRES names."""

import json
import os
import re
from random import Random

import pdfplumber
import pytest

from loopdeck.genres import GENRES
from loopdeck.genres.crosscheck import BrokenGame
from loopdeck.genres.own import own_genres
from loopdeck.model import Clue, Puzzle
from loopdeck.model.loop import outlines, route
from loopdeck.sat import Verdict, judge, solutions
from player import Player
from support import ROOT, edit_json, read_json, run_process

FOLDER = ROOT / "recipes/genres"
SOURCE = (FOLDER / "geradeweg.py").read_text("utf-8")
RECIPE = """
genre = "geradeweg"
seed = 1
[[shelf]]
size = "6x6"
grades = { easy = 2, medium = 1, hard = 1 }
[book]
title = "Straight On"
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    def load(source=SOURCE, name="geradeweg.py"):
        (tmp_path / name).write_text(source, "utf-8")
        monkeypatch.setenv("LOOPDECK_GENRES", str(tmp_path))
        (genre,) = own_genres(GENRES.values())
        return genre

    return load


def changed(old, new):
    assert old in SOURCE
    return SOURCE.replace(old, new)


def line_of(text):
    return SOURCE[: SOURCE.index(text)].count("\n") + 1


def test_the_example_is_short():
    assert len(SOURCE.splitlines()) <= 100


def test_sat_finds_just_the_loops_that_pass_the_designers_test(load):
    genre, rng = load(), Random(0)
    grid = genre.rules.grid(5, 4)
    loops = [loop for loop in outlines(grid) if not grid.crossings(loop)]
    cells = {loop: [divmod(cell, 5)[::-1] for cell in route(grid, loop)[1:]] for loop in loops}
    for _ in range(30):
        clues = [Clue("clues", cell, rng.randint(1, 4)) for cell in rng.sample(grid.cells, 2)]
        right = {
            loop
            for loop in loops
            if all(genre.game.test(cells[loop], divmod(cell, 5)[::-1], value) for _, cell, value in clues)
        }
        assert set(solutions(Puzzle.of(genre.rules, grid, clues))) == right


def test_only_the_values_with_room_are_offered(load):
    rules = load().rules
    assert [*map(rules.square_kind.text, rules.square_kind.values(rules.grid(4, 3)))] == ["1", "2", "3", "?"]


def test_a_long_table_is_no_trouble_to_sat(load):
    rules = load().rules
    board = Puzzle.of(rules, rules.grid(13, 13), [Clue("clues", 84, 5)])
    assert judge(board, timeout=20).verdict is Verdict.MULTIPLE


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("range(1, number)", "range(2, number)", "meets the 2 in .., but none of the ways fits"),
        ("range(1, number)", "range(1, min(number, 2))", "meets the [4-8] in .., but none of the ways fits"),
        ("{'D' * legs}d", "{'D' * legs}", "does not meet the 1 in .., but one of the ways fits"),
        ("ahead == behind or", "True or", "meets the .+ in .., but none of the ways fits"),
    ],
    ids=["a way missing", "a long way missing", "a way too loose", "a test too loose"],
)
def test_a_slip_is_shown_on_a_loop_before_any_work(load, old, new, says):
    rules = load(changed(old, new)).rules
    with pytest.raises(BrokenGame, match=f"geradeweg.py: ways and test disagree.*{says}") as error:
        rules.grid(6, 6)
    assert re.search(r"---.*\n.*\|", str(error.value))


def test_a_slip_that_needs_a_large_board_is_caught_by_verify(load):
    genre = load(changed("range(1, number)", "range(1, number if number < 9 else 1)"))
    grid = genre.rules.grid(10, 2)
    frame = grid.all_links & ~sum(1 << column[0] for column in grid.columns[1:-1])
    stored = {"width": 10, "height": 2, "solution": grid.names(frame)}
    stored["clues"] = Puzzle.of(genre.rules, grid, [Clue("clues", 4, 9)]).fields()
    assert [problem.kind for problem in genre.verify(stored, 10)[1]] == ["wrong-answer"]
    # By these ways the 9 must turn, and so the frame is the only answer. The test knows of another.
    grid = genre.rules.grid(10, 10)
    frame = sum(
        1 << link for line in (grid.rows[0], grid.rows[9], grid.columns[0], grid.columns[9]) for link in line
    )
    clues = Puzzle.of(genre.rules, grid, [Clue("clues", 0, 9), Clue("clues", 99, 9)]).fields()
    stored = {"width": 10, "height": 10, "solution": grid.names(frame), "clues": clues}
    assert genre.verify(stored, 10)[1] == []
    lax = load(changed("ahead == behind or", "ahead == behind or number == 9 or"))
    with pytest.raises(BrokenGame, match=r"meets the 9 in .*, but none of the ways fits"):
        lax.verify(stored, 10)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("def ways(number):", "def ways(number)", f", line {line_of('def ways')}: expected ':'"),
        ("range(1, number)", "range(1, nmber)", f", line {line_of('range(1, number)')}: NameError"),
        ("title=", "titel=", f", line {line_of('GAME =')}: TypeError: .*'titel'"),
        ("cell not in loop", "False", f", line {line_of('loop.index')}: ValueError"),
        ("GAME =", "game =", ": it must set GAME"),
        ("'D' * legs", "'S' * legs", r": ways\(1\): the way 'Rr Sd' has 'S'"),
        ("*NUMBERS, ", "1, 1, ", ": values must be 1 to 60 different ones"),
        ("*NUMBERS, ", "'*', ", r": a value is up to three letters, .*, not '\*'"),
        ("title=", "prefix='MA', title=", ": MA already stands for Masyu; give Game a prefix"),
    ],
)
def test_a_broken_file_is_named_with_its_line(load, old, new, cause):
    with pytest.raises(BrokenGame, match=f"geradeweg.py{cause}"):
        load(changed(old, new)).rules.grid(5, 5)


def test_a_built_in_game_cannot_be_replaced(load):
    with pytest.raises(BrokenGame, match="MASYU already stands for Masyu; rename the file"):
        load(name="masyu.py")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("own")


@pytest.fixture(scope="module")
def run(folder):
    def run(*args, expect=0, genres=FOLDER):
        done = run_process(*args, cwd=folder, env=os.environ | {"LOOPDECK_GENRES": str(genres)})
        assert done.returncode == expect, done.stderr
        return done.stdout + done.stderr * bool(expect)

    return run


def test_a_deck_is_the_same_on_any_workers_and_never_loads_code(run, folder):
    for jobs in (1, 2):
        run("generate", "geradeweg", "--size", "5x5", "--count", 3, "--seed", 1, "--jobs", jobs, "-o", jobs)
    assert (folder / "1").read_bytes() == (folder / "2").read_bytes()
    assert "LOOPDECK_GENRES" in run("verify", "1", expect=2, genres="")
    assert "which is not a folder" in run("verify", "1", expect=2, genres="nowhere")


@pytest.fixture(scope="module")
def deck(folder, run):
    (folder / "recipe.toml").write_text(RECIPE)
    run("build", "recipe.toml", "--jobs", 1)
    return folder / "generated/geradeweg/deck.json"


@pytest.mark.slow
def test_it_is_graded_printed_and_goes_out_to_text_and_csv_and_back(run, deck, folder):
    puzzles = read_json(deck)["puzzles"]
    levels = [json.loads(line)["level"] for line in run("explain", deck, "--json").splitlines()]
    assert levels == ["easy", "easy", "medium", "hard"]
    for form in ("text", "csv"):
        run("export", deck, "--format", form, "-o", f"boards.{form}")
        run("import", f"boards.{form}", "-o", f"{form}.json")
        assert [p["clues"] for p in read_json(folder / f"{form}.json")["puzzles"]] == [
            p["clues"] for p in puzzles
        ]
    with pdfplumber.open(deck.with_name("book.pdf")) as pdf:
        assert "passes through every number" in " ".join(
            " ".join(p.extract_text().split()) for p in pdf.pages
        )
    edit_json(folder / "text.json", lambda data: data["puzzles"][0]["clues"].update(clues=[]))
    assert "second answer" in run("verify", "text.json", expect=1)


@pytest.mark.slow
def test_it_is_won_in_the_browser_only_with_its_clues_met(run, deck, folder, visit):
    first, second = read_json(deck)["puzzles"][:2]
    run("export", deck, "--format", "atlas", "-o", "atlas.html")
    for links, wins in ((second["solution"], False), (first["solution"], True)):
        player = Player(visit(folder / "atlas.html")).open(first["id"])
        player.tap(" ".join(links))
        assert (player.links, player.solved) == (set(links), wins)
