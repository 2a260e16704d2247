"""Small inputs of the kinds that break puzzle tools."""

import io
import json
from pathlib import Path

import pytest

from support import CARD, RT, TINY, read_json


def board_file(text):
    Path("board.txt").write_text(text, "utf-8")
    return "board.txt"


def test_every_clue_given_is_still_ambiguous(cli):
    (line,) = cli("solve", RT + "3/3/232232232232", "--json", "--count", expect=1).lines
    assert (line["verdict"], line["count"], len(line["solutions"])) == ("multiple", 2, 2)
    shown = cli("solve", RT + "3/3/232232232232", expect=1).out
    assert "Only in the first: " in shown
    assert "Only in the second: " in shown


def test_any_answer_that_obeys_the_rules_is_right(cli):
    cli("check", RT + "3/2/l2i", "A1 B1 B2 A2 A1", expect=0)
    cli("check", RT + "3/2/l2i", "B1-C1 C1-C2 C2-B2 B2-B1", expect=0)
    assert cli("solve", RT + "3/2/l2i", "--json", expect=1).lines[0]["verdict"] == "multiple"
    assert cli("explain", RT + "3/2/l2i", "--json", expect=1).lines[0]["steps"] == []


@pytest.mark.parametrize(
    ("body", "answer", "fault"),
    [
        ("3/2/l3i", "A1-B1 B1-C1", "loose ends at A1 and C1"),
        ("4/4/v", "B1-C1-C2-C3-C4-B4-B3-B2-B1 A2-B2-C2-D2-D3-C3-B3-A3-A2", "two loops"),
        ("4/4/v", "", "no loop"),
        (
            "3/2/l3i",
            "A1 B1 B2 A2 A1",
            "Row 1's left clue is 3, but the nearest section, A1 to B1, has 2 cells",
        ),
        ("3/2/p", "A1-B1-C1-C2-B2-A2-A1 B1-B2", "3 links meet at B1 and B2"),
    ],
)
def test_a_wrong_answer_is_told_why(cli, body, answer, fault):
    result = cli("check", RT + body, answer, expect=1)
    assert fault in result.out
    assert ("clue" in result.out) == ("clue" in fault)


def test_a_wrong_card_answer_names_each_rule(cli):
    shown = cli("check", board_file(CARD), "A3 B3 C3 D3 A3", expect=1).out
    for fault in (
        "misses A1",
        "enters the blocked cell B3",
        "fixed link C1-D1 is missing",
        "H is 0, but",
        "V is 2, but",
    ):
        assert fault in shown
    Path("answer.txt").write_text("a1 b1 c1 d1 d4 c4 c3 d3\r\nd2 c2 b2 a2 a3 a4 a1\r\n", "utf-16")
    cli("check", "board.txt", "answer.txt", expect=0)


@pytest.mark.parametrize("form", ["text", "csv", "puzzlink", "pzprv3"])
def test_zero_is_a_clue_in_every_format(cli, form):
    cli("import", RT + "3/2/0k2i", "-o", "deck.json", expect=0)
    cli("export", "deck.json", "--format", form, "-o", "out", expect=0)
    cli("import", "out", "-o", "again.json", expect=0)
    assert read_json("again.json")["puzzles"][0]["clues"]["top"] == [0, None, None]
    assert cli("solve", RT + "3/2/l2i", "--json", "--count").lines[0]["count"] == 2


