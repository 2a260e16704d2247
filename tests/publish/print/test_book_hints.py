"""A book's hints are light, and spoil as little as they can."""

import re
from itertools import combinations
from pathlib import Path

import pytest
from paper import few, made, small_deck, unwrapped

import loopdeck
from loopdeck.deduce.words.explanation import explanation
from loopdeck.edition.study import full_trace
from loopdeck.publish.argument import Panel, draw_panel
from loopdeck.publish.badges import Badge
from loopdeck.publish.frame import Frame
from loopdeck.publish.print.common.excerpt import Excerpt, Window, window
from support import CHARTS, links, puzzle, read_json

pytestmark = pytest.mark.usefixtures("cli")  # for its empty folder

BOARD = puzzle("round-trip 8x8\nleft: . . 3 . . . . .\nbottom: . . . . . . 2 .")


def strokes(book, title):
    """The lines as thick as a link. A rule across the page, and a line of a grid, are thinner."""
    marks = (mark for n in book.section(title) for mark in book.pages[n].lines + book.pages[n].curves)
    return [mark for mark in marks if mark["stroke"] and mark["linewidth"] > 1.3]


@pytest.mark.slow
@pytest.mark.parametrize("keys", ["", "coordinates = false"])
@pytest.mark.parametrize("genre", ["round-trip", "borderless-walk"])
def test_a_gentle_hint_shows_the_position_and_a_strong_one_says_little(genre, keys):
    deck = small_deck(genre)
    deck["puzzles"] = [entry | {"hints": None} for entry in deck["puzzles"]]
    book = made(deck, keys)
    assert strokes(book, "More help")
    assert not re.search(r"[A-Z]\d+-[A-Z]\d+|\d+ links", book.words("Hints"))
    positions = {
        (entry["width"], entry["height"], frozenset(book.links(*board, entry)))
        for entry in deck["puzzles"]
        for board in book.boards("Hints")
    }
    for entry, board in zip(deck["puzzles"], loopdeck.load("deck.json"), strict=True):
        told = board.explain()
        drawn = unwrapped({link for step in told["steps"][: told["sticking"]] for link in step["on"]})
        if drawn - set(entry["clues"].get("fixed", ())):
            assert (entry["width"], entry["height"], frozenset(drawn)) in positions
    hints = re.split(r"P\d\d Puzzle p\.", book.words("More help"))[1:]
    assert len(hints) == len(deck["puzzles"])
    assert max(len(re.findall(r"\b[A-Z]?[a-z]+", hint)) for hint in hints) <= 70


def test_a_strong_hint_names_its_technique_and_shows_only_its_part_of_the_board():
    deck = few("round-trip", "easy")
    (entry,), text = deck["puzzles"], made(deck, 'hints = "strong"').words("More help")
    board = loopdeck.load("deck.json")._deck.entries[0].puzzle
    solved = explanation(full_trace(board))
    step = solved.steps[solved.hints.sticking]
    assert step.technique.replace("-", " ").capitalize() in text
    columns = set(re.findall(r"\b[A-I]\b(?! [a-z])", text))
    rows = {name[1] for name in re.findall(r"(?<![\w-])[A-I]\d(?![\w-])", text)}
    for cell in "-".join(board.grid.names(sum(board.grid.split(step.facts)))).split("-"):
        assert (cell[0] in columns, cell[1] in rows) == (True, True)
    assert len(columns) * len(rows) < entry["width"] * entry["height"]


@pytest.mark.parametrize(
    ("link", "kind", "named", "columns", "rows"),
    [
        ("D4-E4", "", True, (3, 5), (3, 5)),
        ("D3-E3", "left", True, (0, 5), (2, 4)),
        ("G5-G6", "bottom", True, (6, 8), (4, 8)),
        ("F2-G2", "", False, (5, 8), (0, 3)),
    ],
)
def test_a_window_holds_its_links_and_clues(link, kind, named, columns, rows):
    found = window(BOARD, Panel(0, clues=(*BOARD.of_kind(kind),), found=1 << BOARD.grid.link(link)), named)
    assert (found.columns, found.rows) == (range(*columns), range(*rows))


@pytest.mark.slow
def test_a_page_holds_several_hints():
    deck = read_json(CHARTS)
    deck["puzzles"] = [entry | {"hints": None} for entry in deck["puzzles"][::2]]
    book = made(deck)
    assert 7 * len(book.section("Hints")) <= len(deck["puzzles"]) >= 5 * len(book.section("More help"))


