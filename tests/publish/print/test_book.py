"""The book, measured as a printer would and followed as a reader would."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from paper import MM, Printed, boards_on, embeds_its_fonts, made, saved, small_deck, squeezed, unwrapped

import loopdeck
from loopdeck.publish.print.common import volumes
from loopdeck.publish.print.common.typeface import font_folders
from loopdeck.recipe.printer import Trim
from support import CHARTS, quick_and_slow, read_json

pytestmark = pytest.mark.usefixtures("cli")  # for its empty folder

TRIMS = {
    "charts-6x9": ("round-trip", "", (432, 648), 7),
    "charts-5x8": ("round-trip", 'trim = "127 x 203.2 mm"', (360, 576), 7),
    "charts-large": ("round-trip", 'trim = "8.5x11in"\nlarge_print = true', (612, 792), 16),
    "cards-a5": ("borderless-walk", 'trim = "a5"', (148 * MM, 210 * MM), 7),
}
FOOT = r"Hint p\. (\d+)\s*·\s*More p\. (\d+)\s*·\s*Answer p\. (\d+)"
MARKUP = '#panic("x") *a* _b_ $c$ <d> @e \\ // "f" -- {page} ]'


@pytest.fixture(
    scope="module", params=quick_and_slow(["charts-6x9", "cards-a5"], ["charts-5x8", "charts-large"])
)
def edition(request, tmp_path_factory):
    genre, keys, trim, least_type = TRIMS[request.param]
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("book"))
        deck = small_deck(genre)
        return made(deck, f'foreword = "Welcome."\n{keys}'), deck["puzzles"], trim, least_type


def check_margins(book, gutter):
    for number in book.texts:
        if margins := book.margins(number):
            left, top, right, bottom = margins
            inside, outside = (left, right) if number % 2 else (right, left)
            assert inside >= 72 * gutter, number
            assert min(top, outside, bottom) >= 36, number


def labels(book, title):
    return re.findall(r"P\d\d", book.words(title))


def test_a_printer_takes_it_as_it_is(edition):
    book, _, trim, least_type = edition
    assert len(book.pages) >= 32
    assert len(book.pages) % 2 == 0
    check_margins(book, 0.5)
    for page in book.pages.values():
        assert (page.width, page.height) == pytest.approx(trim, abs=0.02)
        assert embeds_its_fonts(page)
        assert not page.images
        assert all(char["size"] >= least_type - 0.01 for char in page.chars)
        assert all(m["linewidth"] >= 0.75 for m in page.lines + page.curves + page.rects if m["stroke"])
    assert b"<pdfuaid:part>1<" in book.content


def test_page_numbers_and_running_heads_are_on_the_outer_edge(edition):
    book, *_ = edition
    for number in range(book.bookmarks["How to play"], len(book.pages) + 1):
        page = book.pages[number]
        words = page.extract_words()
        assert words[-1]["text"] == str(number)
        assert (words[-1]["x0"] > page.width / 2) == (number % 2 == 1)
        if number not in book.bookmarks.values():
            section = [title for title, first in book.bookmarks.items() if first < number][-1]
            head = "".join(char["text"] for char in page.chars if char["top"] < 42)
            assert head == (section if number % 2 else "Loops").upper()


def test_every_page_reference_leads_there_and_back(edition):
    book, puzzles, *_ = edition
    found = []
    for number in book.section("The puzzles"):
        for name, *pages in re.findall(rf"(P\d\d).*?{FOOT}", book.texts[number], re.S):
            found.append(name)
            for page, title in zip(map(int, pages), ("Hints", "More help", "Answers"), strict=True):
                assert page in book.section(title)
                assert re.search(rf"{name}\s+Puzzle p\. {number}\b", book.texts[page])
    assert found == [puzzle["id"] for puzzle in puzzles]
    contents = re.findall(r"([A-Z][a-z ]+?)[ .]{4,}(\d+)", book.words("Contents").removeprefix("Contents"))
    listed = {title: page for title, page in book.bookmarks.items() if title not in ("Contents", "Notes")}
    assert {title: int(page) for title, page in contents} == listed


def test_puzzles_show_their_given_links_and_answers_their_loops(edition):
    book, puzzles, *_ = edition
    assert any(puzzle["clues"].get("fixed") for puzzle in puzzles)
    for puzzle, blank, solved in zip(
        puzzles, book.boards("The puzzles"), book.boards("Answers"), strict=True
    ):
        assert blank[1]["width"] / puzzle["width"] >= 7 * MM
        assert book.links(*blank, puzzle) == unwrapped(puzzle["clues"].get("fixed", []))
        assert book.links(*solved, puzzle) == unwrapped(puzzle["solution"])


@pytest.mark.slow
def test_a_thick_book_has_a_wider_gutter():
    deck = small_deck()
    book = made(deck, 'per_page = 1\ntrim = "5x8in"\n' + '[[back]]\ntitle = "More"\n' * 515)
    assert 515 < len(book.texts) < 600
    check_margins(book, 0.875)
    counts = [len(re.findall(FOOT, text)) for text in book.texts.values()]
    assert (sum(counts), max(counts)) == (len(deck["puzzles"]), 1)


@pytest.mark.slow
def test_pages_are_full_and_the_bytes_are_the_same_each_time(cli):
    deck = read_json(CHARTS)
    deck["puzzles"] = deck["puzzles"][4:40]
    book = made(deck, "hints = false")
    assert [*book.bookmarks][2:-1] == ["4 × 4", "5 × 4", "5 × 5", "Answers"]
    assert [*book.section("How to play")] == [4, 5]
    for title in ("5 × 4", "5 × 5"):
        for number in book.section(title)[:-1]:
            assert max(box["bottom"] for box in boards_on(book.pages[number])) > 0.7 * 648
    cli("export", "deck.json", "--format", "book", "--book", "book.toml", "-o", "again.pdf", expect=0)
    assert Path("again.pdf").read_bytes() == book.content


def test_chapters_by_level_and_a_rising_order():
    deck = small_deck()
    book = made(deck, 'chapters = "level"\nhints = false')
    for level in ("easy", "medium", "hard", "expert"):
        assert labels(book, level.title()) == [
            p["id"] for p in deck["puzzles"] if p["grade"]["level"] == level
        ]
    book = made(deck, 'order = "rising"\nhints = false')
    efforts = {board.id: board.explain()["effort"] for board in loopdeck.load(saved(deck, "d.json"))}
    rising = sorted(deck["puzzles"], key=lambda p: efforts[p["id"]])
    assert rising != sorted(deck["puzzles"], key=lambda p: p["grade"]["score"])
    assert labels(book, "The puzzles") == labels(book, "Answers") == [puzzle["id"] for puzzle in rising]


@pytest.mark.parametrize(
    ("keys", "spans"),
    [("", ["P05 to P06"]), ('labels = "numbers"', ["1 to 2", "3 to 4", "5 to 6"])],
)
def test_the_contents_give_a_run_only_where_a_chapter_is_one(keys, spans):
    lists = ('["P01", "P03"]', '["P04", "P02"]', '["P05", "P06"]')
    book = made(
        small_deck(), f"hints = false\n{keys}" + "".join(f"\n[[chapter]]\npuzzles = {n}" for n in lists)
    )
    assert re.findall(r"Puzzles (\w+ to \w+)", book.words("Contents")) == spans


def test_the_editors_chapters_lose_no_puzzle():
    keys = 'hints = false\n[[chapter]]\ntitle = "First"\nintroduction = "Go."\npuzzles = ["p05", "P01..P03"]'
    with pytest.warns(loopdeck.LoopdeckWarning, match="no chapter takes 2 charts"):
        book = made(small_deck(), keys)
    assert "First Go." in book.words("First")
    assert labels(book, "First") == ["P05", "P01", "P02", "P03"]
    assert labels(book, "More puzzles") == ["P04", "P06"]


@pytest.mark.parametrize(
    ("run", "gone", "kept"),
    [
        ("P01..P04", {"P04"}, ["P01", "P02", "P03"]),
        ("P01..P04", {"P01", "P04"}, ["P02", "P03"]),
        ("P05..P02", {"P05"}, ["P04", "P03", "P02"]),
    ],
)
def test_a_run_outlasts_its_ends(run, gone, kept):
    deck = small_deck()
    deck["puzzles"] = [entry for entry in deck["puzzles"] if entry["id"] not in gone]
    keys = f'hints = false\n[[chapter]]\ntitle = "First"\npuzzles = ["{run}"]\n[[chapter]]\ntitle = "Rest"'
    assert labels(made(deck, keys), "First") == kept


@pytest.mark.parametrize("genre", ["round-trip", "borderless-walk"])
def test_without_coordinates_no_hint_names_a_cell(genre):
    deck = small_deck(genre)
    deck["puzzles"][0]["hints"] = {"gentle": "Mind the corner.", "strong": "Draw A1-B1."}
    with pytest.warns(loopdeck.LoopdeckWarning, match="P01's strong hint names a place"):
        book = made(deck, "coordinates = false")
    assert "Mind the corner." in book.words("Hints")
    words = re.sub(r"P\d\d|\bHR?\d+", "", book.words())  # IDs, and the labels of wraps
    assert not re.search(r"\b[A-Z]\d+\b|[Rr]ow \d|[Cc]olumn [A-Z]\b", words)


def test_house_style(tmp_path):
    with TTFont(next(font_folders()[0].glob("*Regular*"))) as font:
        for record in font["name"].names:
            record.string = str(record).replace("Inter", "House")
        if "CFF " in font:
            font["CFF "].cff.fontNames = ["House-Regular"]
        font.save(tmp_path / "house.otf")
    deck = small_deck()
    deck["puzzles"] = [deck["puzzles"][0] | {"author": "Ann"}]
    plain = made(deck)
    keys = 'font = "house.otf"\nlevels = true\nbylines = false\n[words]\nto_answer = "Solution, {page}"'
    styled = made(deck, keys)
    assert re.search("by Ann.*Answer p", plain.words("The puzzles"))
    assert re.search("Medium.*Solution, \\d", styled.words("The puzzles"))
    assert "Medium" not in plain.words()
    assert "by Ann" not in styled.words()
    page = styled.pages[styled.bookmarks["The puzzles"]]
    assert {"House" in char["fontname"] for char in page.chars} == {True}
    assert made(deck, 'crossings = "plain"').content != plain.content


@pytest.mark.parametrize("variable", [False, True])
def test_a_variable_font_gets_a_warning(cli, variable):
    font = FontBuilder(1000)
    font.setupGlyphOrder(glyphs := [".notdef", "snowman"])
    font.setupCharacterMap({0x2603: "snowman"})
    font.setupGlyf(dict.fromkeys(glyphs, TTGlyphPen(None).glyph()))
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (500, 0)))
    font.setupHorizontalHeader()
    font.setupNameTable({"familyName": "House", "styleName": "Regular", "psName": "House"})
    if variable:
        font.setupFvar([("wght", 100, 400, 900, "Weight")], [])
    font.save("house.ttf")
    Path("book.toml").write_text('font = "house.ttf"\nhints = false')
    result = cli(
        "export", saved(small_deck()), "--format", "book", "--book", "book.toml", "-o", "b.pdf", expect=0
    )
    assert result.err.count("house.ttf is a variable font") == variable


def test_boards_side_by_side_stay_level_under_a_title():
    loopdeck.generate("round-trip", size="4x4", count=4, seed=1).save("deck.json")
    deck = read_json("deck.json")
    deck["puzzles"][1] |= {"title": "The long way round, and then some more words", "author": "Ann"}
    book = made(deck, "hints = false")
    loopdeck.export("deck.json", "pdf", ".")
    for boards in (book.boards("The puzzles"), Printed("players.pdf").boards("4 × 4 charts")):
        (_, left), (_, right), *_ = boards
        assert left["x1"] < right["x0"]
        assert left["top"] == pytest.approx(right["top"], abs=0.01)


def test_wrap_labels_stand_apart_in_large_print_hints():
    deck = small_deck("borderless-walk")
    deck["puzzles"] = deck["puzzles"][:1]
    book = made(deck, 'trim = "letter"\nlarge_print = true\nhints = "strong"\ncoordinates = false')
    words = book.pages[book.bookmarks["More help"]].extract_words(x_tolerance=4)
    assert [word["text"] for word in words if word["text"][0] == "V"][:2] in (
        ["VA", "VB"],
        ["VB", "VC"],
        ["VC", "VD"],
    )


def test_users_text_stays_text():
    deck = small_deck(imprint=f"imprint {MARKUP}")
    texts = {key: f"{key} {MARKUP}" for key in ("title", "author", "note", "gentle", "strong")}
    hints = {kind: texts.pop(kind) for kind in ("gentle", "strong")}
    deck["puzzles"] = [deck["puzzles"][0] | texts | {"id": "#a*b*", "hints": hints}]
    tables = {
        "": ("title", "subtitle", "author", "copyright", "isbn", "foreword"),
        "[[chapter]]": ("title", "introduction"),
    }
    keys = [
        f"{head}\n" + "".join(f"{k} = '{k}{len(head)} {MARKUP}'\n" for k in tables[head]) for head in tables
    ]
    book = squeezed(made(deck, "".join(keys)).words())
    for name in (f"{key}{len(head)}" for head in tables for key in tables[head]):
        assert squeezed(name + MARKUP) in book
    loopdeck.export("deck.json", "pdf", ".")
    kit = squeezed(Printed("players.pdf").words() + Printed("guide.pdf").words())
    for words in (book, kit):
        for text in (deck["imprint"], texts["title"], texts["author"], *hints.values(), "#a*b*"):
            assert squeezed(text) in words
        assert squeezed(texts["note"]) not in words


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('subtitel = "x"', "'subtitel'.*did you mean 'subtitle'"),
        ("title = 3", "title"),
        ("isbn = 9780000000002", "isbn must be .*; put it in quotes"),
        ("[[chapter]]\npuzzles = 3", "puzzles must be a list .*, not 3$"),
        ("trim = 'a5'\nsubtitle = “Curly”", "line 2.*subtitle = “Curly”"),
        ('author = "環"', r"author: .*U\+74B0"),
        ('trim = "6x9"', "trim cannot be '6x9'"),
        ('trim = "60x90in"', "trim cannot be"),
        ('isbn = "979-8-1234-5678-9"', "isbn cannot be .* check digit is 9, but the others give 1"),
        ('isbn = "978 0 00 00000 2"', "isbn cannot be .* 12 digits"),
        ('spine = "0.4"', "spine cannot be '0.4'"),
        ('spine = "12in"', "spine cannot be '12in'"),
        ("[[chapter]]\nper_page = 0", "chapter 1: per_page"),
        ("per_page = 0", "per_page"),
        ("per_page = 24", "per_page: 24 boards"),
        ('coordinates = "no"', "coordinates"),
        ('hints = "some"', "hints"),
        ('font = "missing.ttf"', "font: .*missing.ttf"),
        ('font = "book.toml"', "font: .*not a font"),
        ('[chapter]\ntitle = "x"', r"\[\[chapter\]\]"),
        ('[[chapter]]\nlevel = "eazy"', "chapter 1: level .*'easy'"),
        ('[[chapter]]\npuzzles = ["P99"]', "chapter 1: puzzles: .*P99"),
        ('[[chapter]]\npuzzles = ["P01-P04"]', r'runs such as "P01\.\.P03"'),
        ('[[chapter]]\npuzzles = ["P07..P09"]', "chapter 1: puzzles: .*P07"),
        ('[[chapter]]\npuzzles = ["P01..P03", "P02"]', "P02 is listed twice"),
        ('[words]\nanswer = "x"', "words: .*'answers'"),
        ('[words]\ntrim = "a5"', "words: trim belongs to the whole book"),
        ("[[chapter]]\nhints = false", "chapter 1: hints belongs to the whole book"),
        ('[words]\ntips = " "', "words: tips is a heading"),
        ('[words]\nto_answer = "{pgae}"', "words: to_answer cannot use {pgae}"),
    ],
)
def test_a_mistake_in_a_book_file_names_its_key(cli, keys, message):
    Path("book.toml").write_text(keys, "utf-8")
    result = cli(
        "export", saved(small_deck()), "--format", "book", "--book", "book.toml", "-o", "b.pdf", expect=2
    )
    assert re.search(f"book.toml: .*{message}", result.err)
    assert not Path("b.pdf").exists()


@pytest.mark.parametrize("form", ["book", "pdf"])
def test_text_that_cannot_be_printed_is_refused_before_the_proofs(cli, form):
    deck = small_deck()
    deck["puzzles"][0] |= {"clues": {}, "author": "環"}
    assert "U+74B0" in cli("export", saved(deck), "--format", form, "-o", "out", expect=2).err


@pytest.mark.slow
def test_a_recipes_book_is_built_and_follows_edits(cli, no_report):
    recipe = 'genre = "round-trip"\nname = "b"\n[[shelf]]\nsize = "4x4"\ncount = 3\n[book]\n'
    Path("r.toml").write_text(recipe + 'trim = "a9"')
    assert "book: trim" in cli("build", "r.toml", expect=2).err
    assert not Path("generated").exists()
    Path("r.toml").write_text(recipe + 'trim = "a5"\nsubtitle = "Three"')
    cli("build", "r.toml", expect=0)
    cli("edit", "move", "generated/b/deck.json", "RT03", "--before", "RT01", expect=0)
    book = Printed("generated/b/book.pdf")
    assert "Three" in book.texts[1]
    assert re.findall(r"RT\d\d", book.words("The puzzles")) == ["RT03", "RT01", "RT02"]
    cli("export", "generated/b/deck.json", "--format", "book", "-o", "again.pdf", expect=0)
    assert Path("again.pdf").read_bytes() == book.content


@pytest.mark.parametrize(("form", "stem"), [("book", "book"), ("pdf", "players")])
def test_a_long_deck_is_split_into_volumes(monkeypatch, form, stem):
    monkeypatch.setattr(volumes, "WHOLE", 8)
    monkeypatch.setattr(volumes, "VOLUME", 8)
    files = [f"out/{stem}.pdf", f"out/{stem}-2.pdf"]
    deck = small_deck()
    written = loopdeck.export(saved(deck), form, files[0] if form == "book" else "out")
    assert len(written) == (2 if form == "book" else 4)
    names = []
    for number, book in enumerate(map(Printed, files), 1):
        assert f"VOLUME{number}" in squeezed(book.texts[1])
        assert "nearest horizontal section" in book.words()
        names += dict.fromkeys(labels(book, "The puzzles" if form == "book" else None))
    assert names == [puzzle["id"] for puzzle in deck["puzzles"]]


@pytest.mark.slow
def test_a_long_document_is_set_apart_without_running_the_callers_script_again():
    here = made(small_deck()).content
    Path("script.py").write_text(
        "import loopdeck\nfrom loopdeck.publish.print.common import typeset\nprint('ran')\n"
        "typeset.LONG = 0\nloopdeck.export('deck.json', 'book', 'apart.pdf')"
    )
    assert subprocess.check_output([sys.executable, "script.py"], text=True) == "ran\n"
    assert Path("apart.pdf").read_bytes() == here


def test_a_book_with_too_many_pages_is_split(monkeypatch):
    monkeypatch.setattr(Trim, "most_pages", lambda *_: 24)
    deck = read_json(CHARTS)
    deck["puzzles"] = deck["puzzles"][:20]
    Path("book.toml").write_text('per_page = 1\nhints = false\nprinter = "kdp"')
    books = [*map(Printed, loopdeck.export(saved(deck), "book", "book.pdf", book="book.toml"))]
    assert [len(book.texts) for book in books] == [24, 24]
    assert sum(book.words().count("Answer p.") for book in books) == 20
