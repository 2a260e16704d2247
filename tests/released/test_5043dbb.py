"""The Masyu and Slitherlink decks, histories, sketches, books and saved shading of 5043dbb open whole."""

import csv
import json
import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader

import loopdeck
from loopdeck.deck import load_deck
from loopdeck.edition.atlas import without_stock_hints
from player import Player

PEARLS, FENCES = (Path(f"generated/{name}/deck.json") for name in ("pearls", "fences"))

pytestmark = pytest.mark.usefixtures("in_5043dbb")


def entries(path):
    return {entry["id"]: entry for entry in json.loads(Path(path).read_bytes())["puzzles"]}


def rows(path):
    return list(csv.DictReader(Path(path).read_text("utf-8-sig").splitlines()))


def text_of(pdf):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(pdf).pages).split())


def kept(path, name):
    (file,) = (path.parent / ".loopdeck-history" / path.name).glob(f"{name}*")
    return file.read_bytes()


@pytest.fixture
def unbuilt(in_5043dbb):
    """Without a manifest an edit remakes no exports, which is far quicker."""
    for deck in (PEARLS, FENCES):
        deck.with_name("manifest.json").unlink()


@pytest.mark.parametrize("path", [PEARLS, FENCES])
def test_a_deck_opens_verifies_and_saves_whole(path):
    deck = loopdeck.load(path)
    assert deck.verify() == []
    deck.save("again.json")
    assert Path("again.json").read_bytes() == path.read_bytes()


def test_the_undone_edit_can_be_redone_and_all_undone(cli, unbuilt):
    dropped, first = kept(FENCES, "0004-undone"), kept(FENCES, "0001")
    cli("edit", "redo", FENCES, expect=0)
    assert FENCES.read_bytes() == dropped and "SL05" not in entries(FENCES)
    for _ in range(3):
        cli("edit", "undo", FENCES, expect=0)
    assert FENCES.read_bytes() == first


def test_regrade_keeps_what_the_editor_wrote(cli, unbuilt):
    before = entries(PEARLS)["MA04"]
    for deck in (PEARLS, FENCES):
        cli("edit", "regrade", deck, expect=0)
    after = entries(PEARLS)["MA04"]
    assert all(after[key] == before[key] for key in ("title", "author", "note", "pinned", "clues"))
    assert after["hints"]["gentle"] == "Begin with the top row."
    assert entries(FENCES)["SL03"]["hints"]["strong"] == "Count round the corner."


def test_build_keeps_the_edits_and_the_grades(cli):
    before = [deck.read_bytes() for deck in (PEARLS, FENCES)]
    cli("build", "pair.toml", "--jobs", 1, expect=0)
    assert [deck.read_bytes() for deck in (PEARLS, FENCES)] == before
    cli("verify", PEARLS, expect=0)
    book = text_of("generated/book.pdf")
    assert all(words in book for words in ("Moonrise", "Begin with the top row.", "Count round the corner."))
    assert "Two games, and ten small boards." in text_of("generated/cover.pdf")
    for now, then in zip(rows("reports/puzzles.csv"), rows("puzzles.csv"), strict=True):
        assert all(now[key] == then[key] for key in ("id", "key", "level", "score"))


@pytest.mark.slow
def test_the_book_file_still_makes_its_book_and_cover(cli):
    cli("export", PEARLS, "--format", "paperback", "--book", "book.toml", "-o", "out", expect=0)
    book = text_of("out/book.pdf")
    assert all(words in book for words in ("Evening Pearls", "First Steps", "Further On", "Afterword"))
    assert "Five loops for a quiet evening." in text_of("out/cover.pdf")


def test_the_sketch_keeps_its_picture_marks_and_history(cli):
    sketch = Path("flag.txt")
    cli("design", sketch, "--seed", 1, "--jobs", 1, "-o", "flag.json", expect=0)
    flag = entries("flag.json")["flag"]
    assert len(flag["solution"]) == 16 and {"D1-E1", "A5-B5"} <= {*flag["solution"]}
    numbers = flag["clues"]["numbers"]
    assert (numbers[1][1], numbers[3][0], numbers[3][4]) == ("1", "3", ".")
    undone, first = kept(sketch, "0006-undone"), kept(sketch, "0001")
    cli("edit", "redo", sketch, expect=0)
    assert sketch.read_bytes() == undone
    for _ in range(5):
        cli("edit", "undo", sketch, expect=0)
    assert sketch.read_bytes() == first


