"""The kit and the pictures, read back."""

import json
import re
import struct
from dataclasses import replace
from functools import cache, partial
from itertools import dropwhile
from pathlib import Path
from xml.etree import ElementTree

import pdfplumber
import pytest
from paper import Printed, boards_on, embeds_its_fonts, saved, small_deck, squeezed, unwrapped
from PIL import ImageOps

import loopdeck
from loopdeck.deck import load_deck
from loopdeck.edition.example import example
from loopdeck.edition.study import explanations
from loopdeck.genres import Genre
from loopdeck.genres.genre import Presentation
from loopdeck.publish.print.book.binding import print_book
from loopdeck.publish.print.kit import print_kit
from loopdeck.recipe.book import read_book
from loopdeck.workers.context import Context
from support import AWKWARD_TITLE, CARDS, CHARTS, RT, edit_json, read_json

LAYOUTS = [("a4",), ("letter",), ("a4", "--large-print"), ("letter", "--large-print")]
SHEETS = {"a4": (595, 842), "letter": (612, 792)}
MIXED = {
    "round-trip": [
        "2x2",
        "3x7",
        "4x4",
        "6x5",
        "6x5",
        "6x5",
        "7x7",
        "8x8",
        "9x4",
        "10x10",
        "12x3",
        "12x12",
        "12x12",
    ],
    "borderless-walk": [
        "3x3",
        "4x4",
        "4x4",
        "4x4",
        "5x4",
        "5x5",
        "6x6",
        "7x5",
        "8x8",
        "3x12",
        "12x4",
        "10x10",
        "12x12",
    ],
}


@cache
def mixed_deck(genre):
    puzzles = [
        loopdeck.generate(genre, size=size, count=1, pool=1, seed=number, grade="easy")[0].to_dict()
        | {"id": f"P{number:02}"}
        for number, size in enumerate(MIXED[genre], 1)
    ]
    return {
        "format": "loopdeck/1",
        "genre": genre,
        "title": AWKWARD_TITLE,
        "imprint": "_An_ @imprint",
        "puzzles": puzzles,
    }


def text_of(page):
    return "".join(char["text"] for char in page.chars)


def answer_pages(guide):
    return [*dropwhile(lambda page: not re.search("^Answers|Answer ·", text_of(page)), guide.pages)]


def check_pages(pdf, paper, large):
    for number, page in enumerate(pdf.pages, 1):
        assert (round(page.width), round(page.height)) == SHEETS[paper]
        assert text_of(page).endswith(str(number))
        assert not page.images
        carried_on = re.match(r"\w+, continued", text_of(page))  # its running head is in the margin
        # The ink, and not the shapes: a cropped picture has lines that are never shown.
        left, top, right, bottom = ImageOps.invert(page.to_image(72).original.convert("L")).getbbox()
        assert 45 <= left <= right <= page.width - 45, number
        assert (28 if carried_on else 40) <= top <= bottom <= page.height - 18, number
        for mark in page.chars + page.lines + page.curves + page.rects:
            for colour in (mark.get("stroking_color"), mark.get("non_stroking_color")):
                assert len(set(colour if isinstance(colour, tuple | list) else [colour])) == 1  # a grey
        assert min(char["size"] for char in page.chars) >= (15.95 if large else 5.95)
        assert embeds_its_fonts(page)


