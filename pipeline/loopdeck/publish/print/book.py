"""A book that a print-on-demand service takes as it is."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import asdict

from loopdeck.deck import Deck, Entry
from loopdeck.deduce.words.explanation import Explanation
from loopdeck.errors import InputError, at, warn
from loopdeck.model import Grid
from loopdeck.publish import Worked
from loopdeck.publish.drawing import Canvas
from loopdeck.publish.frame import Style
from loopdeck.publish.print.chapters import Part, chapters
from loopdeck.publish.print.hints import hint
from loopdeck.publish.print.packing import Board, Room, arrange, paginate
from loopdeck.publish.print.press import GAP, LARGE_PRINT, Data, Press, Solver, Type, printed_texts
from loopdeck.publish.print.typeface import Typeface
from loopdeck.publish.print.typeset import Pdf, family, pdf
from loopdeck.publish.print.volumes import volumes
from loopdeck.recipe.book import MM, Book

MOST_PAGES = 828
#: The printer's least inside margin, in inches, for books of up to so many pages. Ours is a little more.
_GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, MOST_PAGES: 0.875}
_BEYOND_GUTTER, _OUTSIDE = 16, 34
_TYPE = Type(9.5, 8, 7)
_LEAST_LINE = 0.76  # the printer's 0.75, and a little for rounding
_MOST_TO_A_PAGE = 48


class _Placed(NamedTuple):
    """A puzzle, with its chapter's number and its own."""

    chapter: int
    number: int
    entry: Entry


def check_book(deck: Deck, book: Book, grids: Iterable[Grid]) -> None:
    """All that can be refused before there are puzzles: text that cannot be printed, and boards that
    cannot be read at this trim."""
    with at("font"):
        press = _press(deck, book, max(_GUTTERS.values()))
    tables = {"": asdict(book.keys), "words: ": book.words}
    tables |= {f"chapter {number}: ": asdict(chapter) for number, chapter in enumerate(book.chapters, 1)}
    for place, table in tables.items():
        for key, value in table.items():
            with at(place + key):
                press.typeface.check([value] if isinstance(value, str) else [])
    room, count = _room(press), book.keys.per_page or 1
    for grid in grids:
        board = Board(grid, grid.wrap, ((1, 2 * press.type.line),))
        if arrange((board,), room).cell < room.legible:
            raise InputError(f"trim: {book.keys.trim} is too small for a board of {grid.size} to be read")
        if arrange((board,) * count, room).cell < room.legible:
            raise InputError(f"per_page: {count} boards of {grid.size} cannot be read on a page of this trim")


def print_book(deck: Deck, book: Book, worked: Worked, solver: Solver) -> list[bytes]:
    """One volume, or as many as memory and the printer need."""
    check_book(deck, book, dict.fromkeys(entry.puzzle.grid for entry in deck.entries))
    press = _press(deck, book, 0)
    press.typeface.check(printed_texts(deck))
    press.typeface.warn_of_variable_fonts()
    parts = chapters(deck, book, press.say)
    order = [(chapter, entry) for chapter, part in enumerate(parts) for entry in part.entries]
    placed = [_Placed(chapter, number, entry) for number, (chapter, entry) in enumerate(order, 1)]
    least = 1
    while True:
        spans, made = volumes([each.entry for each in placed], bool(book.hints), least=least), []
        for number, span in enumerate(spans, 1):
            volume = _Volume(deck, book, parts, placed[span.start : span.stop], number * (len(spans) > 1))
            content, pages = volume.bound(worked, solver)
            if pages > MOST_PAGES and len(span) > 1:
                least = math.ceil(len(spans) * pages / MOST_PAGES)
                break
            made.append(content)
        else:
            return made


def _margins(book: Book, gutter: float) -> dict[str, float]:
    line = (LARGE_PRINT if book.keys.large_print else _TYPE).line
    return {
        "inside": 72 * gutter + _BEYOND_GUTTER,
        "outside": _OUTSIDE,
        "top": 36 + line,
        "bottom": 34 + line,
    }


def _press(deck: Deck, book: Book, gutter: float) -> Press:
    keys, margin, typeface = book.keys, _margins(book, gutter), Typeface(book.fonts)
    return Press(
        deck,
        book.words,
        typeface,
        LARGE_PRINT if keys.large_print else _TYPE,
        Style(keys.coordinates, keys.crossings == "gapped", _LEAST_LINE, family(book.fonts)),
        book.trim[0] - margin["inside"] - margin["outside"],
        book.trim[1] - margin["top"] - margin["bottom"],
    )


def _room(press: Press) -> Room:
    cells = (13 * MM, 22 * MM) if press.type == LARGE_PRINT else (8 * MM, 16 * MM)
    return Room(press.width, press.height, cells, press.type.least, 0.2 * press.type.body, GAP, press.style)


