"""Generated and designed Yajilins: sparse, of their level, and true to a theme."""

from pathlib import Path

import pytest

import loopdeck
from loopdeck.deck import load_deck
from loopdeck.genres.yajilin.arrows import ARROW, BARE
from loopdeck.model import LEVELS
from loopdeck.sat import solutions
from support import puzzle, quick_and_slow


def made(size, count=1, **keys):
    loopdeck.generate("yajilin", size=size, count=count, seed=1, jobs=1, **keys).save("deck.json")
    return load_deck(Path("deck.json")).entries


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("level", quick_and_slow(LEVELS[:1], LEVELS[1:]))
def test_it_has_few_clues_none_bare_and_not_mostly_zeros(level):
    (entry,) = made("8x8", grade=level)
    values = [clue.value for clue in entry.puzzle.clues]
    assert entry.grade.level == level and [*solutions(entry.puzzle)] == [entry.solution]
    assert len(values) <= 9 and BARE not in values
    assert [*map(ARROW.number, values)].count(0) <= 3
    assert all(rule.links for rule in entry.puzzle.constraints.values()), "an arrow points at nothing"


def test_it_takes_a_symmetry_values_and_a_count():
    (entry,) = made("6x6", grade="easy", symmetry="half-turn", values=[1, 2], clue_count=6)
    cells = {clue.place for clue in entry.puzzle.clues}
    assert len(cells) == 6 and cells == {35 - cell for cell in cells}
    assert {ARROW.number(clue.value) for clue in entry.puzzle.clues} <= {1, 2}


def designed(cli, tmp_path, sketch, *flags):
    (tmp_path / "s.txt").write_text(sketch)
    cli("design", "s.txt", "-o", "deck.json", "--count", "1", "--jobs", "1", *flags, expect=0)
    (entry,) = load_deck(Path("deck.json")).entries
    assert [*solutions(entry.puzzle)] == [entry.solution]
    return entry


def test_design_keeps_a_sketchs_arrows_and_marks_and_adds_what_it_needs(cli, tmp_path):
    sketch = "yajilin 6x6\n! ! ! ! ! !\n. 2> . . . .\n. . . . . .\n. . . * . .\n. . . . . .\nX . . . . .\n"
    entry = designed(cli, tmp_path, sketch, "--set", "grade=easy")
    walls = entry.puzzle.walls
    assert [ARROW.text(walls[cell].value) for cell in (7, 30)] == ["2>", "X"]
    assert 21 in walls and min(walls) >= 6


def test_design_gives_a_drawn_loop_its_arrows(cli, tmp_path):
    board = puzzle("yajilin 5x5\n. . . . .\n. . 2v . 1v\n. . . . .\n. . . . .\n. . . 1> .")
    (loop,) = solutions(board)
    sketch = f"yajilin 5x5\nloop: {' '.join(board.grid.names(loop))}\n"
    assert designed(cli, tmp_path, sketch).solution == loop


def test_design_refuses_a_loop_that_has_a_twin_through_the_same_cells(cli, tmp_path):
    (tmp_path / "s.txt").write_text("yajilin 4x3\nloop: A1 B1 C1 D1 D2 D3 C3 C2 B2 B3 A3 A2 A1\n")
    result = cli("design", "s.txt", "-o", "deck.json", expect=1)
    assert "It visits the same cells, so the loop has to change" in result.err