def check_kit(cli, path, layout):
    cli("export", path, "--format", "pdf", "-o", "kit", "--paper", *layout, expect=0)
    deck = read_json(path)
    assert all(b"<pdfuaid:part>1<" in file.read_bytes() for file in Path("kit").iterdir())
    with pdfplumber.open("kit/players.pdf") as players, pdfplumber.open("kit/guide.pdf") as guide:
        for pdf in (players, guide):
            check_pages(pdf, layout[0], len(layout) > 1)
            assert all(
                squeezed(deck.get(key, "")) in squeezed(text_of(pdf.pages[0])) for key in ("title", "imprint")
            )
            # Each puzzle has a whole grid of its proportions, on a page with its ID.
            shown = answer_pages(pdf) if pdf is guide else pdf.pages
            grids = [(text_of(page), [r["width"] / r["height"] for r in boards_on(page)]) for page in shown]
            for entry in deck["puzzles"]:
                ratios = next(ratios for text, ratios in grids if entry["id"] in text and ratios)
                assert pytest.approx(entry["width"] / entry["height"], rel=0.01) in ratios
                ratios.remove(min(ratios, key=lambda ratio: abs(ratio - entry["width"] / entry["height"])))
        shown = squeezed("".join(map(text_of, players.pages)))
        pages = [squeezed(text_of(page).rpartition(deck["title"][:9])[0]) for page in guide.pages]

    gentle, strong, answers = (
        next(n for n, text in enumerate(pages) if n and re.search(start, text))
        for start in ("^Gentlehints", "^Stronghints", "^Answers|Answer·")
    )
    assert gentle < strong < answers
    assert not re.search(r"[A-Z]\d+-[A-Z]\d+", "".join(pages[:strong]))
    assert not re.search("easy|medium|expert", shown)
    for entry in deck["puzzles"]:
        for kind, section in (("gentle", pages[gentle:strong]), ("strong", pages[strong:answers])):
            lines = (re.escape(squeezed(line)) for line in entry["hints"][kind].splitlines())
            told = "".join(section).partition(entry["id"])[2]
            assert re.search(".*?".join(lines), told.replace(entry["id"], ""))  # each page repeats the ID
            assert entry["id"] + squeezed(entry["hints"][kind]) not in shown
        assert squeezed(entry["hints"]["gentle"]) not in shown
    return shown, "".join(pages[answers:])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("genre", "layout"), [*zip([*MIXED, *reversed(MIXED)], LAYOUTS, strict=True)], ids="".join
)
def test_thirteen_puzzles_of_mixed_sizes(cli, genre, layout):
    Path("deck.json").write_text(json.dumps(mixed_deck(genre)))
    check_kit(cli, "deck.json", layout)


@pytest.mark.slow
@pytest.mark.parametrize("layout", [LAYOUTS[1], LAYOUTS[2]], ids="".join)
def test_the_standard_cards(cli, layout):
    shown, answers = check_kit(cli, CARDS, layout)
    for words in (
        "BW06,BW10,BW03",
        "BW08,BW12,BW04",
        "hasnotbeenplaytested",
        "H4A4-D4",
        "VDD1-D4",
        "Scoresheet",
    ):
        assert words in shown
    for card, answer in zip(read_json(CARDS)["puzzles"], answers.split("Answer·")[1:], strict=True):
        assert all(link in answer.partition("Whythese")[0] for link in card["solution"])
        assert f"H={card['clues']['h']}" in answer
    cards = shown.split("READALOUD")[1:]
    for card, words in zip(read_json(CARDS)["puzzles"], cards, strict=True):
        assert re.findall(r"[A-D]\d-[A-D]\d", words) == card["clues"]["fixed"]


@pytest.mark.slow
def test_every_fifth_chart_of_the_standard_atlas(cli):
    deck = read_json(CHARTS)
    check_kit(cli, saved(deck | {"puzzles": deck["puzzles"][::5]}), LAYOUTS[1])


@pytest.mark.parametrize("path", [CARDS, CHARTS], ids=["cards", "charts"])
def test_players_pages_do_not_depend_on_answers_hints_or_grades(path):
    deck = replace(load_deck(path), entries=load_deck(path).entries[:3], games=())
    worked = example(deck)
    first, second, third = deck.entries
    swapped = [
        replace(a, solution=b.solution, hints=b.hints, grade=third.grade)
        for a, b in ((first, second), (second, first))
    ]
    decks = (deck, replace(deck, entries=(*swapped, third)), replace(deck, show_grades=True), deck)
    kits = [print_kit(each, worked, partial(explanations, Context()), "a4", False) for each in decks]
    assert kits[0] == kits[3]
    assert kits[0]["players.pdf"] == kits[1]["players.pdf"] != kits[2]["players.pdf"]
    assert kits[0]["guide.pdf"] != kits[1]["guide.pdf"]


