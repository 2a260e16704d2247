"""A designer's own game is one file in the folder that LOOPDECK_GENRES names."""

import json
import os
import pickle
import re
from itertools import combinations
from random import Random

import pdfplumber
import pytest

import loopdeck
from loopdeck.deck import Deck, Entry
from loopdeck.deduce.engine import Deduction
from loopdeck.deduce.techniques.lookahead import SHORT_SPLIT
from loopdeck.errors import LoopdeckError, Undecided
from loopdeck.genres import GENRES
from loopdeck.genres.crosscheck import BrokenGame
from loopdeck.genres.own import own_genres
from loopdeck.genres.plain import ONE_CLUE
from loopdeck.model import Clue, Puzzle, grid_of, mask_of
from loopdeck.model.loop import outlines, route
from loopdeck.model.theme import Theme
from loopdeck.publish.print.common.press import printed_texts
from loopdeck.publish.print.pictures import pictures
from loopdeck.sat import Verdict, judge, solutions
from loopdeck.sat.remedy import lone_remedies, remedy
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


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("range(1, number)", "range(1, number if number < 9 else 1)"),
        ("yield corner(number)", "yield corner(min(number, 9))"),
        ("ahead == behind or", "ahead == behind or number == 10 or"),
    ],
    ids=["no long line", "no long corner", "a test that is lax with long legs"],
)
def test_a_slip_that_needs_a_large_board_is_shown_before_work_on_one(load, old, new):
    rules = load(changed(old, new)).rules
    rules.grid(9, 9)
    with pytest.raises(BrokenGame, match="ways and test disagree"):
        rules.grid(11, 11)


def test_a_slip_on_just_one_loop_gives_no_false_unique(load):
    right = load()
    grid = right.rules.grid(5, 5)
    clues = [Clue("clues", 0, 4), Clue("clues", 24, 4)]
    (frame,) = judge(Puzzle.of(right.rules, grid, clues)).loops
    # This test also lets the far 4 be met by a loop that is nowhere near it, nor near the frame.
    rival = "len(loop) == 16 and all(min(each) < 2 for each in loop) and {(4, 0), (0, 4)} < {*loop}"
    lax = load(changed("        return False", f"        return (cell, number) == ((4, 4), 4) and {rival}"))
    puzzle = Puzzle.of(lax.rules, lax.rules.grid(5, 5), clues)
    stored = {"id": "GE01", "width": 5, "height": 5, "clues": puzzle.fields(), "solution": grid.names(frame)}
    assert right.verify(stored, 10)[1] == []
    for prove in (lambda: judge(puzzle), lambda: lax.verify(stored, 10)):
        with pytest.raises(BrokenGame, match="meets the 4 in E5, but none of the ways fits"):
            prove()


def test_the_test_of_an_only_answer_heeds_the_deadline(load):
    rules = load().rules
    grid = rules.grid(2, 2)
    with pytest.raises(Undecided):
        rules.confirm(Puzzle.of(rules, grid, ()), grid.all_links, deadline=0)


def test_a_changed_rule_makes_grades_old_and_workers_refuse(load, monkeypatch):
    before, reworded = load(), load(changed("It always turns", "It must turn"))
    after = load(changed('"L R", ', ""))
    assert before.grader == reworded.grader != after.grader
    monkeypatch.setitem(GENRES, "geradeweg", after)
    assert pickle.loads(pickle.dumps(after)) is after
    with pytest.raises(BrokenGame, match="a worker has another rule for Geradeweg"):
        pickle.loads(pickle.dumps(before))


def test_advice_is_right_where_two_values_are_true_of_a_cell(load):
    rules = load(changed('*NUMBERS, "?"', '1, "?", 2, 3')).rules  # so a ? is true of more than it is put on
    grid, any_number = rules.grid(4, 4), rules.square_kind.readings["?"]
    for cells in combinations(range(0, 16, 3), 2):
        puzzle = Puzzle.of(rules, grid, [Clue("clues", cells[0], 2), Clue("clues", cells[1], any_number)])
        if len(loops := list(solutions(puzzle))) < 2:
            continue
        for added in filter(None, [remedy(puzzle).clues, *zip(lone_remedies(puzzle, loops))]):
            assert not {clue.place for clue in added} & {*cells}
            assert sum(map(puzzle.with_clues([*puzzle.clues, *added]).accepts, loops)) == 1


