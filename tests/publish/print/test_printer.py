"""The limits of a print-on-demand service."""

import warnings
from pathlib import Path

import pytest
from paper import Printed, exported, few, made, small_deck
from pypdf import PdfReader

import loopdeck
from loopdeck.publish.print.book import binding as printing
from loopdeck.publish.print.common.typeset import pdf
from loopdeck.recipe.book import read_book
from loopdeck.recipe.printer import Trim, read_trim
from support import ROUND_TRIP

pytestmark = pytest.mark.usefixtures("cli")  # for its empty folder


@pytest.mark.parametrize(
    ("trim", "white", "cream"),
    [
        ("6x9in", 828, 776),
        ("a5", 828, 776),
        ("4x6in", 828, 776),
        ("letter", 590, 550),
        ("216x279mm", 590, 550),
        ("8.5x8.5in", 590, 550),
        ("a4", 780, 730),
        ("8.25x6in", 800, 750),
        ("8.25x8.25in", 800, 750),
    ],
)
def test_the_most_pages(trim, white, cream):
    trim = read_trim(trim)
    assert (trim.suits_kdp, trim.most_pages("white"), trim.most_pages("cream")) == (True, white, cream)


@pytest.mark.parametrize("trim", ["a6", "100x200mm", "9x11in", "8x12in"])
def test_another_trim_is_refused_for_kdp_and_otherwise_warned_of(trim):
    deck, keys = few("round-trip", "medium"), f'trim = "{trim}"\nhints = false\n'
    with pytest.raises(loopdeck.InputError, match=f"trim cannot be '{trim}' .* 4 to 8.5 in wide"):
        made(deck, keys + 'printer = "KDP"')
    with pytest.warns(loopdeck.LoopdeckWarning, match=f"trim: {trim} is a size that KDP does not print"):
        assert "Answers" in made(deck, keys).bookmarks


def test_a_thick_book_is_split_for_kdp_and_otherwise_warned_of(monkeypatch):
    monkeypatch.setattr(Trim, "most_pages", lambda _, stock: {"white": 34, "cream": 32}[stock])
    keys, back = "per_page = 1\nhints = false\n", '[[back]]\ntitle = "More"\n' * 21
    with warnings.catch_warnings(action="error", category=loopdeck.LoopdeckWarning):
        assert len(made(small_deck(), keys + back).texts) == 34
        books = [*map(Printed, exported(small_deck(), keys + 'printer = "kdp"\nstock = "cream"\n' + back))]
    assert [len(book.texts) <= 32 for book in books] == [True, True]
    assert sum(book.words().count("Answer p.") for book in books) == 6
    with pytest.warns(loopdeck.LoopdeckWarning, match="has 34 pages, .* binds 32 on cream"):
        made(small_deck(), keys + 'stock = "cream"\n' + back)


@pytest.mark.parametrize(("printer", "pages", "safe"), [("kdp", 24, 18), ("lulu", 32, 36)])
def test_each_printer_gets_its_least_pages_and_margins(printer, pages, safe):
    book = made(few(), f'printer = "{printer}"')
    assert len(book.texts) == pages
    assert safe <= min(min(book.margins(number)) for number in book.texts) < safe + 10


@pytest.mark.parametrize(
    "isbn", ["979-8-1234-5678-1", "978 0 00 000000 2 (paperback)", "0–8044–2957–x", "ISBN-13: 9780306406157"]
)
def test_a_right_isbn_is_taken_however_it_is_typed(isbn):
    assert read_book({"isbn": isbn}, [ROUND_TRIP], Path()).keys.isbn == isbn
    with pytest.raises(loopdeck.InputError, match="check digit"):
        read_book({"isbn": isbn.replace("8", "3", 1)}, [ROUND_TRIP], Path())


@pytest.mark.slow
def test_kdps_files_have_no_bookmarks_metadata_or_faint_grey():
    deck, keys = few("round-trip", "easy", "expert"), 'author = "Ann"\nlessons = true\n'
    files = exported(deck, keys + 'printer = "kdp"', "paperback")
    for file in map(PdfReader, files):
        assert (file.outline, file.metadata, file.xmp_metadata) == ([], None, None)
    book = Printed(files[0])
    assert all(words in book.words() for words in ("Ann", "How to play", "A NEW TECHNIQUE", "Answers"))
    fills = (mark for page in book.pages.values() for mark in page.rects + page.curves if mark["fill"])
    colours = [mark["non_stroking_color"] for mark in fills]
    greys = {min(colour) if isinstance(colour, tuple) else colour for colour in colours} - {0, 1}
    assert 0.85 < max(greys) <= 0.9
    assert Printed(exported(deck, keys + 'printer = "kdp"')[0]).content == book.content


def test_back_matter_that_cannot_fit_is_refused_after_one_typesetting(monkeypatch):
    typeset = []
    monkeypatch.setattr(Trim, "most_pages", lambda *_: 30)
    monkeypatch.setattr(printing, "pdf", lambda *args: typeset.append(args) or pdf(*args))
    with pytest.raises(loopdeck.InputError, match=r"^back: .* KDP binds 30.* repeat 34 .* shorten the text"):
        made(small_deck(), 'printer = "kdp"\nhints = false\n' + '[[back]]\ntitle = "More"\n' * 30)
    assert len(typeset) == 1