def test_a_two_digit_clue_goes_there_and_back(cli):
    cli("import", RT + "17/2/zt-11i", "-o", "deck.json", expect=0)
    assert read_json("deck.json")["puzzles"][0]["clues"]["left"] == [17, None]
    assert cli("export", "deck.json", "--format", "puzzlink", "-o", "-", expect=0).out == RT + "17/2/zt-11i\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (RT + "2/2/m", "looks cut off"),
        (RT + "2/2/m.", "looks cut off"),
        (RT + "2/2", "looks cut off"),
        ("https://puzz.link/p?roundt", "looks cut off"),
        (f"{RT}2/2/n\nhttps://puzz.lnk/?rondtrip/2/2/n", "line 2: the link looks cut off or damaged"),
        (RT + "2/2/o", "damaged"),
        (RT + "2/2/.m", '"?" clue'),
        ("https://puzz.link/p?nurikabe/3/3/g", "'nurikabe'"),
        ("round-trip 3x2\ntop: 1 . .", "line 2: top: column A's top clue is 1"),
        ("round-trip 3x2\n\nleft: . 4", "line 3: left: row 2's left clue is 4, longer than its line"),
        ("round-trip 3x2\ntop: 2 .", "2 slots for 3 columns"),
        ("round-trip 3x2\ntop: 2 . .\ntop: . . 2", "top is given twice"),
        ("round-trip 3x2\nbotom: 2 . .", "did you mean 'bottom'"),
        ("round-tripp 3x2\ntop: 2 . .", "did you mean 'round-trip'"),
        ("top: 2 . .", "needs a heading"),
        ("borderless-walk 4x4\nblocked: B2 C2\nfixed: A2-B2\nH: 1\nV: 1", "A2-B2 enters the blocked cell B2"),
        ("borderless-walk 4x4\nfixed: A1-D4\nH: 1\nV: 1", "A1-D4 is not a link"),
        ("borderless-walk 4x4\nblocked: E1\nH: 1\nV: 1", "'E1' is not a cell"),
        ("borderless-walk 4x4\nH: 5\nV: 1", "H of 5"),
        ("borderless-walk 4x4\nH: 1", "V is missing"),
        ("borderless-walk 2x4\nH: 1\nV: 1", "from 3 to 26"),
        ("round-trip 9000x9000", "from 2 to 26"),
        (RT + "9000/9000/z", "from 2 to 26"),
        pytest.param("[" * 200_000, "nested too deeply", id="deep"),
        pytest.param('{"format": ' + "9" * 5000 + "}", "far too long", id="long"),
        ('{"format": "loopdeck/99", "puzzles": []}', "unknown deck format 'loopdeck/99'"),
        ('{"format": "loopdeck/1",\n "genre": }', "line 2"),
        ('{"format": "loopdeck/1", "format": "loopdeck/1"}', "appears twice"),
        pytest.param("words\n" * 500_001, "more lines than the limit", id="lines"),
        ("", "no board found"),
    ],
)
def test_bad_input_is_refused_with_its_place_and_cause(cli, text, cause):
    result = cli("solve", board_file(text), expect=2)
    assert "board.txt" in result.err
    assert cause in result.err
    assert not result.out


def test_missing_oversized_and_binary_files(cli):
    with open("huge.txt", "wb") as file:
        file.truncate(64 * 1024 * 1024 + 1)
    Path("sheet.xlsx").write_bytes(b"PK\x03\x04\x00\x00\x81\x00\x00\xd8\x00")
    for name, cause in (
        ("huge.txt", "64 MB"),
        ("absent.txt", "no such file"),
        ("sheet.xlsx", "save it as CSV"),
    ):
        assert cause in cli("solve", name, expect=2).err


@pytest.mark.parametrize(
    "clues",
    [
        *(f"4x4\nblocked: {cells}\nH: {h}\nV: {v}" for cells in ("A1", "A1 B2") for h, v in ((1, 1), (2, 1))),
        "4x4\nH: 4\nV: 4",
        # SAT alone would never finish these, so the time limit would make them undecided.
        "26x26\nblocked: A1 C1\nH: 9\nV: 9",
        "25x25\nH: 10\nV: 10",
        "25x24\nblocked: A1 C1 E1 G1\nH: 2\nV: 10",
    ],
)
def test_hopeless_tori_have_no_solution(cli, clues):
    (line,) = cli("solve", board_file(f"borderless-walk {clues}"), "--json", "--timeout", 20, expect=1).lines
    assert (line["verdict"], line["solutions"]) == ("none", [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("request_", "why"),
    [
        (["round-trip", "--size", "2x2", "--count", 2], "found only 1 of the 2"),
        (
            ["round-trip", "--size", "4x3", "--count", 1, "--grade", "expert", "--set", "clues=all"],
            "too easy",
        ),
        (["borderless-walk", "--blocked", 3], "must be even"),
        (["borderless-walk", "--blocked", 16], "no room"),
    ],
)
def test_an_impossible_request_says_why_and_touches_nothing(cli, impatient, request_, why):
    Path("deck.json").write_text("precious")
    assert why in cli("generate", *request_, "-o", "deck.json", expect=1).err
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("deck.json", "precious")]


@pytest.mark.slow
def test_a_count_that_runs_out_of_time_is_not_shown(cli):
    (line,) = cli("solve", RT + "10/10/zz", "--count", "--timeout", 1, "--json", expect=3).lines
    assert line["count"] is None
    assert "time ran out" in cli("solve", RT + "10/10/zz", "--count", "--timeout", 0.2, expect=3).out


def test_a_verdict_that_runs_out_of_time_is_undecided(cli):
    assert (
        cli("solve", RT + "10/10/zz", "--timeout", 1e-9, "--json", expect=3).lines[0]["verdict"]
        == "undecided"
    )


def test_standard_input_and_input_order(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(f"{CARD}\n{TINY}".encode())))
    lines = cli("solve", "-", RT + "2/2/n", "--json", expect=0).out.splitlines()
    assert [json.loads(line)["id"] for line in lines] == ["card", "tiny", "board-3"]
    assert (
        lines[1] == '{"id": "tiny", "verdict": "unique", "solutions": [["B1-C1", "B1-B2", "C1-C2", "B2-C2"]]}'
    )
