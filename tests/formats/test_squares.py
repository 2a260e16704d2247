"""Masyu and Slitherlink in every format."""

import base64
import json
import re
import zlib
from random import Random

import pytest

from loopdeck.deck import Deck, Entry
from loopdeck.errors import InputError
from loopdeck.formats import board_csv, board_text, penpa, puzzlink, pzprv3, tatham
from loopdeck.formats.sketch import ideas_in
from loopdeck.genres import GENRES, genre_of
from loopdeck.model import Clue, Puzzle
from support import TINY, boards, links, puzzle

MASYU = "masyu 5x5\n. W . . B\n. . . . .\nB . W . .\n. . . . .\nB . . . B\n"
PEARLS = {"black": ["E1", "A3", "A5", "E5"], "white": ["B1", "C3"]}
SLITHER = "slitherlink 4x3\n. . 2 .\n3 0 1 .\n. . 3 .\n"
NUMBERS = {"numbers": ["..2.", "301.", "..3."]}
P = "https://puzz.link/p?"
FILE = "pzprv3\nslither\n3\n4\n. . 2 . \n3 0 1 . \n. . 3 . \n"


def deck_of(*entries):
    return Deck(genre_of(entries[0].puzzle), "Test", entries)


@pytest.mark.parametrize(
    "text",
    [
        MASYU,
        MASYU.lower(),
        MASYU.replace("W", "○").replace("B", "●").replace(".", "·"),
        MASYU.replace("W", "⚪\ufe0f").replace("B", "⚫\ufe0f"),
        MASYU.replace(".", "-"),
        MASYU.replace(". ", "-").replace(".", "-") + "\n---\n",
        MASYU.replace(" ", "\t"),
        MASYU.replace(" ", "\t").replace(".", ""),
        MASYU.replace(" ", ",").replace(".", ""),
        "masyu 5x5\n\tW\t\t\tB\n\t\t\t\t\nB\t\tW\n\t\t\t\t\nB\t\t\t\tB\n\t\t\t\t\n",
        "".join(f"\t{line}\n" for line in MASYU.replace(" ", "\t").replace(".", "").splitlines()),
        "Masyu 5 × 5\n=====\n.W..B  # first row\n.....\n\nB.W..\n.....\nB...B\n\n2.\n",
        "masyu 5x5\nblack: E1 A3 A5 E5\nwhite: b1, c3",
        "genre,width,height,black,white\nmasyu,5,5,E1 A3 A5 E5,B1 C3\n",
        P + "mashu/5/5/36069020i",
        "Try http://pzv.jp/p.html?masyu/5/5/36069020i.",
        "5x5:aWbBeBaWgBcB",
        "https://example.org/pearl.html#5x5de:aWbBeBaWgBcB",
        "pzprv3\nmashu\n5\n5\n. 1 . . 2\n. . . . .\n2 . 1 . .\n. . . . .\n2 . . . 2\n",
    ],
)
def test_a_masyu_reads_the_same_however_it_comes(text):
    assert puzzle(text).fields() == PEARLS


