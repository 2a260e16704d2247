"""Lists and files as people have them: all that looks like a puzzle is read, or else named."""

import json
from functools import partial
from pathlib import Path
from urllib.parse import quote, quote_plus

import pytest

import loopdeck
from loopdeck.errors import InputError, LoopdeckWarning
from loopdeck.formats.headless import rows_are
from loopdeck.formats.inputs import read_source, read_text

pytestmark = pytest.mark.filterwarnings("error::loopdeck.errors.LoopdeckWarning")

PEARL = "5x5:aWbBeBaWgBcB"
LINK = "https://puzz.link/p?mashu/5/5/36069020i"
ROWS = ". W . . B\n. . . . .\nB . W . .\n. . . . .\nB . . . B\n"
NUMBERS = "..2.\n301.\n..3.\n"
MASYU = read_text(f"masyu 5x5\n{ROWS}")[0].puzzle
SLITHERLINK = read_text(f"slitherlink 4x3\n{NUMBERS}")[0].puzzle
KANPEN = "http://www.kanpen.net/masyu.html?problem=3/3/._1_./._._./2_._./"
BRIDGES = "7x7m2:3a4b2a1c3e2d1"


def read(text, genre=None):
    with rows_are(genre):
        return [str(each) if isinstance(each, InputError) else each.puzzle for each in read_text(text)]


def saved(game, params, desc):
    fields = {"VERSION": "1", "GAME": game, "PARAMS": params, "SEED": "1234567", "DESC": desc, "MOVE": "3y"}
    lines = (f"{key:8}:{len(value)}:{value}\r\n" for key, value in fields.items() if value)
    return "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\r\n" + "".join(lines)


@pytest.mark.parametrize("first", [PEARL, LINK, f"masyu 5x5\n{ROWS}"], ids=["ID", "link", "board text"])
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("7x7#12345", "random seed"),
        (KANPEN, "looks like a link to a puzzle"),
        (f"Try this one: {KANPEN}", "looks like a link to a puzzle"),
        (BRIDGES, "not of a game that Loopdeck reads"),
        ("5:aWbBeBaWg", "cut off"),
        ("masyu 4x4 .W..B.....B.W...", "need a heading"),
    ],
)
def test_what_cannot_be_read_is_named(first, line, cause):
    text = f"{first}\n{line}\n5:aWbBeBaWgBcB\n"
    one, fault, other = read(text)
    assert one == other == MASYU
    assert fault.startswith(f"line {first.count(chr(10)) + 2}: ") and cause in fault


def test_import_writes_nothing_from_a_list_with_such_a_line(cli):
    Path("list.txt").write_text("\n".join(["4x3t0:b2a301c3a", "7x7#12345", KANPEN, BRIDGES]))
    said = cli("import", "list.txt", "-o", "deck.json", expect=2).err
    assert all(f"line {number}" in said for number in (2, 3, 4)) and not Path("deck.json").exists()


@pytest.mark.parametrize(
    "title",
    [
        "6x5#2",
        "Sent at 12:30pm",
        "1:Warmup",
        "2027-01-04T12:30:00Z",
        "Week 3",
        "-" * 30,
        f"# {KANPEN}",
        "17 17",
    ],
)
def test_a_title_is_passed_over(title):
    assert read(f"{title}\n{PEARL}\n{title}\n") == [MASYU]


def test_a_long_word_that_may_be_a_puzzle_is_warned_of():
    with pytest.warns(LoopdeckWarning, match="line 2: 'https://example.org/daily/41' is no board"):
        assert read(f"{PEARL}\nhttps://example.org/daily/41\n") == [MASYU]


def test_what_follows_a_complete_grid_is_warned_of():
    for ending in (".0", ".0."):
        with pytest.warns(LoopdeckWarning, match=r"ending, '\.0', is ignored"):
            assert read(LINK + ending) == [MASYU]
    with pytest.warns(LoopdeckWarning, match="ending"):
        assert read("https://puzz.link/p?slither/4/3/h730bgd.0") == [SLITHERLINK]
    for broken in (LINK[:-1] + ".0", LINK + "0", LINK + "0.0"):
        assert isinstance(read(broken)[0], str)


