"""The history, sketches, book file and kept times of fd66452 open whole, and its commands still work."""

import csv
import json
import runpy
import shlex
from pathlib import Path

import pytest
from pypdf import PdfReader

import loopdeck

DECK = Path("generated/spring/deck.json")
HISTORY = DECK.parent / ".loopdeck-history" / "deck.json"
IDS = "RT01 RT02 RT03 RT05 RT06 RT07 RT08"
TINY = "https://puzz.link/p?roundtrip/3/2/0k2i"

pytestmark = pytest.mark.usefixtures("fd66452")


def entries(path):
    return {entry["id"]: entry for entry in json.loads(Path(path).read_bytes())["puzzles"]}


def rows(path):
    return list(csv.DictReader(Path(path).read_text("utf-8-sig").splitlines()))


def text_of(pdf):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(pdf).pages).split())


@pytest.fixture
def unbuilt(fd66452):
    """Without a manifest an edit remakes no exports, which is far quicker."""
    DECK.with_name("manifest.json").unlink()


@pytest.mark.slow
def test_the_python_program_runs():
    assert len(runpy.run_path("program.py")["built"]) == 8


@pytest.mark.parametrize("path", [DECK, "designed.json"])
def test_a_deck_opens_verifies_and_saves_whole(path):
    deck = loopdeck.load(path)
    assert deck.verify() == []
    deck.save("again.json")
    assert json.loads(Path("again.json").read_bytes()) == json.loads(Path(path).read_bytes())


def test_undo_goes_back_through_the_old_history(cli, unbuilt):
    """It passes over the version that the release's own undo took away, and deletes none."""
    versions = [(HISTORY / name).read_bytes() for name in ("0005.json", "0002.json", "0001.json")]
    taken_away = {DECK.read_bytes(), (HISTORY / "0004-undone.json").read_bytes(), *versions[:-1]}
    cli("edit", "pin", DECK, "RT01", expect=0)
    cli("edit", "undo", DECK, expect=0)
    for version in versions:
        cli("edit", "undo", DECK, expect=0)
        assert DECK.read_bytes() == version
    assert cli("edit", "undo", DECK).status != 0
    assert taken_away <= {path.read_bytes() for path in HISTORY.iterdir() if path.is_file()}


@pytest.mark.slow
def test_build_keeps_the_edits_the_book_and_the_times(cli):
    kept = [DECK, Path("reports/kept-times.csv")]
    before, table = [path.read_bytes() for path in kept], rows("reports/puzzles.csv")
    cli("build", "spring.toml", "--seed", 99, expect=2)
    cli("build", "spring.toml", "--jobs", 1, expect=0)
    assert [path.read_bytes() for path in kept] == before
    cli("verify", DECK, expect=0)
    book = text_of(DECK.with_name("book.pdf"))
    assert all(words in book for words in ("A few small charts", "The Rest", "Warm-up", "A guest"))
    assert Path("reports/round-trip-playtest.png").exists()
    for now, then in zip(rows("reports/puzzles.csv"), table, strict=True):
        assert then.keys() <= now.keys() and now["key"] == then["key"]


@pytest.mark.slow
def test_every_kept_time_is_read(cli):
    cli("report", DECK, "-o", "other", "--playtest", "reports/kept-times.csv", expect=0)
    for now, then in zip(rows("other/kept-times.csv"), rows("reports/kept-times.csv"), strict=True):
        assert then.items() <= now.items()


def test_the_book_file_still_makes_its_book(cli):
    cli("export", DECK, "--format", "book", "--book", "book.toml", "-o", "book.pdf", expect=0)
    book = text_of("book.pdf")
    for words in (
        *("Sunday Loops", "Puzzles for a slow morning", "The editors", "978-0-00-000000-2"),
        *("Then take your time.", "Warming Up", "Further On", "All the Others", "Solution on page"),
        "Look along the top row.",
    ):
        assert words in book
    assert round(float(PdfReader("book.pdf").pages[0].mediabox.width) / 72 * 25.4) == 148


