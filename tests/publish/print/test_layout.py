"""How boards fill a book's pages."""

import re
import warnings
from collections import defaultdict
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import pytest
from paper import MM, Printed, few, made, small_deck

import loopdeck
from loopdeck.deck import load_deck
from loopdeck.edition.book import render_book
from loopdeck.model import Grid
from loopdeck.publish.frame import Style
from loopdeck.publish.print.common.packing import Board, Room, Run, Strip, paginate, spaces
from loopdeck.workers.context import Context
from support import CHARTS, read_json

pytestmark = pytest.mark.usefixtures("cli")  # for its empty folder

ROOM = Room(343, 541, (7 * MM, 16 * MM), 7, 2, 14, Style(), least_side=42 * MM)


@cache
def board(width, height):
    return Board(
        Grid(width, height, wrap=False, on_dots=False, has_margin=False), False, ((60, 13), (140, 9.5))
    )


def copies(genre, size, count):
    """Boards need not differ to take room, though the verifier would refuse them."""
    deck = loopdeck.generate(genre, size=size, count=1, grade="easy", seed=1, insights=0, pool=1)
    deck.save("one.json")
    deck = load_deck(Path("one.json"))
    return replace(deck, entries=tuple(replace(deck.entries[0], id=f"P{n}") for n in range(count)))


def counts(book, title):
    return [book.texts[number].count("Answer p.") for number in book.section(title)]


@pytest.mark.parametrize("seed", range(12))
def test_each_size_has_one_cell_and_nothing_is_lost_or_overflows(seed):
    random = Random(seed)
    items = [board(*size) for size in ((5, 5), (7, 7), (10, 10), (10, 14), (14, 20))] + [Strip(110)]
    runs = [Run([Strip(60), *random.choices(items, k=random.randint(1, 25))]) for _ in range(3)]
    cells = defaultdict(set)
    for run, pages in zip(runs, paginate(runs, ROOM), strict=True):
        laid = [each for page in pages for row in page for each in [f.grid for f in row.frames] or [None]]
        assert laid == [getattr(item, "grid", None) for item in run.items]
        for page in pages:
            assert sum(row.height + 14 for row in page) - 14 + sum(spaces(page, ROOM)) <= ROOM.height
            for row in page:
                assert len(row.frames) <= row.columns
                for frame in row.frames:
                    assert frame.width <= ROOM.column(row.columns)
                    cells[frame.grid].add(frame.cell)
    assert {len(sizes) for sizes in cells.values()} == {1}
    assert min(map(min, cells.values())) >= 7 * MM


@pytest.mark.parametrize("count", range(5, 40, 3))
def test_a_last_small_board_does_not_get_a_page_to_itself(count):
    ((*_, last),) = paginate([Run([Strip(60), *[board(4, 4)] * count])], ROOM._replace(cells=(12, 18)))
    assert len(last) > 1


def test_page_breaks_are_chosen_for_the_whole_chapter():
    """If the first page took all that fits, the last would be nearly blank."""
    (pages,) = paginate([Run([*map(Strip, (60, 240, 180, 120, 300, 120))])], ROOM)
    assert [[row.height for row in page] for page in pages] == [[60, 240], [180, 120], [300, 120]]


def test_a_board_alone_under_a_heading_stands_in_the_middle_of_what_is_left():
    ((page,),) = paginate([Run([Strip(60), board(10, 10)])], ROOM._replace(cells=(20, 20)))
    top, above = spaces(page, ROOM)
    below = ROOM.height - sum(row.height for row in page) - ROOM.gap - above
    assert top == 0 and above == pytest.approx(below, rel=0.25)


@pytest.mark.slow
def test_a_worked_example_keeps_to_one_page():
    (content,) = render_book([copies("yajilin", "5x5", 1)], "book", {"hints": False}, Path(), Context())
    Path("b.pdf").write_bytes(content)
    assert len(Printed("b.pdf").section("How to play")) == 2


