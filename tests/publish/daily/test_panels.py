"""A day as a newspaper's panel: its three files, its words and its width."""

import re
import subprocess
from dataclasses import replace
from io import BytesIO
from itertools import groupby
from pathlib import Path
from xml.etree import ElementTree

import pytest
from daily_folder import MONDAY, files
from PIL import Image, ImageChops, ImageFilter
from pypdf import PdfReader

from loopdeck.deck import Entry
from loopdeck.deck.entry import Grade
from loopdeck.edition.atlas import with_grade
from loopdeck.formats.inputs import read_boards
from loopdeck.genres import GENRES
from loopdeck.publish.print.common.typeset import pdf
from loopdeck.publish.print.panel import Column, Day, laid_out, read_width, typeset_panel
from loopdeck.recipe.book import read_book
from loopdeck.sat import judge
from support import edit_json, puzzle


def text_of(day):
    (page,) = PdfReader(f"panels/2027-01-{day:02}.pdf").pages
    return " ".join(page.extract_text().split())


@pytest.mark.slow
def test_a_panel_has_its_words_and_the_last_answer(export, week):
    edit_json(week[0], lambda deck: [p.update(title="#[*x*] <b>", note="SECRET") for p in deck["puzzles"]])
    export("panels", 5, 8)
    assert files("panels").keys() == {
        f"2027-01-{n:02}.{s}" for n in (8, 10, 11) for s in ("pdf", "svg", "png")
    }
    assert text_of(8).startswith("The Week Friday 8 January 2027") and "answer" not in text_of(8)
    assert "Friday’s answer Borderless Walk" in text_of(10)
    for words in ("Round Trip · Easy", "Draw one loop, which may cross", "#[*x*] <b>", "Yesterday’s answer"):
        assert words in text_of(11)
    assert not re.search(r"SECRET|\b[B-D]\d?\b", text_of(11))


@pytest.mark.slow
def test_the_three_files_are_one_picture_at_the_columns_width(export, visit):
    export("panels", 7, 8)
    stem = Path("panels/2027-01-11").resolve()
    (page,) = PdfReader(f"{stem}.pdf").pages
    assert float(page.mediabox.width) == pytest.approx(84 * 72 / 25.4, abs=0.01)
    operators = {operator for _, operator in page.get_contents().operations}
    assert operators & {b"g", b"rg", b"k", b"cs", b"scn", b"G", b"RG", b"K", b"CS", b"SCN", b"Do"} == {
        b"g",
        b"G",
    }
    png = Image.open(f"{stem}.png")
    assert png.width == 992 and [round(dpi) for dpi in png.info["dpi"]] == [300, 300]
    tags = {node.tag.rpartition("}")[2] for node in ElementTree.parse(f"{stem}.svg").iter()}
    assert not tags & {"text", "image"} and "font" not in Path(f"{stem}.svg").read_text()

    subprocess.run(["pdftoppm", "-r", "300", "-gray", "-singlefile", f"{stem}.pdf", "pdf"], check=True)
    visit(Path(f"{stem}.svg"), device_scale_factor=300 / 96).screenshot(path="svg.png")
    for other in ("pdf.pgm", "svg.png"):
        pair = (png, Image.open(other).convert("L").crop((0, 0, png.width - 2, png.height - 2)))
        first, second = (each.crop(pair[1].getbbox()).filter(ImageFilter.BoxBlur(6)) for each in pair)
        assert ImageChops.difference(first, second).getextrema()[1] < 60, other


@pytest.mark.slow
def test_the_words_can_be_replaced_as_in_a_book(export):
    Path("de.toml").write_text(
        'title = "Die Schleife"\nlanguage = "de"\n[words]\neasy = "Leicht"\n'
        'panel_date = "{weekday}, {day}. {month}"\npanel_weekdays = "Mo, Di, Mi, Do, Fr, Sa, So"\n'
        'panel_answer = "Lösung von gestern"\n[words.round-trip]\nrules = "Zeichne eine Schleife."\n',
        "utf-8",
    )
    said = export("panels", 7, 8, "--book", "de.toml")
    for words in (
        "Die Schleife",
        "Mo, 11. January",
        "Leicht",
        "Zeichne eine Schleife.",
        "Lösung von gestern",
    ):
        assert words in text_of(11)
    assert "lacks" in said and "panel_months" in said and "panel_weekdays" not in said
    Path("de.toml").write_text('[words]\npanel_months = "Januar"')
    assert "panel_months 12" in export("panels", 7, 8, "--book", "de.toml", expect=2)