@pytest.mark.parametrize(
    "text",
    [
        SLITHER,
        "SL 4x3\n..2.\n301.\n..3.",
        "slitherlink 4x3\nx x 2 x\n3 0 1 x\nx x 3 x",
        "slitherlink 4x3\n\t\t2\t\n3\t0\t1\t\n\t\t3\t\n",
        "slitherlink 4x3\n| | |2| |\n|3|0|1| |\n| | |3| |\n",
        "slitherlink 4x3\n．．２．\n３０１．\n．．３．",
        "slitherlink 4x3\nnumbers: ..2./301./..3.",
        "id,genre,width,height,numbers\na,Slitherlink,4,3,--2-/301-/--3-\n",
        P + "slither/4/3/h730bgd",
        P + "slither/4/3/h730bg8",
        P + "slither/4/3/h730bg3g.",
        "4x3t0:b2a301c3a",
        "4x3t0dh:b2a301c3a",
        "4x3:b2a301c3a",
        FILE,
    ],
)
def test_a_slitherlink_reads_the_same_however_it_comes(text):
    assert puzzle(text).fields() == NUMBERS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("○ - - ●\n- - - -\n● - ○ -", "line 1: these rows need a heading above them, such as 'masyu 4x3'"),
        ("W\t\t\tB\n\t\t\t\nB\t\tW\t\n", "such as 'masyu 4x3'"),
        (f"Monday\n..2.\n301.\n..3.\n\n{MASYU}", "line 2: these rows need a heading"),
        ("..2.\n301.\n..3.", "such as 'slitherlink 4x3'"),
        ("masyu 61x5", "run from 2 to 60"),
        ("masyu 3x2\n. W\n. . .", "line 2: the row has 2 cells, but a size of 3x2 has 3"),
        ("masyu 3x2\n. W .", "1 row of cells, but a size of 3x2 has 2"),
        ("masyu 3x2\n. W .\n. . .\nB . .", "3 rows of cells"),
        ("masyu 3x2\n---\n.W.\n---", "3 rows of cells"),
        ("masyu 3x2\n. W .\n. X .", "B2 is 'X'; expected W, B or . for no clue"),
        ("masyu 3x2\n. W .\n. * .", "* is a sketch's mark"),
        ("masyu 3x2\n. W .\n. . .\nblack: A1", "cannot have black too"),
        ("masyu 3x2\nblack: A1\nwhite: A1", "A1 has a black pearl too"),
        ("slitherlink 3x2\n. 5 .\n. . .", "B1 is '5'"),
        ("slitherlink 3x2\n10\t2\t\n1\t1\t1", "'10' is more than one cell can hold"),
        ("slitherlink 3x2\n1,2,3\n1,2", "line 3: the row has 2 cells"),
        ("genre,width,height,black,numbers\nmasyu,2,2,,.3/..", "Masyu has no such clue"),
        (P + "mashu/5/5/3606902", "cut off: it fills 21 of the 25 cells"),
        (P + "mashu/5/5/36069020j", "damaged"),
        (P + "mashu/5/5/36069020z", "'z' spells no pearls"),
        (P + "mashu/f/5/5/36069020i", "variant flag 'f' (the loop must visit every cell)"),
        (P + "slither/f/4/3/h730bgd", "variant flag 'f' (the loop must visit every dot)"),
        (P + "slither/4/3/h730bg", "cut off: it fills 10 of the 12 cells"),
        (P + "slither/4/3/h730bg3h", "damaged"),
        (P + "slither/4/3/h7.0bgd", '"?" clue'),
        (P + "slither/61/3/g", "run from 1 to 60"),
        (FILE.replace("0", "-"), '"?" clue'),
        (FILE.replace("4\n", "4\nf\n"), "variant flag 'f'"),
        ("4x3t0:b2a301c3", "cut off: it spells 11 cells"),
        ("5x5:aWbBeBaWgBcBa", "damaged: it spells 26 cells"),
        ("4x3t2:b2a301c3a", "grid t2, which is not made of squares"),
        ("4x3t0de#1", "random seed"),
    ],
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        boards(text)


def test_titles_and_a_users_columns_are_not_taken_for_boards():
    assert puzzle(f"Masyu/Slitherlink/more, 6x5: warm-ups\n\n{TINY}") == puzzle(TINY)
    assert puzzle(f"1.\n2.\n3.\n\n2021\n2022\n2023\n\n...\n...\n...\n\n{TINY}") == puzzle(TINY)
    assert puzzle("genre,width,height,top,left,white\nRT,3,2,0 . .,2 .,yes\n") == puzzle(TINY)


def test_each_is_written_as_its_other_programs_write_it():
    masyu, slither = (Entry("", puzzle(text)) for text in (MASYU, SLITHER))
    assert [*map(board_text.write_board, (masyu, slither))] == [MASYU, SLITHER]
    assert [*map(puzzlink.url, (masyu, slither))] == [P + "mashu/5/5/36069020i", P + "slither/4/3/h730bgd"]
    assert [*map(tatham.game_id, (masyu, slither))] == ["5x5:aWbBeBaWgBcB", "4x3t0:b2a301c3a"]
    assert pzprv3.write(slither) == FILE + "0 0 0 0 0 \n" * 3 + "0 0 0 0 \n" * 4
    header, row = board_csv.write(deck_of(slither)).lstrip("\ufeff").splitlines()
    assert (header, row) == ("id,genre,width,height,numbers", ",slitherlink,4,3,..2./301./..3.")
    for text, cause in ((TINY, "has no Round Trip"), ("masyu 5x4", "Pearl needs sides of at least 5")):
        with pytest.raises(InputError, match=cause):
            tatham.game_id(Entry("a", puzzle(text)))


