"""Sketches at the desk: no version is lost, and the advice and the finishes heed what the setter chose."""

import shutil

import pytest

from loopdeck.desk.analysis import analysis
from loopdeck.desk.changes import Clues, Fill, Load, Put, Step, only_sheet
from loopdeck.desk.finishing import Asked, finishes
from loopdeck.desk.sketch_file import SketchFile
from loopdeck.desk.wording import page_words
from loopdeck.errors import Refused
from loopdeck.model import Clue
from loopdeck.sat import Verdict, judge
from support import ROOT, TINY

BOARD, OLDER = "round-trip 3x2", "round-trip 3x2\ntop: 0 . .\n"
LOOP = "loop: A1 C1 C2 D2 D1 E1 E5 D5 D3 B3 B4 C4 C5 A5\n"


@pytest.fixture
def sketch(tmp_path):
    (tmp_path / "s.txt").write_text(OLDER)
    return SketchFile(tmp_path / "s.txt")


def found(text, symmetry="none"):
    return {key: value for part in analysis(only_sheet(text), symmetry, 60) for key, value in part.items()}


def clues_of(named):
    return [Clue(*each["clue"]) for each in (named, *named["partners"])]


def is_symmetric(clues, squares):
    return {clue.place for clue in clues} == {squares - 1 - clue.place for clue in clues}


@pytest.mark.parametrize("is_seen", [False, True])
def test_undo_brings_back_what_an_editor_saved_over_even_after_a_restart(sketch, is_seen):
    sketch.change(Load(TINY), BOARD)
    finish = sketch.path.read_text()
    sketch.path.write_text(OLDER)
    again = SketchFile(sketch.path)
    if is_seen:
        again.read()
    for way, text in (("undo", finish), ("redo", OLDER), ("undo", finish), ("undo", OLDER)):
        again.change(Step(way), BOARD)
        assert sketch.path.read_text() == text


def test_a_typed_version_that_was_undone_is_kept_for_good(sketch):
    sketch.change(Put("left:1", "2"), BOARD)
    sketch.path.write_text(typed := "round-trip 3x2\ntop: 2 2 .  # by hand\n")
    sketch.change(Step("undo"), BOARD)
    sketch.change(Put("left:2", "3"), BOARD)
    assert typed in [file.read_text() for file in sketch.found()]


def test_the_command_s_undo_and_the_desk_s_are_one(sketch, cli):
    for key in "23":
        sketch.change(Put("left:1", key), BOARD)
    cli("edit", "undo", sketch.path, expect=0)
    sketch.change(Step("undo"), BOARD)
    assert sketch.path.read_text() == OLDER


def test_no_copy_of_a_private_sketch_is_readable(sketch):
    sketch.path.chmod(0o600)
    sketch.change(Put("left:1", "2"), BOARD)
    assert {file.stat().st_mode & 0o777 for file in sketch.path.parent.rglob("*.txt") if file.is_file()} == {
        0o600
    }


def test_a_finish_for_an_older_board_is_refused(sketch):
    version = sketch.read().version
    sketch.change(Put("left:1", "2"), BOARD)
    with pytest.raises(Refused, match="has changed"):
        sketch.change(Load(TINY, version=version), BOARD)


def test_a_released_sketch_opens_with_its_history(tmp_path):
    shutil.copytree(ROOT / "tests/released/5043dbb", tmp_path / "old")
    sketch = SketchFile(tmp_path / "old/flag.txt")
    stored, first = sketch.path.read_bytes(), sketch.read()
    assert first.sheet.is_painted
    sketch.change(Step("undo"), "")
    assert sketch.read().sheet != first.sheet
    sketch.change(Step("redo"), "")
    assert sketch.path.read_bytes() == stored


def test_a_spare_clue_is_spare_on_the_board_as_it_stands():
    text = "borderless-walk 4x4\nblocked: B3 B4\nfixed: A1-A2 B1-B2 C1-D1 A2-B2 C2-C3 D2-D3\n"
    puzzle, spare = only_sheet(text).puzzle, found(text)["spare"]["clues"]
    assert spare and "D2-D3" not in [each["place"] for each in spare]
    for each in spare:
        assert judge(puzzle.with_clues({*puzzle.clues} - {*clues_of(each)})).verdict is Verdict.UNIQUE