@pytest.mark.slow
def test_two_slitherlinks_share_a_page_as_two_masyu_do():
    pages = {}
    for genre in ("slitherlink", "masyu"):
        (content,) = render_book([copies(genre, "10x10", 41)], "book", {"hints": False}, Path(), Context())
        Path("b.pdf").write_bytes(content)
        book = Printed("b.pdf")
        assert counts(book, "The puzzles") == [1] + [2] * 20
        pages[genre] = len(book.texts)
    assert pages["slitherlink"] <= pages["masyu"] + 4


@pytest.mark.slow
def test_cells_keep_their_size_from_chapter_to_chapter():
    deck = read_json(CHARTS)
    deck["puzzles"] = [each for each in deck["puzzles"] if each["width"] == 6][:11]
    first = deck["puzzles"][0]["id"]
    keys = f'hints = false\n[[chapter]]\ntitle = "A"\npuzzles = ["{first}"]\n[[chapter]]\ntitle = "B"'
    book = made(deck, keys)
    for titles in (("A", "B"), ("Answers",)):
        widths = [round(box["width"], 1) for title in titles for _, box in book.boards(title)]
        assert widths == widths[:1] * 11


def test_a_chapter_has_its_own_per_page():
    deck = read_json(CHARTS)
    deck["puzzles"] = deck["puzzles"][:18]
    keys = 'hints = false\nper_page = 4\n[[chapter]]\ntitle = "A"\nper_page = 1\npuzzles = ["RT01..RT03"]\n'
    keys += '[[chapter]]\ntitle = "B"\nper_page = 3\npuzzles = ["RT04..RT08"]\n[[chapter]]\ntitle = "C"'
    book = made(deck, keys)
    assert [counts(book, title) for title in "ABC"] == [[1, 1, 1], [3, 2], [4, 4, 2]]


@pytest.mark.parametrize(
    ("keys", "key"),
    [("per_page = 4", "per_page"), ("[[chapter]]\nper_page = 4", "chapter 1: per_page"), ("", None)],
)
def test_cells_under_6_mm_are_never_printed_silently(keys, key):
    deck = small_deck()
    deck["puzzles"] = [each for each in deck["puzzles"] if each["width"] == 9]
    with warnings.catch_warnings(record=True, action="always") as caught:
        book = made(deck, f"hints = false\n{keys}")
    ((_, box),) = book.boards("The puzzles")
    assert (box["width"] / 9 < 6 * MM) == bool(key)
    said = [re.match(r"(.*): the cells of a 9x9 board are only [45]\.\d mm", str(w.message)) for w in caught]
    assert [each[1] for each in said if each] == [key] * bool(key)


def test_a_chapter_of_boards_too_small_to_read_is_refused():
    with pytest.raises(loopdeck.InputError, match="chapter 1: per_page: 24 boards of 6x6 cannot be read"):
        made(few(), "[[chapter]]\nper_page = 24")


def test_two_games_share_one_credit():
    decks = [copies(genre, "5x5", 1) for genre in ("slitherlink", "masyu")]
    Path("b.pdf").write_bytes(render_book(decks, "book", {"hints": False}, Path(), Context())[0])
    words = Printed("b.pdf").words()
    assert words.count("Nikoli") == 1
    assert "Slitherlink and Masyu were made popular by the publisher Nikoli." in words


@pytest.mark.slow
def test_hints_of_wide_and_narrow_boards_share_rows_and_stay_above_the_page_number():
    small, large = copies("masyu", "6x6", 7), copies("masyu", "14x14", 1)
    entries = [replace(each, id=f"P{n}") for n, each in enumerate((*small.entries, *large.entries) * 3)]
    table = {"hints": "gentle", "chapters": "none"}
    (content,) = render_book([replace(small, entries=tuple(entries))], "book", table, Path(), Context())
    Path("b.pdf").write_bytes(content)
    book = Printed("b.pdf")
    assert [*dict.fromkeys(re.findall(r"P\d+", book.words("Hints")))] == [each.id for each in entries]
    assert len(book.section("Hints")) <= 6
    for number in book.section("Hints"):
        foot = [char["text"] for char in book.pages[number].chars if char["top"] > 648 - 52]
        assert "".join(foot) == str(number)