@pytest.mark.parametrize("path", [CARDS, CHARTS], ids=["cards", "charts"])
def test_the_worked_example_is_never_in_the_deck(path):
    deck = load_deck(path)
    deck = replace(deck, entries=(*deck.entries, example(deck).entry))
    assert replace(deck, entries=(example(deck).entry,)).shapes()[0] not in deck.shapes()


def test_clues_on_the_last_row_and_column_are_printed(cli):
    chart = loopdeck.generate("round-trip", size="6x5", count=1, clues="all", grade="easy", pool=1, seed=1)
    chart.save("deck.json")
    cli("export", "deck.json", "--format", "pdf", "-o", "kit", expect=0)
    with pdfplumber.open("kit/players.pdf") as pdf:
        page = pdf.pages[-1]
        (box,) = boards_on(page)
        cell, places = box["width"] / 6, {}
        for char in page.chars:
            x, y = (
                ((char["x0"] + char["x1"]) / 2 - box["x0"]) // cell,
                ((char["top"] + char["bottom"]) / 2 - box["top"]) // cell,
            )
            if "Bold" in char["fontname"] and char["size"] > 14:
                places[x, y] = char["text"]
    printed = {
        "top": [places[x, -1] for x in range(6)],
        "bottom": [places[x, 5] for x in range(6)],
        "left": [places[-1, y] for y in range(5)],
        "right": [places[6, y] for y in range(5)],
    }
    assert printed == {side: [*map(str, clues)] for side, clues in chart[0].to_dict()["clues"].items()}


def test_both_stubs_of_the_corner_wraps_are_printed(cli):
    decks = (loopdeck.generate("borderless-walk", count=1, h=3, v=3, pool=1, seed=seed) for seed in range(50))
    next(deck for deck in decks if {"A4-D4", "D1-D4"} <= set(deck[0].to_dict()["solution"])).save("deck.json")
    cli("export", "deck.json", "--format", "pdf", "-o", "kit", expect=0)
    with pdfplumber.open("kit/guide.pdf") as pdf:
        page = answer_pages(pdf)[0]
        box = boards_on(page)[0]
        cell = box["width"] / 4
        tips = {
            (round((x - box["x0"]) / cell, 1), round((y - box["top"]) / cell, 1))
            for line in page.lines + page.curves
            if line["linewidth"] > 2
            for x, y in line["pts"]
        }
        assert text_of(page).count("H4") >= 3
    assert {(-0.3, 3.5), (4.3, 3.5), (3.5, -0.3), (3.5, 4.3)} <= tips


def test_on_a_wide_card_no_wrap_has_the_name_of_a_cell(cli):
    deck = small_deck("borderless-walk")
    deck["puzzles"] = [puzzle for puzzle in deck["puzzles"] if puzzle["width"] == 8]
    cli("export", saved(deck), "--format", "pdf", "-o", ".", expect=0)
    players = Printed("players.pdf")
    ((number, box),) = players.boards("P02")
    beside = [
        word["text"]
        for word in players.pages[number].extract_words()
        if box["top"] < word["top"] < box["bottom"] and not box["x0"] < word["x0"] < box["x1"]
    ]
    assert sorted(beside) == sorted(f"HR{row}" for row in [*range(1, 9)] * 2)


