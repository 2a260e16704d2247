"""Redraw the manual's pictures, and its tables of techniques. Needs Chromium on PATH."""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import pdfplumber
from PIL import Image
from playwright.sync_api import Page, sync_playwright

import loopdeck
from loopdeck.deck import load_deck
from loopdeck.deduce.engine import BROKEN
from loopdeck.deduce.solve.score import level_name
from loopdeck.deduce.solve.trace import Trace
from loopdeck.deduce.techniques.technique import Technique
from loopdeck.deduce.words.explanation import explanation
from loopdeck.formats.inputs import read_boards
from loopdeck.formats.sheet import write_sheet
from loopdeck.genres import GENRES, Genre
from loopdeck.jobs.export import export
from loopdeck.jobs.report import report
from loopdeck.model import Puzzle
from loopdeck.model.sketch import Sheet
from loopdeck.publish.argument import draw_panel, panels, position
from loopdeck.publish.frame import Frame
from loopdeck.sat import solutions
from loopdeck.words import listed
from loopdeck.workers.context import Context

DOCS = Path(__file__).resolve().parent
CARDS, CHARTS = (DOCS.parent / "generated" / name / "deck.json" for name in ("borderless-walk", "round-trip"))
SHARED = "Techniques that games share"
MARKER = "<!-- make_pictures.py writes the rest. -->\n"


def technique_row(genres: list[Genre], technique: Technique, puzzle: Puzzle) -> str:
    genre = genres[0]
    steps = explanation(Trace(puzzle, genre.techniques)).steps
    first = next(n for n, step in enumerate(steps) if step.technique == technique.name)
    pictures = ""
    for number, panel in enumerate(panels(puzzle, steps[first], position(steps[:first])), 1):
        name = f"techniques/{genre.prefix.lower()}-{technique.name}{f'-{number}' * (number > 1)}.svg"
        (DOCS / name).write_text(draw_panel(puzzle, panel, Frame(puzzle.grid, 28)).svg + "\n", "utf-8")
        pictures += f'<img src="{name}" width="190" alt="{technique.name}">'
    # What follows a direct step is routine, and a trial's moves are numbered in its picture.
    words = " ".join(line.text for line in steps[first].lines if not line.number or line.facts == BROKEN)
    if not steps[first].has_cases:
        words = "".join(re.split(r"(, so (?:draw|rule out|shade|mark) .*?\.)", words)[:2])
    levels: dict[str, list[str]] = {}
    for each in genres:
        own = next(other for other in each.techniques if other.name == technique.name)
        levels.setdefault(level_name(own.level), []).append(each.title)
    title = f"`{technique.name}`" + "".join(
        f"<br>{level}" + (f": {listed(games)}" if len(genres) > 1 and len(games) < len(GENRES) else "")
        for level, games in levels.items()
    )
    return f"| {title} | {pictures} | {technique.summary}<br>*{words}* |"


def technique_tables() -> None:
    for old in DOCS.glob("techniques/*.svg"):
        old.unlink()
    users: dict[str, list[Genre]] = {}
    # A shared technique is shown on a board of the first game here that has it.
    genres = sorted(GENRES.values(), key=lambda genre: not genre.rules.may_cross)
    for genre in genres:
        for technique in genre.techniques:
            users.setdefault(technique.name, []).append(genre)
    tables: dict[str, list[str]] = {SHARED: []}
    for genre in genres:
        boards = {entry.id: entry.puzzle for entry in read_boards([str(genre.folder / "techniques.txt")])}
        for technique in genre.techniques:
            if users[technique.name][0] is genre:
                title = SHARED if len(users[technique.name]) > 1 else genre.title
                row = technique_row(users[technique.name], technique, boards[technique.name])
                tables.setdefault(title, []).append(row)
    lines = []
    for title, rows in tables.items():
        lines += ["", f"## {title}", "", "| Technique | Picture | What it does |", "|---|---|---|", *rows]
    page = DOCS / "techniques.md"
    page.write_text(page.read_text("utf-8").partition(MARKER)[0] + MARKER + "\n".join(lines) + "\n", "utf-8")


@contextmanager
def browser_page(width: int, height: int) -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium") or shutil.which("chromium-headless-shell"),
            args=["--disable-background-networking"],
        )
        yield browser.new_page(viewport={"width": width, "height": height})


def game_pictures(scratch: Path) -> None:
    """A small solved puzzle of each game."""
    for genre in GENRES:
        deck = loopdeck.generate(genre, size="6x6", count=1, grade="medium", seed=1)
        deck.save(scratch / f"small-{genre}.json")
        _, answer = loopdeck.export(scratch / f"small-{genre}.json", "svg", scratch / genre)
        shutil.copy(answer, DOCS / f"images/{genre}.svg")