def test_a_theme_may_ask_for_a_later_value(load):
    rules = load().rules
    grid, wanted = rules.grid(2, 2), Clue("clues", 0, rules.square_kind.readings["?"])
    theme = Theme(allowed={wanted[:2]: frozenset([wanted.value])}, needed=frozenset([wanted[:2]]))
    assert theme.fullest(rules, grid, grid.all_links).fields() == {"clues": ["? 1", "1 1"]}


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
        ("title=", "glyphs={'1': 'I'}, title=", ": glyphs has '1', which is not one of the values"),
        ("title=", "glyphs={1: '2'}, title=", ": 1 needs a glyph of its own"),
        ("title=", "glyphs={1: ' '}, title=", ": 1 needs a glyph of its own"),
        ("title=", "glyphs={1: '↑'}, title=", ": the glyph of 1 is an arrow"),
        ("title=", "prefix='MA', title=", ": MA already stands for Masyu; give Game a prefix"),
    ],
)
def test_a_broken_file_is_named_with_its_line(load, old, new, cause):
    with pytest.raises(BrokenGame, match=f"geradeweg.py{cause}"):
        load(changed(old, new)).rules.grid(5, 5)


def test_a_built_in_game_cannot_be_replaced(load):
    with pytest.raises(BrokenGame, match="MASYU already stands for Masyu; rename the file"):
        load(name="masyu.py")


def test_a_game_may_visit_every_cell(load, monkeypatch):
    genre = load(changed("title=", "visits_all=True, title="))
    monkeypatch.setitem(GENRES, "geradeweg", genre)
    bare = [Puzzle.of(genre.rules, genre.rules.grid(side, side), []) for side in (4, 5)]
    assert [judge(board, count=True).total for board in bare] == [6, 0]
    with pytest.raises(LoopdeckError, match="an odd number of cells"):
        loopdeck.generate("geradeweg", size="5x5", count=1)
    for board in loopdeck.generate("geradeweg", size="6x6", count=2, seed=1, grade="easy"):
        assert len(board.solve()["solutions"][0]) == 36


def test_no_line_is_said_to_run_through_a_clue_that_the_loop_may_miss(load):
    rules = load(changed('"L R", ', '"l r u d", ')).rules
    clues = Clue("clues", 0, 1), Clue("clues", 1, rules.square_kind.readings["?"])
    puzzle = Puzzle(rules, grid_of(3, 3, False), clues)
    said = [SHORT_SPLIT.say(puzzle, Deduction(0, 0, (clue,), ())) for clue in clues]
    assert said == ["the line through the 1 in A1", "the ? in B1"]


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


@pytest.mark.slow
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


def test_a_glyph_that_the_font_lacks_is_refused_and_not_printed_as_a_box(load):
    genre = load(changed("title=", "glyphs={1: '🐍'}, title="))
    entry = Entry("GE01", Puzzle.of(genre.rules, genre.rules.grid(3, 3), [Clue("clues", 0, 1)]))
    with pytest.raises(LoopdeckError, match=r"'🐍' .* which the print font lacks; set LOOPDECK_FONTS"):
        pictures(entry, "png")
    assert "🐍" in printed_texts(Deck(genre, "Snakes", (entry,)))


def test_a_lesson_is_only_of_a_clue_that_has_a_line_to_show(load):
    genre = load(
        "from loopdeck.genres import Game\n"
        "GAME = Game(title='In and Out', rules=['Visit I, and miss O.'], values=['I', 'O'],\n"
        "    ways=lambda value: ['L'] if value == 'I' else ['l r u d'],\n"
        "    test=lambda loop, cell, value: (cell in loop) == (value == 'I'))\n",
        "in_and_out.py",
    )
    grid = genre.rules.grid(3, 2)
    puzzle = genre.rules.read(grid, {"clues": ["I.O", "..."]})
    lessons = genre.presentation.lessons(puzzle, mask_of(grid.sides[0]))
    assert [lesson.values for lesson in lessons] == [{"value": "I"}]


def test_a_plain_reason_names_the_few_ways_that_are_left(load):
    rules = load().rules
    puzzle = rules.read(rules.grid(3, 3), {"clues": [". 2 .", ". . .", ". . ."]})
    step = Deduction(1, 0, puzzle.clues, ())
    assert ONE_CLUE.say(puzzle, step) == "the 2 in B1 can only take A1 to C1"
    puzzle = rules.read(rules.grid(3, 3), {"clues": [". 1 .", ". . .", ". . ."]})
    said = ONE_CLUE.say(puzzle, Deduction(1, 0, puzzle.clues, ()))
    assert re.fullmatch(r"the 1 in B1 can only take \w\d to B1 to \w\d or \w\d to B1 to \w\d", said)