@pytest.mark.parametrize(
    "rows", ["! ! . .\n. . . .\n. . . .\n. . . .\n", "2 . . !\n. . . .\n. . . .\n. . . 3\n"]
)
@pytest.mark.parametrize("symmetry", ["none", "half-turn"])
def test_suggestions_heed_the_marks_and_the_symmetry(rows, symmetry):
    sheet = only_sheet(text := f"slitherlink 4x4\n{rows}{LOOP}")
    barred = {place for _, n in sheet.empty for place in ([n] if symmetry == "none" else [n, 15 - n])}
    remedy = found(text, symmetry)["remedy"]
    groups = [*map(clues_of, remedy["clues"])]
    for clues in groups if remedy["anyOne"] else [[clue for group in groups for clue in group]]:
        settled = Clues(clues, True).apply(sheet, symmetry).puzzle
        assert barred.isdisjoint(clue.place for clue in clues) and judge(settled).verdict is Verdict.UNIQUE
        assert symmetry == "none" or {15 - c.place for c in clues} <= {c.place for c in settled.clues}


def test_a_board_that_one_more_blocked_cell_may_settle_is_not_called_hopeless():
    words = found("simple-loop 4x4\n" + ". . . .\n" * 4)["remedy"]["words"]
    assert words.startswith("Put a clue in a cell")


def test_a_shaded_partner_waits_for_a_clue_and_is_not_made_a_bare_one():
    sheet = Put("A1", "0>").apply(only_sheet("yajilin 4x3\nloop: B1 C1 C3 B3"), "half-turn")
    assert len(sheet.puzzle.clues) == 1 and sheet.filled == {("arrows", 11)}


def test_filling_and_sparing_keep_the_symmetry():
    sheet = only_sheet(f"slitherlink 4x4\n! . . .\n. . . .\n. . . .\n. . . .\n{LOOP}")
    sheet = Fill().apply(sheet, "half-turn")
    assert len(sheet.puzzle.clues) == 14
    spare = [*analysis(sheet, "half-turn", 60)][-1]["spare"]["clues"]
    assert spare
    for each in spare:
        after = Clues(clues_of(each), False).apply(sheet, "half-turn")
        assert is_symmetric(after.puzzle.clues, 16) and not after.filled
        assert judge(after.puzzle).verdict is Verdict.UNIQUE


def test_no_symmetry_gives_no_half_turn():
    *_, last = finishes(only_sheet("slitherlink 5x5"), "none", Asked(seed=1, grade="easy"), 60)
    assert not all(is_symmetric(only_sheet(each["text"]).puzzle.clues, 25) for each in last["finishes"])


@pytest.mark.parametrize(
    ("text", "begins", "pictures"),
    [
        ("masyu 4x4\nloop: A1 B1 B2 A2\n", "with every clue", 2),
        ("slitherlink 3x2\npicture:\n#.#\n#.#\n", "its outline is not one loop", 0),
        ("round-trip 3x2\nid: a (1)\ntop: 0 0 0\n", "no loop fits", 0),
        ("simple-loop 4x4\nX ! ! !\n! ! ! !\n! ! ! !\n! ! . .\n", "too few finishes", 0),
    ],
)
def test_a_finish_fails_in_the_page_s_own_words(text, begins, pictures):
    *_, last = finishes(only_sheet(text), "none", Asked(), 60)
    assert last["refusal"].startswith(begins) and len(last["rivals"]) == pictures
    assert "--" not in last["refusal"] and "─" not in last["refusal"]


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("With --set 'fixed={ max = 4 }' it gets links.", "With “Allow given links” it gets links."),
        ("Sunday's are low. Top them up.", "Sunday's are low. Raise a count in a deck, and press Make."),
        ("They stay; --hints writes them afresh too.", "They stay."),
        ("A--b is pinned; use `edit unpin` first", "A--b is pinned; use Unpin first"),
        ("It would lose edits. Use --top-up, or --force.", "It would lose edits."),
        (
            "a/.loopdeck-history/d.json/0005.json: cannot be written (No space left on device)",
            "nothing was changed, as it cannot be saved (No space left on device)",
        ),
    ],
)
def test_advice_that_needs_a_terminal_is_reworded(said, shown):
    assert page_words(said) == shown