def test_crowded_numbers_never_cover_each_other():
    link = 1 << BOARD.grid.link("A1-B1")
    panel = Panel(0, badges=tuple(Badge(number, link, (0,), False) for number in range(1, 11)))
    svg = draw_panel(BOARD, panel, Frame(BOARD.grid, 14, 7)).svg
    found = re.findall(r'<rect x="(.*?)" y="(.*?)" width="(.*?)" height="(.*?)"', svg)
    tiles = [(x, y, x + wide, y + high) for x, y, wide, high in (map(float, tile) for tile in found)]
    assert len(tiles) == 10
    assert not any(
        a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3] for a, b in combinations(tiles, 2)
    )


def test_an_editors_hint_is_printed_unless_it_is_english_in_a_translation():
    deck = few()
    deck["puzzles"][0]["hints"] = {"gentle": "Achte auf die Ecke.", "strong": "Mind the corner."}
    assert "Mind the corner." in made(deck).words("More help")
    with pytest.warns(loopdeck.LoopdeckWarning) as warned:
        book = made(deck, 'language = "de"')
    assert any("P01's strong hint is in English" in str(each.message) for each in warned)
    assert "Achte auf die Ecke." in book.words("Hints")
    assert "Mind the corner." not in book.words()


def test_a_strong_hint_always_has_its_reason():
    deck = small_deck()
    deck["puzzles"] = [entry | {"hints": None} for entry in deck["puzzles"]]
    hints = re.split(r"P\d\d Puzzle p\.", made(deck, 'hints = "strong"').words("More help"))[1:]
    for hint, board in zip(hints, loopdeck.load("deck.json"), strict=True):
        told = board.explain()
        step = told["steps"][told["sticking"]]
        assert step["text"].split(", so ")[0].splitlines()[0] in hint
        assert all(case["moves"][-1]["text"] in hint for case in step["cases"] if case["moves"])
        assert re.search(r", so (draw|rule out) [A-G]\d", hint)
    assert any("Suppose" in hint for hint in hints)


def test_a_far_line_or_clue_that_only_shows_the_loop_unfinished_is_cropped_away():
    board = puzzle("masyu 8x8\n" + ". . . . . . . .\n" * 7 + ". . . . . . W .")
    near, far, closing = (links(board.grid, names) for names in ("B2-C2 B2-B3 C2-C3", "A7-A8", "B3-C3"))
    panel = Panel(0, near | far, board.clues, found=board.grid.facts(0, closing))
    assert window(board, panel, named=True)[:2] == (range(1, 3), range(1, 3))


def test_no_sliver_of_a_pearl_shows_where_a_picture_is_cut():
    board = puzzle("masyu 4x4\nW . W .\n. . . .\nB . . .\n. . . .")
    canvas = Excerpt(board, Frame(board.grid), Window(range(2), range(2), frozenset()), named=True)
    assert canvas.picture(0).svg.count("<circle") == 1


@pytest.mark.slow
def test_build_names_the_files_for_the_printer(cli):
    Path("r.toml").write_text(
        'genre = "round-trip"\nname = "tiny"\nseed = 1\n[book]\n[book.cover]\n'
        '[[shelf]]\nsize = "4x4"\ngrades = { easy = 1 }\n'
    )
    said = cli("build", "r.toml", "--jobs", 1, expect=0).err
    assert "For the printer: generated/tiny/book.pdf and generated/tiny/cover.pdf." in said


@pytest.mark.slow
def test_tall_gentle_hints_stand_in_two_rows_to_a_page():
    tall = loopdeck.generate("masyu", size="14x20", grade="medium", count=3, pool=1, insights=0, seed=1)
    puzzles = [board.to_dict() for board in tall]
    book = made(small_deck() | {"genre": "masyu", "puzzles": puzzles}, 'hints = "gentle"')
    tops = {}
    for page, box in book.boards("Hints"):
        tops.setdefault(page, set()).add(round(box["top"]))
    middle = [*tops.values()][1:-1]
    assert middle and all(len(rows) >= 2 for rows in middle)


@pytest.mark.parametrize(("kind", "title"), [("gentle", "Hints"), ("strong", "More help")])
def test_the_last_hint_is_not_alone_on_its_page(kind, title):
    deck, words = read_json(CHARTS), "Look again. " * 20
    puzzles = [entry | {"hints": {"gentle": words, "strong": words}} for entry in deck["puzzles"]]

    def hints_on_each_page(count):
        book = made(deck | {"puzzles": puzzles[:count]}, f'hints = "{kind}"')
        return [len(re.findall(r"RT\d\d", book.texts[page])) for page in book.section(title)]

    full, *_ = hints_on_each_page(18)
    assert hints_on_each_page(full + 1)[-1] > 1