def test_the_schedule_continues(cli):
    def days(path):
        return [(row["date"], row["id"], json.loads(row["puzzle"])["clues"]) for row in rows(path)]

    published = days("daily/schedule.csv")
    dates = ["--start", "2027-01-04", "--until", "all", "--url", "https://example.org/daily/"]
    cli("export", FENCES, "--format", "daily", *dates, "-o", "daily", expect=0)
    assert days("daily/schedule.csv")[:3] == published
    assert days("daily/schedule.csv") == days("whole-schedule.csv")


def test_saved_play_keeps_its_edges_shading_and_history(cli, visit):
    cli("export", FENCES, "--format", "atlas", "-o", "atlas.html", expect=0)
    page = visit(Path("atlas.html").resolve())
    ((key, stored),) = json.loads(Path("fences-storage.json").read_bytes()).items()
    page.evaluate("([key, stored]) => localStorage.setItem(key, stored)", [key, stored])
    page.reload()
    player = Player(page).open("SL01")

    def shown():
        return [page.locator(f"#stage .square.{shade}").count() for shade in ("inside", "outside")]

    assert (player.links, shown()) == ({"A1-B1", "A1-A2", "B1-B2"}, [1, 1])
    player.keys("y")
    assert shown() == [2, 1]
    player.keys("z z z z z z z")
    assert (player.links, shown()) == (set(), [0, 0])


def test_an_edited_decks_stock_hints_are_not_taken_for_the_editors():
    def own(path):
        deck = without_stock_hints(load_deck(path))
        return [text for entry in deck.entries for text in entry.hints or () if text]

    assert (own(PEARLS), own(FENCES)) == (["Begin with the top row."], ["Count round the corner."])
    shutil.rmtree(PEARLS.with_name(".loopdeck-history"))  # then any of them might be
    assert len(own(PEARLS)) == 2 * len(entries(PEARLS))


@pytest.fixture
def drifted(cli, unbuilt):
    """Three puzzles, of which MA06 was hard and is now medium."""
    cli("edit", "drop", PEARLS, "MA01", "MA03", expect=0)


@pytest.mark.slow
def test_a_replacement_is_as_hard_as_the_old_puzzle_and_keeps_its_grade(cli, drifted):
    before = entries(PEARLS)
    cli("replace", PEARLS, "MA06", "--loose", expect=0)
    after = entries(PEARLS)
    assert cli("explain", PEARLS, "--id", "MA06", "--json", expect=0).lines[0]["level"] == "medium"
    assert after["MA06"]["grade"] == before["MA06"]["grade"]
    assert [name for name in before if before[name] != after[name]] == ["MA06"]
    assert json.loads(PEARLS.read_bytes())["grader"] == 3


def test_a_guest_is_graded_on_the_decks_own_scale(cli, drifted):
    Path("guest.txt").write_text("masyu 7x7\n.W..W..\n...W...\n.W...W.\n..BWW..\n....B..\n.W.....\n..B.B..\n")
    today = cli("explain", "guest.txt", "--json", expect=0).lines[0]["score"]
    cli("edit", "add", PEARLS, "guest.txt", expect=0)
    assert [*entries(PEARLS).values()][-1]["grade"]["score"] > today


def test_a_level_is_not_asked_for_until_the_deck_is_regraded(cli, drifted):
    before = PEARLS.read_bytes()
    assert "`edit regrade` first" in cli("replace", PEARLS, "MA05", "--grade", "hard", expect=1).err
    assert "`edit regrade` first" in cli("build", "pair.toml", "--top-up", "--jobs", 1, expect=1).err
    assert PEARLS.read_bytes() == before