class _Volume:
    def __init__(self, deck: Deck, book: Book, parts: list[Part], placed: list[_Placed], number: int) -> None:
        self.book, self.keys, self.parts, self.placed, self.number = book, book.keys, parts, placed, number
        self.deck = replace(deck, entries=tuple(each.entry for each in placed))
        self.levels = deck.show_grades if book.keys.levels is None else book.keys.levels

    def bound(self, worked: Worked, solver: Solver) -> Pdf:
        """The gutter depends on the number of pages, and that on the gutter, so it widens until it suits."""
        solved = [*solver(self.deck.entries)] if self.book.hints else []
        pages = 0
        while True:
            limit = next(limit for limit in _GUTTERS if limit >= pages)
            press = _press(self.deck, self.book, _GUTTERS[limit])
            data = self._data(press, worked, solved) | {"margin": _margins(self.book, _GUTTERS[limit])}
            made = pdf("book.typ", data, self.book.fonts)
            if not limit < (pages := made.pages) <= MOST_PAGES:
                return made

    def _data(self, press: Press, worked: Worked, solved: Sequence[Explanation | None]) -> Data:
        keys, items = self.keys, [*self._items(press, self.placed, back=True)]
        narrow = (press.width - GAP) / 2
        wide = max(
            press.frame(entry.puzzle, 1e6, 1e6, 1.5 * press.type.least, False).width for entry, _ in items
        )
        columns = 2 if max(wide, 14 * press.type.body) <= narrow else 1
        widths = {"gentle": narrow if columns == 2 else press.width, "strong": press.width}
        return press.to_json() | {
            **{
                key: getattr(keys, key) for key in ("subtitle", "author", "copyright", "foreword", "language")
            },
            "title": keys.title.strip() or self.deck.title.strip() or self.deck.genre.title,
            "isbn": keys.isbn and press.say("isbn", isbn=keys.isbn),
            "imprint": self.deck.imprint,
            "volume": press.say("volume", number=self.number) if self.number else "",
            "trim": self.book.trim,
            "emblem": _emblem(press, worked),
            "coordinates": keys.coordinates,
            "levels": self.levels or any(c.level for c in self.book.chapters) or keys.chapters == "level",
            "teaching": press.teaching(
                worked,
                max(1, int(press.width / (15 * press.type.body))),
                26 if worked.entry.puzzle.grid.wrap else 19,
            ),
            "chapters": [
                self._chapter(press, n, [*run]) for n, run in groupby(self.placed, lambda p: p.chapter)
            ],
            "columns": columns,
            "hints": {
                kind: [
                    caption | hint(press, entry, each, kind, widths[kind], brief=True)
                    for (entry, caption), each in zip(items, solved, strict=True)
                ]
                for kind in self.book.hints
            },
            "answers": self._answers(press, items),
        }

    def _items(self, press: Press, placed: list[_Placed], back: bool = False) -> Iterator[tuple[Entry, Data]]:
        """At the back of the book, a puzzle has its label alone."""
        for each in placed:
            caption = press.caption(
                each.entry, self._label(each), self.levels and not back, self.keys.bylines
            )
            yield each.entry, caption | {"n": each.number} | ({"title": "", "byline": ""} if back else {})

    def _label(self, placed: _Placed) -> str:
        return placed.entry.id if self.keys.labels == "ids" else str(placed.number)

    def _chapter(self, press: Press, number: int, placed: list[_Placed]) -> Data:
        """Its heading stands above its first puzzles, unless that would cramp them."""
        part, room, asked = self.parts[number], _room(press), self.keys.per_page
        items, (body, *_), lines = [*self._items(press, placed)], press.type, press.typeface.lines
        foot = " · ".join(press.say(f"to_{kind}", page=88) for kind in (*self.book.hints, "answer"))
        boards = [press.board(*item, foot) for item in items]
        heading = 4.2 * body + 2.6 * body * lines(part.title, 2.2 * body, press.width)
        first = room.less(heading + 1.45 * body * (lines(part.introduction, body, press.width) + 0.5))
        opening = tuple(boards[: asked or 1])
        enough = max(room.legible, min(room.cells[0], 0.75 * arrange(opening, room).cell))
        apart = arrange(opening, first).cell < enough
        pages = paginate(boards, room if apart else first, room, asked or _MOST_TO_A_PAGE, bool(asked))
        if not asked and (cell := min(page.cell for page in pages)) < 8 * MM:
            warn(f"at this trim, some cells of {part.title!r} are only {math.floor(cell / MM)} mm wide")
        return {
            "kicker": press.say("chapter", number=number + 1) if len(self.parts) > 1 else "",
            "title": part.title,
            "introduction": part.introduction,
            "apart": apart,
            "span": self._span(press, [caption["id"] for _, caption in items]),
            "pages": press.pages(pages, items, answers=False),
        }

    def _span(self, press: Press, labels: list[str]) -> str:
        """The contents give a first and a last label only for a chapter that has just that run, in order."""
        every = sorted(map(self._label, self.placed), key=lambda label: (len(label), label))
        if len(labels) < 2 or every[every.index(labels[0]) :][: len(labels)] != labels:
            return ""
        return press.say("span", first=labels[0], last=labels[-1])

    def _answers(self, press: Press, items: list[tuple[Entry, Data]]) -> list[Data]:
        least, plain = press.type.least, press.style._replace(coordinates=False)
        room = _room(press)._replace(
            cells=(1.65 * least, 2.6 * least), pad=0.65 * press.type.body, style=plain
        )
        back = press.say("to_puzzle", page=888)
        boards = [press.board(entry, caption | {"id": f"{caption['id']} {back}"}) for entry, caption in items]
        pages = paginate(boards, room.less(7 * press.type.body), room, _MOST_TO_A_PAGE)
        return press.pages(pages, items, answers=True)


def _emblem(press: Press, worked: Worked) -> Data:
    """The example's loop, for the title page."""
    bare, loop = worked.entry.puzzle.with_clues(()), worked.entry.solution
    frame = press.frame(bare, 0.8 * press.width, 0.33 * press.height, 60, named=False)
    return Canvas(bare, frame).emblem(loop)._asdict() | {"alt": "A finished loop."}
