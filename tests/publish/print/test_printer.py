"""The limits of a print-on-demand service."""

import warnings

import pytest
from paper import Printed, exported, few, made, small_deck
from pypdf import PdfReader

import loopdeck
from loopdeck.publish.print.book import binding as printing
from loopdeck.recipe.printer import Trim, read_trim
from support import CHARTS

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
    monkeypatch.setattr(Trim, "most_pages", lambda _, stock: {"white": 26, "cream": 24}[stock])
    keys, back = "per_page = 1\nhints = false\n", '[[back]]\ntitle = "More"\n' * 14
    with warnings.catch_warnings(action="error", category=loopdeck.LoopdeckWarning):
        assert len(made(small_deck(), keys + back).texts) == 26
        books = [*map(Printed, exported(small_deck(), keys + 'printer = "kdp"\nstock = "cream"\n' + back))]
    assert [len(book.texts) for book in books] == [24, 24]
    assert sum(book.words().count("Answer p.") for book in books) == 6
    with pytest.warns(loopdeck.LoopdeckWarning, match="has 26 pages, .* binds 24 on cream"):
        made(small_deck(), keys + 'stock = "cream"\n' + back)
    with pytest.raises(loopdeck.InputError, match="more volumes do not help"):
        made(few(), 'printer = "kdp"\n' + back * 2)


def test_kdps_files_have_no_bookmarks_metadata_or_faint_grey():
    deck, keys = few("round-trip", "easy", "expert"), 'author = "Ann"\nlessons = true\n'
    files = exported(deck, keys + 'printer = "kdp"', "paperback")
    for file in map(PdfReader, files):
        assert (file.outline, file.metadata, file.xmp_metadata) == ([], None, None)
    book = Printed(files[0])
    assert book.texts == made(deck, keys).texts
    fills = (mark for page in book.pages.values() for mark in page.rects + page.curves if mark["fill"])
    colours = [mark["non_stroking_color"] for mark in fills]
    greys = {min(colour) if isinstance(colour, tuple) else colour for colour in colours} - {0, 1}
    assert 0.85 < max(greys) <= 0.9
    assert Printed(exported(deck, keys + 'printer = "kdp"')[0]).content == book.content


def test_splitting_stops_where_the_text_alone_fills_a_volume(monkeypatch, tmp_path):
    typeset = []

    def bound(volume, interior, most):
        typeset.append(volume)
        return printing.Bound(volume, b"", most + 2)

    monkeypatch.setattr(printing, "_bound", bound)
    (tmp_path / "book.toml").write_text('printer = "kdp"\n')
    with pytest.raises(loopdeck.InputError, match="shorten the text"):
        loopdeck.export(CHARTS, "book", "book.pdf", book="book.toml")
    assert len(typeset) < 20