def readme_pictures(scratch: Path) -> None:
    export(CARDS, "pdf", scratch, Context())
    with pdfplumber.open(scratch / "players.pdf") as pdf:
        pdf.pages[9].to_image(resolution=80, antialias=True).save(DOCS / "images/card.png")
    report([CHARTS], scratch, None, Context())
    shutil.copy(scratch / "round-trip-difficulty.png", DOCS / "images/difficulty.png")

    export(CHARTS, "atlas", scratch / "atlas.html", Context())
    chart = load_deck(CHARTS).entries[69]
    with browser_page(660, 720) as page:
        page.goto(f"{(scratch / 'atlas.html').as_uri()}#{chart.id}")
        for link in chart.puzzle.grid.names(chart.solution)[:-10]:
            for cell in link.split("-"):
                page.click(f'[data-cell="{cell}"]')
        page.click('[data-action="hints"]')
        page.click('[data-hint="strong"]')
        page.screenshot(path=DOCS / "images/atlas.png")


def book_spread(scratch: Path) -> None:
    """The first two facing pages of puzzles."""
    loopdeck.build(DOCS.parent / "recipes" / "book.toml", out=scratch)
    with pdfplumber.open(scratch / "generated" / "book" / "book.pdf") as pdf:
        first = next(n for n in range(1, len(pdf.pages), 2) if "Answer p." in pdf.pages[n].extract_text())
        left, right = (
            page.to_image(resolution=100, antialias=True).original for page in pdf.pages[first:][:2]
        )
    spread = Image.new("L", (2 * left.width + 3, left.height + 2), "#999")
    spread.paste(left, (1, 1))
    spread.paste(right, (left.width + 2, 1))
    spread.save(DOCS / "images/spread.png", optimize=True)


def book_cover(scratch: Path) -> None:
    loopdeck.build(DOCS.parent / "recipes" / "mixed.toml", out=scratch)
    with pdfplumber.open(scratch / "generated" / "cover.pdf") as pdf:
        pdf.pages[0].to_image(resolution=60, antialias=True).save(DOCS / "images/cover.png", quantize=False)


def desk_picture(scratch: Path) -> None:
    """A hard Masyu, less the one clue that leaves it the most solutions short of a hundred."""
    loopdeck.generate("masyu", size="8x8", count=1, grade="hard", seed=1).save(scratch / "masyu.json")
    puzzle = load_deck(scratch / "masyu.json").entries[0].puzzle
    boards = [puzzle.with_clues(set(puzzle.clues) - {clue}) for clue in puzzle.clues]
    counts = [len([*islice(solutions(board), 100)]) % 100 for board in boards]
    (scratch / "mine.txt").write_text(write_sheet(Sheet("", boards[counts.index(max(counts))])), "utf-8")
    with desk_page(scratch / "mine.txt", 1180, 760) as page:
        page.wait_for_selector('[data-level="expert"] > :last-child:not(:empty)')
        page.screenshot(path=DOCS / "images/desk.png")


def edition_picture(scratch: Path) -> None:
    (folder := scratch / "my-book").mkdir()
    deck = '[[deck]]\ngenre = "{}"\n[[deck.shelf]]\nsize = "7x7"\ngrades = {{ easy = 12 }}\n'
    book = 'title = "Rainy Day Loops"\nprinter = "kdp"\ndecks = ["masyu", "slitherlink"]\n[book.cover]\n'
    (folder / "recipe.toml").write_text(
        f"seed = 1\n{deck.format('masyu')}{deck.format('slitherlink')}[book]\n{book}"
    )
    loopdeck.build(folder / "recipe.toml", out=folder)
    with desk_page(folder, 1280, 800) as page:
        page.click('[data-action="book"]')
        page.wait_for_selector("[data-page]")
        page.mouse.move(0, 0)
        page.wait_for_function("[...document.images].slice(0, 5).every((image) => image.complete)")
        page.screenshot(path=DOCS / "images/edition.png")


@contextmanager
def desk_page(path: Path, width: int, height: int) -> Iterator[Page]:
    command = [sys.executable, "-m", "loopdeck", "desk", path, "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as desk:
        try:
            with browser_page(width, height) as page:
                page.set_default_timeout(120_000)
                page.goto(desk.stdout.readline())
                yield page
        finally:
            desk.kill()


def heart_pictures(scratch: Path) -> None:
    heart = loopdeck.design(DOCS.parent / "recipes/heart.txt", fixed={"max": 40}, count=3, seed=1)
    heart.save(scratch / "h.json")
    for picture in loopdeck.export(scratch / "h.json", "svg", scratch / "heart"):
        shutil.copy(picture, DOCS / "images")


if __name__ == "__main__":
    technique_tables()
    with tempfile.TemporaryDirectory() as folder:
        game_pictures(Path(folder))
        readme_pictures(Path(folder))
        book_spread(Path(folder))
        book_cover(Path(folder))
        heart_pictures(Path(folder))
        desk_picture(Path(folder))
        edition_picture(Path(folder))
