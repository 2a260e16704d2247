"""Reading a PDF back as a reader would: its words, its boards, and where its ink is."""

import io
import json
import re
from functools import cache, cached_property
from pathlib import Path

import pdfplumber
import pypdfium2
from pdfminer.pdftypes import resolve1
from PIL import ImageOps

import loopdeck

MM = 72 / 25.4
_SCALE = 4
_QUICKLY = {"count": 1, "pool": 1, "insights": 0}
_ORDERS = {
    "round-trip": [
        {"size": "6x6", "grade": "medium", "fixed": 2},
        {"size": "5x5", "grade": "expert"},
        {"size": "9x9", "grade": "easy"},
        {"size": "5x5", "grade": "easy"},
        {"size": "6x5", "grade": "hard"},
        {"size": "8x4", "grade": "medium"},
    ],
    "borderless-walk": [
        {"size": "4x4", "grade": "hard"},
        {"size": "8x8", "grade": "easy"},
        {"size": "4x4", "grade": "expert"},
        {"size": "5x4", "grade": "medium"},
    ],
}


@cache
def _puzzles(genre):
    made = (
        loopdeck.generate(genre, seed=n, **_QUICKLY, **order)[0] for n, order in enumerate(_ORDERS[genre])
    )
    return json.dumps([board.to_dict() | {"id": f"P{n:02}"} for n, board in enumerate(made, 1)])


def small_deck(genre="round-trip", **keys):
    """Its sizes and levels are in no order."""
    puzzles = json.loads(_puzzles(genre))
    return {"format": "loopdeck/1", "genre": genre, "title": "Loops", "puzzles": puzzles} | keys


def saved(deck, name="deck.json"):
    Path(name).write_text(json.dumps(deck), "utf-8")
    return name


def exported(decks, keys="", form="book"):
    """The files that one deck, or a list of them, gives with this book file."""
    Path("book.toml").write_text(keys, "utf-8")
    several = isinstance(decks, list)
    paths = [saved(deck, f"deck{n}.json") for n, deck in enumerate(decks)] if several else saved(decks)
    return loopdeck.export(paths, form, "out" if form == "paperback" else f"{form}.pdf", book="book.toml")


def made(decks, keys="", form="book"):
    return Printed(*exported(decks, keys, form))


def few(genre="round-trip", *levels, **keys):
    """The first puzzle of each level in the small deck."""
    deck = small_deck(genre, **keys)
    firsts = [
        next(p for p in deck["puzzles"] if p["grade"]["level"] == level) for level in levels or ["medium"]
    ]
    return deck | {"puzzles": firsts}


def squeezed(text):
    return re.sub(r"\s", "", text)


def unwrapped(links):
    ends = {link: re.fullmatch(r"(.)(\d+)-(.)(\d+)", link).groups() for link in links}
    return {link for link, (a, b, c, d) in ends.items() if ord(c) - ord(a) + int(d) - int(b) == 1}


def boards_on(page):
    """The outline of each grid, in the order that they were drawn."""
    outlines = [r for r in page.rects + page.curves if r["stroke"] and not r["fill"] and r["height"] > 30]
    return [
        r
        for r in outlines
        if len(r["pts"]) <= 5 and r["width"] > 30 and round(r["linewidth"] % 1, 1) in (0.2, 0.8)
    ]


def embeds_its_fonts(page):
    fonts = resolve1(page.page_obj.resources).get("Font", {})
    descendants = [resolve1(resolve1(resolve1(f)["DescendantFonts"])[0]) for f in resolve1(fonts).values()]
    return all({"FontFile2", "FontFile3"} & set(resolve1(d["FontDescriptor"])) for d in descendants)


class Printed:
    """Pages are counted from 1."""

    def __init__(self, path):
        self.content = Path(path).read_bytes()
        self.file = pypdfium2.PdfDocument(self.content)
        self.texts = {n: page.get_textpage().get_text_range() for n, page in enumerate(self.file, 1)}
        self.bookmarks = {
            mark.get_title(): mark.get_dest().get_index() + 1
            for mark in self.file.get_toc()
            if not mark.level
        }

    @cached_property
    def pages(self):
        return dict(enumerate(pdfplumber.open(io.BytesIO(self.content)).pages, 1))

    def section(self, title):
        """The numbers of its pages."""
        first = self.bookmarks[title]
        return range(first, min([n for n in self.bookmarks.values() if n > first] + [len(self.texts) + 1]))

    def words(self, title=None):
        return " ".join(
            " ".join(self.texts[n] for n in (self.section(title) if title else self.texts)).split()
        )

    def boards(self, title):
        """Each outline in a section, with its page."""
        return [(n, box) for n in self.section(title) for box in boards_on(self.pages[n])]

    def margins(self, number):
        """The blank paper at the left, top, right and bottom; None for a blank page."""
        page = self.file[number - 1]
        box = ImageOps.invert(page.render(grayscale=True).to_pil().convert("L")).getbbox()
        return box and (box[0], box[1], page.get_width() - box[2], page.get_height() - box[3])

    def links(self, number, box, puzzle):
        """The links within the grid that are drawn in black."""
        image = self.file[number - 1].render(scale=_SCALE, grayscale=True).to_pil().convert("L")
        width, height, cell = puzzle["width"], puzzle["height"], box["width"] / puzzle["width"]

        def black(x, y):
            place = box["x0"] + (x + 0.5) * cell, box["top"] + (y + 0.5) * cell
            return image.getpixel((int(_SCALE * place[0]), int(_SCALE * place[1]))) < 60

        return {
            f"{chr(65 + x)}{y + 1}-{chr(65 + x + dx)}{y + dy + 1}"
            for dx, dy in ((1, 0), (0, 1))
            for x in range(width - dx)
            for y in range(height - dy)
            if all(black(x + part * dx, y + part * dy) for part in (0.33, 0.4, 0.67))
        }