def test_sketches_keep_their_meaning(cli):
    cli("design", "chart-sketches.txt", "--seed", 1, "--jobs", 1, "-o", "charts.json", expect=0)
    charts = entries("charts.json")
    assert set(charts["flag"]["solution"]) == set(entries("designed.json")["flag"]["solution"])
    clues = charts["places"]["clues"]
    assert (clues["top"][0], clues["left"][0], clues["fixed"]) == (None, 3, ["B2-C2"])
    assert None not in (clues["top"][1], clues["left"][3])
    cli("design", "card-sketch.txt", "--seed", 1, "--jobs", 1, "-o", "cards.json", expect=0)
    clues = entries("cards.json")["wall"]["clues"]
    assert (clues["blocked"], clues["v"]) == (["B2", "B3"], 2)


def test_a_themed_recipe_keeps_its_meaning():
    ((chart,),) = loopdeck.build("themes.toml", out="themed")
    clues = chart.to_dict()["clues"]
    numbers = [*clues["top"], *clues["left"]], [*clues["bottom"][::-1], *clues["right"][::-1]]
    assert [value is None for value in numbers[0]] == [value is None for value in numbers[1]]
    assert {*numbers[0], *numbers[1]} <= {None, 2, 3, 4, 5}


@pytest.mark.parametrize(
    ("command", "ids"),
    [
        ("edit drop {} rt05 RT06", "RT01 RT02 RT03 RT07 RT08"),
        ("edit move {} RT07 --before RT06", "RT01 RT02 RT03 RT05 RT07 RT06 RT08"),
        ("edit move {} RT05 --after RT08", "RT01 RT02 RT03 RT06 RT07 RT08 RT05"),
        ("edit sort {}", IDS),
        ("edit rename {} RT08 last", "RT01 RT02 RT03 RT05 RT06 RT07 last"),
        ("edit renumber {}", "RT01 RT02 RT03 RT04 RT05 RT06 RT07"),
        ("edit unpin {} RT02", IDS),
        ("edit set {} title=T imprint=I", IDS),
        ("edit set {} --id RT01 title=T author=A note=N gentle=G strong=S", IDS),
        (f"edit add {{}} {TINY} --skip-broken --timeout 60", f"{IDS} RT09"),
        ("edit regrade {} --id RT02 --hints", IDS),
        ("replace {} RT01 --grade easy --loose --seed 1", IDS),
    ],
)
def test_an_edit_does_what_it_did(cli, unbuilt, command, ids):
    cli(*shlex.split(command.format(DECK.as_posix())), expect=0)
    assert list(entries(DECK)) == ids.split()


def test_the_old_pin_holds(cli):
    before = DECK.read_bytes()
    assert cli("edit", "drop", DECK, "RT02").status == cli("replace", DECK, "RT02").status != 0
    assert DECK.read_bytes() == before


@pytest.mark.parametrize(
    "command",
    [
        "generate round-trip --size 4x4 --count 1 --seed 1 --set 'clue_count={ max = 10 }' --jobs 1 -o o",
        "design chart-sketches.txt --set 'fixed={ max = 3 }' --count 1 --pick 1 --grade easy --jobs 1 -o o",
        "export designed.json --format atlas --id flag -o o",
        "export designed.json --format daily --id flag --start 2027-01-04 --until all -o o",
    ],
)
def test_a_command_still_takes_its_flags(cli, command):
    cli(*shlex.split(command), expect=0)
    assert Path("o").exists()


def test_explain_and_penpa_keep_their_forms(cli):
    assert cli("explain", DECK, "--id", "RT08", "--full", expect=0).out
    (line,) = cli("explain", DECK, "--id", "RT08", "--json", expect=0).lines
    assert line["sticking"] in range(len(line["steps"]))
    keys = {"technique", "level", "on", "off", "text", "nudge", "cells", "clues", "needs", "cases"}
    assert all(keys | {"lookahead"} <= step.keys() for step in line["steps"])
    links = cli("export", DECK, "--format", "penpa", "-o", "-", expect=0).out.splitlines()
    before = Path("penpa.txt").read_text("utf-8").splitlines()
    assert [link.partition("#")[0] for link in links] == [link.partition("#")[0] for link in before]