def test_a_saved_game_is_read_as_its_id():
    files = saved("Loopy", "4x3t0", "b2a301c3a") + saved("Pearl", "5x5", PEARL[4:])
    assert read(files) == [SLITHERLINK, MASYU]
    assert read(saved("", "4x3t0", "b2a301c3a")) == [SLITHERLINK]
    with pytest.raises(InputError, match="a saved game of 'Light Up'"):
        read(saved("Light Up", "4x3", "b2a301c3a"))
    with pytest.raises(InputError, match="cut off"):
        read(saved("Loopy", "4x3t0", ""))


@pytest.mark.parametrize("above", ["", "4 3\n", "3 4\n", "4x3\n", "Monday\n", "Monday\n3 4\n"])
def test_rows_with_no_heading_are_read_once_their_game_is_named(above):
    text = f"{above}{NUMBERS}\n{above}{NUMBERS}"
    assert read(text, "slitherlink") == [SLITHERLINK] * 2
    assert [("--genre" in fault, "4x3" in fault) for fault in read(text)] == [(True, True)] * 2


def test_rows_with_no_heading_are_not_lost_behind_a_board():
    text = f"masyu 5x5\n{ROWS}\n{NUMBERS}"
    assert read(text, "slitherlink") == [MASYU, SLITHERLINK]
    assert "--genre" in read(text)[1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ROWS.replace("B . W . .", "B . W ."), "line 3: the row has 4 cells"),
        (ROWS.replace("B . W", "B . Q"), "'Q'"),
        ("5 5\n" + ROWS[:-10], "has 4 rows"),
        (NUMBERS, "'slitherlink 4x3'"),
    ],
)
def test_a_slip_in_such_rows_is_named(text, cause):
    (fault,) = read(text, "masyu")
    assert cause in fault


@pytest.mark.parametrize("between", ["", " ", "/", ","])
def test_all_the_cells_may_stand_on_one_line(between):
    rows = [row.replace(" ", between.strip("/")) for row in ROWS.splitlines()]
    assert read(f"masyu 5x5\n{between.join(rows)}\n") == [MASYU]
    assert read(f"5 5\n{between.join(rows)}\n", "masyu") == [MASYU]


def test_every_command_that_reads_boards_takes_a_genre(cli):
    Path("rows.txt").write_text(f"5 5\n{ROWS}")
    assert "--genre" in cli("solve", "rows.txt", expect=2).err
    (solved,) = cli("solve", "rows.txt", "--genre", "masyu", "--json", expect=0).lines
    cli("check", "rows.txt", " ".join(solved["solutions"][0]), "--genre", "masyu", expect=0)
    cli("explain", "rows.txt", "--genre", "masyu", expect=0)
    cli("import", "rows.txt", "--genre", "masyu", "-o", "deck.json", expect=0)
    assert "repeat" in cli("edit", "add", "deck.json", "rows.txt", "--genre", "masyu", expect=1).err
    cli("design", "rows.txt", "--genre", "masyu", "--seed", 1, "-o", "designed.json", expect=0)
    clues = json.loads(Path("deck.json").read_text())["puzzles"][0]["clues"]
    assert loopdeck.read(ROWS, genre="masyu")[0].to_dict()["clues"] == clues
    cli("solve", "rows.txt", expect=2)


def test_a_variants_duplicate_link_is_warned_of():
    rows = ROWS.replace("W", "1").replace("B", "2").replace(" ", "+").replace("\n", "/")
    with pytest.warns(LoopdeckWarning, match="marked as a variant"):
        assert read(f"https://puzz.link/p?v:/pzprv3/mashu/5/5/{rows}") == [MASYU]