@pytest.mark.parametrize("paper", SHEETS)
def test_a_card_has_one_page_and_a_long_answer_says_whose_it_is(cli, paper):
    deck = small_deck("borderless-walk")
    (large,) = loopdeck.generate("borderless-walk", size="9x8", grade="easy", count=1, pool=1, seed=1)
    deck["puzzles"][1] = large.to_dict() | {"id": "P02", "title": "Nine by Eight", "author": "Ann"}
    cli("export", saved(deck), "--format", "pdf", "--paper", paper, "-o", ".", expect=0)
    players, guide = Printed("players.pdf"), Printed("guide.pdf")
    for name in (puzzle["id"] for puzzle in deck["puzzles"]):
        assert len(players.section(name)) == 1
        assert "Hints used" in players.words(name)
        assert all(name in guide.texts[number] for number in guide.section(name))
    assert len(guide.section("P02")) > 1
    assert "reveal the answer" in players.words("Loops")
    assert "counts as a completion, whatever it scored" in players.words("Loops")
    for file in (players, guide):
        assert len(file.texts[1].split()) > 150
    rows = re.findall(r"(P\d\d) (\d+) (\d+) (\d+)", guide.texts[1])
    assert len(rows) == len(deck["puzzles"])
    for name, *pages in rows:
        for page, title in zip(map(int, pages), ("Gentle hints", "Strong hints", name), strict=True):
            assert page in guide.section(title)
            assert name in guide.texts[page]


def test_charts_keep_their_order_and_given_links_and_only_clues_are_bare_numbers(cli):
    deck = small_deck()
    cli("export", saved(deck), "--format", "pdf", "-o", ".", expect=0)
    players = Printed("players.pdf")
    assert re.findall(r"P\d\d", players.words()) == [puzzle["id"] for puzzle in deck["puzzles"]]
    for puzzle, (number, box) in zip(deck["puzzles"], players.boards("The charts"), strict=True):
        assert players.links(number, box, puzzle) == unwrapped(puzzle["clues"].get("fixed", []))
        left = players.pages[number].within_bbox((box["x0"] - 25, box["top"], box["x0"], box["bottom"]))
        assert [int(char["text"]) for char in left.chars] == [
            n for n in puzzle["clues"]["left"] if n is not None
        ]


@pytest.mark.parametrize("aloud", [False, True])
@pytest.mark.parametrize("path", [CARDS, CHARTS], ids=["torus", "flat"])
def test_a_genre_with_no_pages_of_its_own_prints(tmp_path, path, aloud):
    deck, presentation = load_deck(path), Presentation()

    class Third(Genre):
        folder, techniques, sampler = tmp_path, deck.genre.techniques, deck.genre.sampler

    (tmp_path / "players.html").write_text("<details><ol><li>Walk <b>round</b>.</li></ol></details>")
    presentation.played_aloud = aloud
    genre = Third(deck.genre.prefix, deck.genre.noun, deck.genre.rules, presentation)
    third, worked = replace(deck, genre=genre, entries=deck.entries[:2], games=()), example(deck)
    files = print_kit(third, worked, partial(explanations, Context()), "a4", False)
    book = read_book({}, [genre], tmp_path)
    (volume,) = print_book([third], book, {genre.name: worked}, partial(explanations, Context()))
    files["book.pdf"] = volume.content
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
        words = Printed(tmp_path / name).words()
        assert all(entry.id in words for entry in third.entries)
        assert ("Walk round." in words) == (name != "guide.pdf")
        assert "Score sheet" not in words


def test_pictures_are_one_file_each_and_stay_in_their_folder(cli):
    cli("import", RT + "3/2/0k2i", RT + "17/2/zt-11i", "-o", "deck.json", expect=0)
    edit_json("deck.json", lambda deck: deck["puzzles"][1].update(id="../x"))
    for form in ("svg", "png"):
        cli("export", "deck.json", "--format", form, "-o", form, expect=0)
        stems = {"RT01", "RT01-answer", "%2E%2E%2Fx", "%2E%2E%2Fx-answer"}
        assert {path.name for path in Path(form).iterdir()} == {f"{stem}.{form}" for stem in stems}
        assert Path(form, f"RT01.{form}").read_bytes() != Path(form, f"RT01-answer.{form}").read_bytes()
    bold = [node.text for node in ElementTree.parse("svg/RT01.svg").iter() if node.get("font-weight")]
    assert bold == ["0", "2"]
    assert min(struct.unpack(">II", Path("png/RT01.png").read_bytes()[16:24])) > 500
