"""What can be seen before it is made: each game, sample boards, and the pages of the book."""

import io
import threading
import warnings
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

import pypdfium2

from loopdeck.deck import Deck, load_deck
from loopdeck.desk.compiling import until_compiled
from loopdeck.desk.edition.tables import Table
from loopdeck.edition.book import checked_book, render_book
from loopdeck.edition.example import example
from loopdeck.edition.recipe_books import BOOK
from loopdeck.edition.study import explanations
from loopdeck.errors import LoopdeckWarning, at
from loopdeck.generator.driver import generate
from loopdeck.genres import Genre
from loopdeck.jobs.build import deck_path, presented
from loopdeck.publish.drawing import draw
from loopdeck.publish.print.common import typeset
from loopdeck.publish.print.common.volumes import named
from loopdeck.recipe import Recipe
from loopdeck.workers.context import Context
from loopdeck.workers.latest import Part

_SAMPLES = 4
_BATCH = 5  # puzzles that are solved between two words of progress
_WIDTHS = {"book": 900, "cover": 1800}  # pixels
_PDFIUM = threading.Lock()  # it serves one thread at a time
_SOLVED = Context()  # a worker keeps the solves, so that only the first preview waits for them


@cache
def game_picture(genre: Genre) -> str:
    entry = example(Deck(genre, genre.title, ())).entry
    return draw(entry.puzzle, entry.solution).svg


def samples(recipe: Recipe, seed: int) -> Iterator[Part]:
    """Boards such as the recipe asks for, from its first kind to its last."""
    yield from until_compiled()
    kinds = [(shelf, order) for shelf in recipe.shelves for order, _ in shelf.demands]
    for number in range(_SAMPLES):
        shelf, order = kinds[round(number * (len(kinds) - 1) / (_SAMPLES - 1))]
        one = replace(recipe, shelves=(shelf._replace(demands=((order, 1),)),), seed=seed + number, pool=1)
        (entry,) = generate(one, [], Context()).entries
        level = entry.grade.level if entry.grade else ""
        yield {"sample": draw(entry.puzzle).svg, "words": f"{entry.puzzle.grid.size}, {level}"}


def book(recipes: list[Recipe], table: Table, folder: Path) -> Iterator[Part]:
    """The PDFs that a build would make of the decks as they are now."""
    typeset.LONG = 0  # typst keeps its memory, and this worker sets one book after another
    decks = [presented(load_deck(deck_path(folder, recipe.name)), recipe) for recipe in recipes]
    entries = [entry for deck in decks for entry in deck.entries]
    with at("book"):
        grids, ids = dict.fromkeys(entry.puzzle.grid for entry in entries), [entry.id for entry in entries]
        table = checked_book(table, folder, decks, folder, grids, ids, set())
    unsolved = [entry for entry in entries if entry.puzzle not in _SOLVED.explained]
    for start in range(0, len(unsolved), _BATCH):
        yield {"waiting": f"Working out the hints: {start:,} of {len(unsolved):,}."}
        explanations(_SOLVED, unsolved[start : start + _BATCH])
    yield {"waiting": "Setting the pages…"}
    with warnings.catch_warnings(record=True) as caught, at("book"):
        warnings.simplefilter("always", LoopdeckWarning)
        files = render_book(decks, "paperback" if "cover" in table else "book", table, folder, _SOLVED)
    if isinstance(files, list):
        files = {path.name: content for path, content in named(Path(BOOK), files).items()}
    notes = [str(each.message) for each in caught if each.category is LoopdeckWarning]
    yield {
        "pdfs": files,
        "files": [_measured(*each) for each in files.items()],
        "notes": [*dict.fromkeys(notes)],
    }


def _measured(name: str, content: bytes) -> Table:
    pdf = pypdfium2.PdfDocument(content)
    return {"name": name, "pages": len(pdf), "size": pdf.get_page_size(0)}


def page_picture(name: str, content: bytes, number: int) -> bytes | None:
    """A PNG of a PDF's page, counted from 1."""
    with _PDFIUM:
        pdf = pypdfium2.PdfDocument(content)
        try:
            if not 1 <= number <= len(pdf):
                return None
            page, png = pdf[number - 1], io.BytesIO()
            kind = "cover" if name.startswith("cover") else "book"
            picture = page.render(scale=_WIDTHS[kind] / page.get_width(), grayscale=kind == "book")
            picture.to_pil().save(png, "PNG", compress_level=1)
            return png.getvalue()
        finally:
            pdf.close()
