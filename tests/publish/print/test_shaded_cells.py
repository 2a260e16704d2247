"""What print shows of a game whose loop leaves cells shaded."""

import pytest
from paper import made

from loopdeck.deck import Deck, Entry
from loopdeck.genres.yajilin import GENRE
from loopdeck.publish.argument import Panel
from loopdeck.publish.print.book.lessons import syllabus
from loopdeck.publish.print.common.excerpt import window
from loopdeck.publish.print.common.teaching import _lesson_panel
from loopdeck.sat import solutions
from support import puzzle

BOARD = puzzle("yajilin 5x5\n. . . . .\n. . 2v . 1v\n. . . . .\n. . . . .\n. . . 1> .")
(LOOP,) = solutions(BOARD)


def test_a_lesson_on_a_clue_shows_the_cells_that_it_counts_among_the_other_shading():
    def shaded(facts):
        return BOARD.view.cells_words(BOARD.grid.split_shading(facts)[0])

    two, one = (_lesson_panel(BOARD, LOOP, each) for each in GENRE.presentation.lessons(BOARD, LOOP))
    assert (shaded(two.found), shaded(two.known)) == ("C3 and C5", "E1 and E5")
    assert shaded(one.found) == "E5"


def test_a_cropped_count_keeps_the_cells_that_are_still_open():
    board = puzzle("yajilin 8x4\n2> . . . . . . .\n" + ". . . . . . . .\n" * 3)
    dots = board.grid.facts(0, board.grid.shading(range(1, 5)))
    panel = Panel(0, clues=board.clues, found=dots, shaded=tuple(range(1, 8)))
    assert window(board, panel, named=True).columns == range(8)


def test_the_rules_of_one_cell_are_taught_before_the_first_puzzle():
    needs = [{"in-and-out"}, {"dead-end", "corner"}]
    assert [*syllabus(GENRE.techniques, needs)] == [["dead-end", "in-and-out"], ["corner"]]


@pytest.mark.usefixtures("cli")
def test_the_key_to_the_pictures_has_the_block_and_the_dot():
    book = made(Deck(GENRE, "Arrows", (Entry("YA01", BOARD, LOOP),)).to_json())
    assert "a shaded cell" in book.words("More help") and "must be on the loop" in book.words("More help")