def test_rows_of_another_game_than_the_one_named_say_so(cli):
    Path("rows.txt").write_text("..2.\n301.\n..3.\n")
    assert "not of Masyu, which --genre names" in cli("solve", "rows.txt", "--genre", "masyu", expect=2).err


def test_no_puzzle_is_lost_behind_another_on_its_line():
    assert read(f"{LINK} 4x3t0:b2a301c3a\n") == [MASYU, SLITHERLINK]
    for first in (LINK, PEARL):
        for other in (BRIDGES, KANPEN):
            board, fault = read(f"{first} or {other}\n")
            assert board == MASYU and "looks like" in fault


@pytest.mark.parametrize("piece", ["5x5: aWbBeBaWgBcB", "5x5 aWbBeBaWgBcB", "masyu 5/5/36069020i"])
def test_a_broken_id_or_link_is_warned_of(piece):
    with pytest.warns(LoopdeckWarning, match="line 2: .* passed over"):
        assert read(f"{PEARL}\n{piece}\nSent on 5/5/2027\n") == [MASYU]


def test_a_folder_within_a_folder_is_named(cli):
    Path("week/late").mkdir(parents=True)
    Path("week/monday.txt").write_text(PEARL)
    with pytest.warns(LoopdeckWarning, match="not read: late"):
        assert len([*read_source("week")]) == 1


ARROWS = "yajilin 4x3\n. . . 0v\n. X . .\n. . . .\n"
BLOCKS = "simple-loop 3x3\n. . .\n. X .\n. . .\n"


@pytest.mark.parametrize(
    ("file", "board"),
    [
        ("yajirin/3/4/. . . 2,0 /. 0,- . . /. . . . /. . . . /. . . . /. . . . /", ARROWS),
        ("yajirin/3/4/. . . 2,0 /. # . . /. . . . /# . + . /. . . . /+ + + + /", ARROWS),
        ("simpleloop/3/3/. . . /. * . /. . . /", BLOCKS),
    ],
)
@pytest.mark.parametrize(
    "spelt", [str, quote, partial(quote_plus, safe="/"), lambda text: quote(quote_plus(text))]
)
def test_a_duplicate_link_may_hold_any_sign_of_a_file(file, board, spelt):
    assert read(f"https://puzz.link/p?type=editor&{spelt(f'pzprv3/{file}')}") == read(board)


@pytest.mark.parametrize("board", [ARROWS, BLOCKS, f"masyu 5x5\n{ROWS}", f"slitherlink 4x3\n{NUMBERS}"])
def test_rows_with_no_heading_are_offered_their_own(board):
    heading, rows = board.split("\n", 1)
    assert repr(heading) in read(rows)[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("yajilin 4x3\n2 . . 1\n. 0 . .\n. . . .\n", "line 2: A1 is '2'; a number needs an arrow"),
        ("yajilin 4x3\n...0v\n.X..\n....\n", "line 2: the row has 5 cells"),
        ("simple-loop 3x3\n. . .\n. # .\n. . .\n", "line 3: B2 is '#'; expected X"),
        ("simple-loop 4x3\n.,.,.,#\n.,.,.,.\n.,.,.,#\n", "line 2: D1 is '#'; expected X"),
    ],
)
def test_slips_under_a_heading_are_named_as_its_own(text, cause):
    (fault,) = read(text)
    assert cause in fault


@pytest.mark.parametrize("heading", ["yajlin 4x3", "pipes 4x3\nid: P1"])
def test_rows_under_an_unknown_game_are_refused_with_it(heading):
    (fault,) = read(f"{heading}\n{NUMBERS}")
    assert "unknown genre" in fault and "LOOPDECK_GENRES" in fault


def test_a_sheet_may_end_in_a_total_but_a_board_needs_its_game():
    sheet = "id,genre,width,height,blocked\nS1,simple-loop,3,3,B2\n"
    assert read(f"{sheet}Total,,3,3,\n") == read(BLOCKS)
    assert "line 3" in read(f"{sheet}S2,,3,3,B2\n")[1]
