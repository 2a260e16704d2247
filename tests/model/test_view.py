"""The board as a player sees it, and the places of its clues."""

import pytest

from loopdeck.errors import InputError
from loopdeck.formats.sketch import ideas_in
from loopdeck.formats.terminal import ASCII, draw
from loopdeck.genres import GENRES
from loopdeck.model import mask_of, view_of
from loopdeck.model.loop import inside
from loopdeck.publish import drawing
from loopdeck.recipe.theme import read_theme
from support import links, puzzle

GRID = GENRES["slitherlink"].rules.grid(4, 3)
VIEW = view_of(GRID)


def test_a_size_counts_squares_though_the_loop_runs_on_dots():
    assert (GRID.size, GRID.width, GRID.height, GRID.cell_names[-1]) == ("4x3", 5, 4, "E4")
    assert (VIEW.width, VIEW.height, VIEW.square_names[-1]) == (4, 3, "D3")


def test_columns_go_on_after_z():
    names = view_of(GENRES["masyu"].rules.grid(60, 2)).column_names
    assert (names[25:28], names[51:53], names[-1]) == (["Z", "AA", "AB"], ["AZ", "BA"], "BH")


@pytest.mark.parametrize(
    ("names", "near", "words"),
    [
        ("A1-B1", (), "the top of A1"),
        ("B2-C2", (), "the top of B2"),
        ("B2-C2", ("B1",), "the bottom of B1"),
        ("B2-C2 C2-C3", (), "the top and right sides of B2"),
        ("B2-C2 C2-C3 B2-B3 B3-C3", (), "all four sides of B2"),
        ("E3-E4", (), "the right side of D3"),
        ("A1-B1 A1-A2 D4-E4", (), "the top and left sides of A1 and the bottom of D3"),
    ],
)
def test_an_edge_is_named_from_a_square(names, near, words):
    assert VIEW.links_words(links(GRID, names), [*map(VIEW.square, near)]) == words


def test_dots_and_runs_are_named_from_squares():
    assert VIEW.cell_words(GRID.cell("E4")) == "the bottom right corner of D3"
    assert VIEW.run_words(links(GRID, "B4-C4 C4-D4")) == "the bottom of B3 to C3"
    assert VIEW.region_words(mask_of(GRID.row_cells[0])) == (
        "the group of dots at the top left corners of A1 to D1 and the top right corner of D1"
    )


def test_the_terminal_puts_numbers_between_dots_and_pearls_on_the_line():
    board = puzzle("slitherlink 2x1\n4 1")
    loop = links(board.grid, "A1-B1 A1-A2 B1-B2 A2-B2")
    assert [line.translate(ASCII) for line in draw(board, loop)] == [
        "           A   B",
        "         +---+   .",
        " 1:      | 4 | 1",
        "         +---+   .",
    ]
    assert inside(board.grid, loop) == [0]
    assert draw(puzzle("masyu 3x2\nB W .\n. . ."))[1] == " 1:      ●   ○   ·"


def test_a_picture_has_pearls_as_discs_and_numbers_in_their_squares():
    for text, mark in (
        ("masyu 3x2\n...\n.B.", '<circle cx="{x}" cy="{y}"'),
        ("slitherlink 3x2\n...\n.3.", 'x="{x}"'),
    ):
        board = puzzle(text)
        frame = drawing.Frame(board.grid, 20, totals=False)
        assert (frame.right - frame.left, frame.bottom - frame.top) == pytest.approx((60, 40))
        svg = drawing.draw(board, frame=frame).svg
        assert "●" not in svg
        last = svg[max(svg.rfind("<circle"), svg.rfind("<text") if board.grid.on_dots else 0) :]
        assert mark.format(x=f"{frame.left + 30:g}", y=f"{frame.top + 30:g}") in last


def theme_of(text, **keys):
    (idea,) = ideas_in(text)
    return read_theme(GENRES[idea.sketch.puzzle.rules.name], keys, idea.sketch)


def test_a_theme_turns_squares_and_lets_partners_differ_in_colour():
    assert theme_of("slitherlink 4x3").orbits["numbers", 1] == (("numbers", 1), ("numbers", 10))
    assert theme_of("slitherlink 4x3", symmetry="none").orbits == {}
    assert theme_of("slitherlink 4x3", values=[1, 3, 7]).allowed["numbers", 5] == {1, 3}
    theme = theme_of("masyu 4x3\nB * . .\n. ! . .\n. . . .", symmetry="half-turn")
    assert theme.needed == {("pearl", cell) for cell in (0, 1, 10, 11)}
    assert theme.allowed == {("pearl", 0): {2}, ("pearl", 5): set(), ("pearl", 6): set()}
    with pytest.raises(InputError, match="values does not apply to Masyu"):
        theme_of("masyu 4x3", values=[1])