@pytest.mark.parametrize("name", ["masyu", "slitherlink"])
def test_random_boards_come_back_from_every_format(name):
    rules, rng = GENRES[name].rules, Random(name)
    kind = rules.square_kind
    for share in (0.01, 0.05, 0.3, 0.6, 1) * 3:
        grid = rules.grid(rng.randint(5, 30), rng.randint(5, 7))
        places = [place for place in kind.places(grid) if place == 7 or rng.random() < share]
        board = Puzzle.of(rules, grid, (Clue(kind.name, at, rng.choice(kind.values(grid))) for at in places))
        deck = deck_of(entry := Entry("one", board))
        texts = [form.write(deck) for form in (board_text, board_csv, puzzlink, tatham)]
        for text in (*texts, pzprv3.write(entry), json.dumps(deck.to_json())):
            assert puzzle(text) == board


@pytest.mark.parametrize(("version", "shading"), [("pzprv3", ""), ("pzprv3.1", "1 0\n")])
def test_the_edges_drawn_in_a_file_are_a_sketchs_loop(version, shading):
    (idea,) = ideas_in(f"{version}\nslither\n1\n2\n. 1\n{shading}1 1 -1\n1 0\n1 0\n")
    assert idea.sketch.loop == links(idea.sketch.puzzle.grid, "A1-B1 A1-A2 B1-B2 A2-B2")


def test_a_sketch_has_marks_and_a_loop():
    (idea,) = ideas_in("slitherlink 3x2\nloop: A1 D1\nD3 A3\n* * *\n2 ! .\n")
    sketch = idea.sketch
    assert sketch.puzzle.fields() == {"numbers": ["...", "2.."]}
    assert (sketch.filled, sketch.empty) == ({("numbers", n) for n in range(3)}, {("numbers", 4)})
    assert sketch.loop.bit_count() == 10


def penpa_parts(text, answer):
    board = puzzle(text)
    link = penpa.write(deck_of(Entry("a", board, links(board.grid, answer)))).strip()
    packed = re.search("&p=(.+)&a=(.+)", link).groups()
    lines, drawn = (zlib.decompress(base64.b64decode(part), -15).decode() for part in packed)
    return lines.split("\n"), json.loads(drawn)


def test_penpa_gets_pearls_as_circles_and_edges_between_corners():
    # A 2x2 board has rows of 8 points and layers of 64. Its first cell is 27, whose top left corner is 82.
    square = "A1-B1 A1-A2 B1-B2 A2-B2"
    lines, answer = penpa_parts("masyu 2x2\nW .\n. B", square)
    assert json.loads(lines[3])["symbol"] == {"27": [1, "circle_L", 1], "36": [2, "circle_L", 1]}
    assert answer == [[], ["27,28,1", "27,35,1", "28,36,1", "35,36,1"], [], [], [], []]
    lines, answer = penpa_parts("slitherlink 2x2\n4 .\n. 0", square)
    assert json.loads(lines[3])["number"] == {"27": ["4", 1, "1"], "36": ["0", 1, "1"]}
    assert (lines[2], lines[5]) == ('["3","1","2"]~"combi"~["edgex",3]', "[27,1,7,1]")
    assert lines[7] == '{"sol_loopedge":true}'
    assert answer == [[], [], ["82,83,1", "82,90,1", "83,91,1", "90,91,1"], [], [], []]


def test_a_game_id_goes_into_a_deck_and_out_again(cli):
    cli("import", "4x3t0:b2a301c3a", "-o", "deck.json", expect=0)
    assert cli("export", "deck.json", "--format", "tatham", "-o", "-", expect=0).out == "4x3t0:b2a301c3a\n"
