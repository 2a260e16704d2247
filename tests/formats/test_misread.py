"""Files that could be taken for something that they do not say. Each is read rightly, or with a message."""

from pathlib import Path

import pytest

from loopdeck.errors import InputError, LoopdeckWarning
from loopdeck.formats.playtest import Timing, read_playtest
from support import RT, TINY, boards, puzzle

FILE = "pzprv3\nroundtrip\n2\n3\n. 0 . . . \n2 . . . . \n. . . . . \n. . . . . \n0 0 \n0 0 \n0 0 0 \n"
FOLDED = FILE.replace("\n", "/") + "/"
OTHER = "round-trip 2x2\nid: other\n"

pytestmark = pytest.mark.filterwarnings("error::loopdeck.errors.LoopdeckWarning")


@pytest.fixture
def times(tmp_path):
    def read(text):
        (tmp_path / "times.csv").write_text(text, "utf-8")
        return read_playtest(tmp_path / "times.csv")

    return read


def solved(cli, content, status=0):
    Path("boards").write_bytes(content if isinstance(content, bytes) else content.encode())
    result = cli("solve", "boards", "--json", expect=status)
    return [(line["id"], line["verdict"]) for line in result.lines], result.err


@pytest.mark.parametrize(
    ("heading", "value"),
    [
        ("Time (min)", "2.5"),
        ("time_min", "2.5"),
        ("time in minutes", "2.5"),
        ("Minutes", "2.5"),
        ("Time [ms]", "150000"),
        ("time_s", "150"),
        ("Time (m:ss)", "2:30"),
        ("Time (min)", "2:30"),
        ("Time (min)", "150 s"),
        ("time", "2 min 30 s"),
    ],
)
def test_a_unit_counts(times, heading, value):
    assert times(f"id,{heading}\nRT01,{value}\n") == [Timing("RT01", 150)]


@pytest.mark.parametrize("heading", ["Hint used", "hints", "Hinted?", "hint_used", "Used a hint"])
def test_a_hint_column_counts_under_its_usual_names(times, heading):
    assert [solve.hinted for solve in times(f"id,time,{heading}\nA,50,yes\nB,60,no\n")] == [True, False]


def test_a_column_that_might_matter_is_named(times):
    with pytest.warns(LoopdeckWarning, match="'gave up'"):
        times("id,time,Gave up\nA,50,yes\n")


def test_other_columns_and_a_total_are_passed_over(times):
    sheet = "Puzzle ID,time,played\nRT01,50,Monday\nRT02,70,Tuesday\nTotal,120,\n"
    assert times(sheet) == [Timing("RT01", 50), Timing("RT02", 70)]


@pytest.mark.parametrize("order", [1, -1], ids=["older first", "newer first"])
def test_downloads_of_two_versions_pasted_together(times, order):
    key = "0123456789abcdef01234567"
    files = ["id,time,player,hint,reloaded\nA,50,,,\n", f"id,time,player,hint,reloaded,key\nB,60,,,,{key}\n"]
    assert times("".join(files[::order])) == [Timing("A", 50), Timing("B", 60, key=key)][::order]


def test_minutes_that_a_spreadsheet_took_for_hours(times):
    with pytest.raises(InputError, match=r"line 3: .*spreadsheet takes m:ss for h:mm"):
        times("id,time\nA,45\nB,02:30:00\nC,03:10:00\n")


@pytest.mark.parametrize(
    "table",
    [
        "id,genre,width,height,top clues,left clues\na,RT,3,2,0 . .,2 .\n",
        "id,genre,width,height,top,left,weight\na,RT,3,2,0 . .,2 .,7\n",
    ],
)
def test_a_board_table_under_other_headings(cli, table):
    assert solved(cli, table) == ([("a", "unique")], "")


def test_clues_that_are_not_read_are_named(cli):
    _, said = solved(cli, "id,genre,width,height,north,west\na,RT,3,2,0 . .,2 .\n", 1)
    assert "'north' is not read" in said and "line 2: the board has no clue at all" in said


def test_a_title_that_looks_like_a_board_is_named(cli):
    assert "line 1: read as a board with no clues" in solved(cli, f"Round Trip 6x5\n\n{TINY}", 1)[1]


@pytest.mark.parametrize(
    "between", ["---", "\n=====\n", "\nHarder ones\n", "\n## Week 2\n", "Week 2\n------"]
)
def test_rules_and_headings_between_boards(between):
    assert boards(f"{TINY}{between}\n{OTHER}") == boards(f"{TINY}\n{OTHER}")


@pytest.mark.parametrize(("typed", "name"), [("Puzzle #3", "Puzzle #3"), ("C#", "C#"), ("a # mine", "a")])
def test_an_id_may_hold_a_hash(typed, name):
    assert [entry.id for entry in boards(TINY.replace("tiny", typed))] == [name]


@pytest.mark.parametrize(("name", "encoding"), [("問題1", "shift_jis"), ("Задача 1", "cp1251")])
def test_an_older_encoding_is_not_garbled_in_silence(cli, name, encoding):
    Path("b.csv").write_bytes(f"id,genre,width,height,top,left\n{name},RT,3,2,0 . .,2 .\n".encode(encoding))
    assert "UTF-8" in cli("solve", "b.csv").err


@pytest.mark.parametrize("text", [FOLDED, f"http://pzv.jp/p.html?type=editor&{FOLDED.replace(' ', '%20')}"])
def test_a_pzprv3_file_folded_into_a_line(cli, text):
    assert puzzle(text) == puzzle(RT + "3/2/0k2i")
    cli("solve", text, expect=0)


def test_a_variant_is_warned_of(cli):
    assert "variant" in cli("solve", RT + "v:/3/2/0k2i", expect=0).err


@pytest.mark.parametrize(("lines", "status"), [("0 1 \n0 1 \n0 1 1 \n", 0), ("1 0 \n1 -1 \n1 1 0 \n", 1)])
def test_the_lines_of_a_pzprv3_file_are_an_answer(cli, lines, status):
    Path("solved.txt").write_text(FILE.replace("0 0 \n0 0 \n0 0 0 \n", lines))
    cli("check", RT + "3/2/0k2i", "solved.txt", expect=status)