@pytest.mark.parametrize("genre", GENRES)
def test_a_games_rules_take_two_lines_of_a_usual_column(genre):
    (entry, *_) = read_boards([str(GENRES[genre].folder / "examples.txt")])
    column = Column(read_width("84mm"), "Title", "", read_book({}, [GENRES[genre]], Path()))
    layout = laid_out(column, Day(MONDAY, with_grade(entry)), None)
    (page,) = PdfReader(BytesIO(pdf("panel.typ", layout | {"font": ""}).content)).pages
    assert " ".join(" ".join(page.extract_text().splitlines()[2:4]).split()).startswith(layout["rules"])


@pytest.mark.parametrize(("title", "game"), [("Masyu", ""), ("Masyu & Yajilin", "Masyu")])
def test_a_panel_names_its_game_unless_that_is_its_title(title, game):
    (entry, *_) = read_boards([str(GENRES["masyu"].folder / "examples.txt")])
    column = Column(read_width("84mm"), title, "", read_book({}, [GENRES["masyu"]], Path()))
    assert laid_out(column, Day(MONDAY, with_grade(entry)), None)["game"] == game


def test_a_narrow_width_is_refused_with_the_least_that_would_do(cli):
    cli(
        "generate",
        "masyu",
        "--size",
        "12x4",
        "--count",
        1,
        "--seed",
        1,
        "--jobs",
        1,
        "-o",
        "d.json",
        expect=0,
    )

    def at(width, expect):
        dates = ["--start", "2027-01-04", "--until", "all"]
        return cli(
            "export", "d.json", "--format", "panels", *dates, "--width", width, "-o", "p", expect=expect
        )

    least = int(re.search(r"too small to draw in. The least that would do is (\d+)mm", at("5cm", 2).err)[1])
    assert 12 * 5 <= least <= 12 * 5 + 3
    at(f"{least - 1}mm", 2)
    assert not Path("p").exists() and not Path("d.days.csv").exists()
    at(f"{least}mm", 0)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--width", "84"], "give a unit"),
        (["--width", ""], "needs --width"),
        (["--width", "9000mm"], "over the limit"),
        (["--width", "39mm"], "The least that would do is 40mm"),
        (["--url", "https://example.org/"], "only for the daily"),
    ],
)
def test_a_bad_request_is_refused(export, flags, cause):
    assert cause in export("panels", 1, 1, *flags, expect=2)


def test_panels_stay_out_of_the_site(export):
    export("daily", 1, 1)
    assert "would serve" in export("panels", 1, 3, to="site/print", expect=2)
    export("panels", 3, 3)
    assert "would serve" in export("daily", 1, 1, to="panels", expect=2)


@pytest.mark.parametrize("genre", GENRES)
def test_a_panel_has_no_tint_for_a_press_to_screen(genre):
    (entry, *_) = read_boards([str(GENRES[genre].folder / "examples.txt")])
    day = Day(MONDAY, with_grade(replace(entry, solution=judge(entry.puzzle).loops[0])))
    column = Column(read_width("84mm"), "Title", "Imprint", read_book({}, [GENRES[genre]], Path()))
    (page,) = PdfReader(BytesIO(typeset_panel([], laid_out(column, day, day))["pdf"])).pages
    inks = {operands[0] for operands, operator in page.get_contents().operations if operator in (b"g", b"G")}
    assert inks == {0, 1}


def test_the_lines_of_a_pngs_grid_are_equally_dark():
    entry = Entry("", puzzle("masyu 7x7\n" + ".......\n" * 7), grade=Grade("easy", 1))
    column = Column(read_width("84mm"), "Title", "", read_book({}, [GENRES["masyu"]], Path()))
    png = Image.open(BytesIO(typeset_panel([], laid_out(column, Day(MONDAY, entry), None))["png"]))
    row = [255 - png.getpixel((x, png.height - 100)) for x in range(png.width)]
    _, *lines, _ = (sum(run) for is_ink, run in groupby(row, bool) if is_ink)
    assert len(lines) == 6 and min(lines) > 0.7 * max(lines)
