"""A sketch's `picture:` and `path:`, and writing a sketch back."""

from random import Random

import pytest

import loopdeck
from loopdeck.errors import InputError, LoopdeckWarning, Refused
from loopdeck.formats.board_text import takes_marks
from loopdeck.formats.picture import read_picture
from loopdeck.formats.sheet import write_sheet
from loopdeck.formats.sketch import complete, ideas_in, sheets_in
from loopdeck.genres import GENRES
from loopdeck.model.sketch import Sheet
from support import links, random_loop

ELL = "A1-B1 B1-B2 B2-C2 C2-D2 D2-D3 C3-D3 B3-C3 A3-B3 A2-A3 A1-A2"


def sketch(text):
    (idea,) = complete(ideas_in(text))
    return idea.sketch


@pytest.mark.parametrize(
    "text",
    [
        "round-trip 4x3\npicture:\n#..\n###\n",
        "masyu 4x3\npicture:\n#..\n###\nid: ell\n",
        "slitherlink 3x2\npicture:\n#..\n###\n",
        "slitherlink 3x2\npicture:\n#..\n###\n...\n..3\n",
        "slitherlink 3x2\n. . .\n. . 3\npicture:\n# . .\n# # #\n# a comment\n",
        "# title\r\nRound Trip 4 x 3\r\nPicture:  # an ell\r\n\r\n  # . . \r\n  # # #\r\ntop: 3 . . .\r\n",
        "round-trip 4x3\npicture:\t\t\n#\t.\t.\n#\t#\t#\n",
        "round-trip 4x3\npicture: #..\n         ###\npath: A1 A3\n",
        "round-trip 4x3\npicture:\n■··\n■■■",
        "round-trip 4x3\npath: A1 B1 B2 D2\npath: D2 D3 A3 A1\n",
    ],
)
def test_a_picture_is_its_outline(text):
    found = sketch(text)
    assert found.loop == links(found.puzzle.grid, ELL)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "masyu 3x2\npicture:\n#..\n###",
            "line 3: the row has 3 squares, but a 3x2 board's picture has 1 row of 2",
        ),
        ("masyu 4x3\npicture:\n#..\n", "the picture has 1 row"),
        ("masyu 4x3\npicture:\n#..\n###\n#..", "line 5: the picture has a row too many"),
        ("masyu 4x3\npicture:\n#..\n# an ell\n###", "line 4: '# an ell' is not a row"),
        ("masyu 4x3\npicture:\n...\n...", "no square is painted"),
        ("masyu 4x3\npicture:\n#.#\n#.#", "its outline is not one loop"),
        ("masyu 4x3\npicture:\n#..\n.#.", "its outline is not one loop"),
        ("masyu 4x3\nloop: A1 B1 B2 A2\npicture:\n#..\n...", "already has a loop"),
        ("masyu 4x3\nloop: A1 B1 B2 A2\npath: A1 C1", "line 3: path: the loop does not have B1-C1"),
        ("masyu 4x3\npath: A1 B2", "line 2: path: A1 to B2 is not along a row"),
        ("borderless-walk 4x4\npath: A1 D1", "could go across the board or over its edge"),
    ],
)
def test_a_faulty_drawing_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        sketch(text)


@pytest.mark.slow
@pytest.mark.parametrize("genre", GENRES)
def test_a_design_includes_its_paths_without_showing_them(genre):
    (board,) = loopdeck.design(f"{genre} 5x5\npath: B4 B2 D2\npath: E4 E5\n", seed=1)
    made, path = board.to_dict(), {"B3-B4", "B2-B3", "B2-C2", "C2-D2", "E4-E5"}
    assert path <= {*made["solution"]} and not path <= {*made["clues"].get("fixed", ())}


def test_a_path_that_no_loop_can_take_is_refused():
    with pytest.raises(Refused, match="includes the whole of its path"):
        loopdeck.design("masyu 4x4\npath: A2 C2\npath: B1 B2\n")


def test_a_drawing_does_not_make_a_board_unique(cli, tmp_path):
    text = "masyu 4x3\n. * . .\n. . . .\n. . . !\npicture:\n#..\n###\n"
    (tmp_path / "s.txt").write_text(text)
    result = cli("solve", "s.txt", "--json", expect=1)
    assert result.lines[0]["verdict"] == "multiple" and "judged by its clues alone" in result.err
    with pytest.warns(LoopdeckWarning, match="clues alone"):
        assert loopdeck.read(text)[0].solve()["verdict"] == "multiple"


@pytest.mark.parametrize("genre", GENRES.values(), ids=list(GENRES))
def test_any_sheet_is_read_back_as_it_was_written(genre):
    rng, kinds = Random(1), genre.rules.kinds
    for _ in range(60):
        grid = genre.rules.grid(rng.randint(3, 6), rng.randint(3, 5))
        loop = random_loop(genre, grid, rng)
        full = genre.rules.fully_clued(grid, loop)
        clues = [clue for clue in full.clues if rng.random() < 0.4]
        marked = [
            clue[:2] for clue in full.clues if clue not in clues and takes_marks(full.rules, kinds[clue.kind])
        ]
        outline = read_picture(grid, "#" + "".join(rng.choices("#.", k=len(grid.sides) - 1)))
        scribble = rng.getrandbits(grid.link_count)
        drawn = rng.choice([0, loop, loop & scribble, scribble, 1 << grid.rows[0][-1], outline])
        name = rng.choice(["", "No. #1", "picture"])
        sheet = Sheet(name, full.with_clues(clues), drawn, drawn == outline, {*marked[::4]}, {*marked[1::4]})
        assert sheets_in(write_sheet(sheet)) == [sheet]
