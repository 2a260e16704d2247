"""One day of a daily as a newspaper prints it: a column wide, in black only."""

import base64
import re
from collections.abc import Mapping, Sequence
from datetime import date
from html import unescape
from io import BytesIO
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

from loopdeck.deck import Entry
from loopdeck.errors import InputError, quoted
from loopdeck.genres import Genre
from loopdeck.model import LEVELS, Puzzle
from loopdeck.publish.drawing import Picture, draw
from loopdeck.publish.frame import Frame, Style
from loopdeck.publish.print.common import typeset
from loopdeck.publish.print.common.typeface import Typeface
from loopdeck.recipe.book import Book
from loopdeck.recipe.printer import MM, read_length
from loopdeck.recipe.sentences import PLACEHOLDER, Sentences, Words, stock_words

#: In millimetres: the least that a pencil can draw in; and the widths at which the words can be set.
LEAST_CELL, NARROWEST, WIDEST = 5, 40, 400
_PPI = 300
_STYLE = Style(coordinates=False, least_line=0.35, tints=False)
_LEAST_CLUE, _LEAST_ANSWER_CLUE = 7, 3.5  # points
_ANSWER_SHARE, _LEAST_ANSWER_CELL = 0.38, 2 * MM
_TEXT = re.compile(r'<text x="([^"]+)" y="([^"]+)" font-size="([^"]+)"([^>]*)>([^<]*)</text>')
_IMAGE = re.compile(rb'<image ([^>]*?)xlink:href="data:image/svg\+xml;base64,([^"]+)"([^>]*)/>')


class Column(NamedTuple):
    """What all the panels of a feature share."""

    width: float
    title: str
    imprint: str
    book: Book


class Day(NamedTuple):
    date: date
    entry: Entry


def read_width(text: str) -> float:
    if not text:
        raise InputError("the panels format needs --width, that of the column, such as 84mm")
    if (width := read_length(text)) is None:
        raise InputError(f"--width: {quoted(text)} is not a length; give a unit, as in 84mm or 3.3in")
    if round(width / MM, 2) > WIDEST:
        raise InputError(f"--width: {quoted(text)} is over the limit of {WIDEST}mm")
    return width


def check_width(width: float, days: Mapping[date, Entry]) -> None:
    needs = {day: _frame(entry.puzzle, LEAST_CELL * MM, _LEAST_CLUE).width for day, entry in days.items()}
    widest = max(needs, key=needs.__getitem__)
    if width >= max(needs[widest], NARROWEST * MM) - 0.01:
        return
    least, size = ceil(needs[widest] / MM), days[widest].puzzle.grid.size
    fault = f"the cells of the {size} on {widest} would be under {LEAST_CELL} mm, too small to draw in"
    raise InputError(
        f"--width: {fault if width < needs[widest] else 'the words would not fit'}. "
        f"The least that would do is {max(least, NARROWEST)}mm"
    )


def left_in_english(words: Words, genres: Sequence[Genre]) -> list[str]:
    """The keys that a panel prints, and that a translation has not replaced."""
    stocks = {genre.name: stock_words(genre) for genre in genres}
    keys = ("panel_rules", "panel_weekdays", "panel_months", "panel_answer", *LEVELS)
    return [key for key in keys if any(words.games[name][key] == stocks[name][key] for name in stocks)]


def laid_out(column: Column, day: Day, previous: Day | None) -> dict[str, Any]:
    """What panel.typ needs. `previous` is the day whose answer it shows."""
    entry, book = day.entry, column.book
    words = book.words.games[entry.puzzle.rules.name]
    assert entry.grade
    byline = _filled(words, "byline", author=entry.author) if entry.author and book.keys.bylines else ""
    texts = {
        "title": column.title,
        "date": _filled(words, "panel_date", **_date_parts(day.date, words)),
        "game": words["game"] if words["game"].casefold() != column.title.casefold() else "",
        "level": _filled(words, entry.grade.level) if book.keys.levels is not False else "",
        "rules": " ".join(_filled(words, "panel_rules").split()),
        "credit": " ".join(filter(None, (entry.title, byline))),
        "imprint": column.imprint,
        "answer_title": "",
        "answer_note": "",
    }
    board, answer = _board(entry.puzzle, 0, column.width, words, _LEAST_CLUE), None
    if previous:
        puzzle, its_words = previous.entry.puzzle, book.words.games[previous.entry.puzzle.rules.name]
        key = "panel_answer" if (day.date - previous.date).days == 1 else "panel_earlier_answer"
        texts["answer_title"] = _filled(its_words, key, **_date_parts(previous.date, its_words))
        texts["answer_note"] = its_words["game"]
        least = _frame(puzzle, _LEAST_ANSWER_CELL, _LEAST_ANSWER_CLUE).width
        room = min(max(_ANSWER_SHARE * column.width, least), column.width)
        answer = _board(puzzle, previous.entry.solution, room, its_words, _LEAST_ANSWER_CLUE)
    Typeface(book.fonts).check([*texts.values(), *{clue["text"] for clue in board["texts"]}])
    return texts | {"width": column.width, "language": book.keys.language, "board": board, "answer": answer}


def typeset_panel(fonts: Sequence[Path], layout: dict[str, Any]) -> dict[str, bytes]:
    """Its files, by their suffixes."""
    data = layout | {"font": typeset.family(fonts)}
    return {
        "pdf": _in_black(typeset.pdf("panel.typ", data, fonts).content),
        "svg": _IMAGE.sub(_inlined, typeset.svg("panel.typ", data, fonts)),
        "png": typeset.pngs("panel.typ", data, _PPI, layout["width"], fonts)[0],
    }


def _filled(words: Sentences, key: str, **values: object) -> str:
    known = {"game": words["game"], "noun": words["noun"], "count": 1} | values
    return PLACEHOLDER.sub(lambda match: str(known[match[1]]), words[key])


def _date_parts(day: date, words: Sentences) -> dict[str, object]:
    weekdays, months = (words[key].split(",") for key in ("panel_weekdays", "panel_months"))
    if (len(weekdays), len(months)) != (7, 12):
        raise InputError("words: panel_weekdays takes 7 names and panel_months 12, with commas between")
    names = {"weekday": weekdays[day.weekday()].strip(), "month": months[day.month - 1].strip()}
    return {**names, "day": day.day, "year": day.year}


def _frame(puzzle: Puzzle, cell: float, least_type: float) -> Frame:
    return Frame(puzzle.grid, cell, least_type, bool(puzzle.ink().captions), _STYLE)


def _board(puzzle: Puzzle, loop: int, width: float, words: Sentences, least_type: float) -> dict[str, Any]:
    """As wide as its room. Its margins grow with its cells, so the cell is found by halving."""
    low, high = 1.0, width
    while high - low > 0.001:
        cell = (low + high) / 2
        low, high = (cell, high) if _frame(puzzle, cell, least_type).width <= width else (low, cell)
    picture = draw(puzzle, loop, frame=_frame(puzzle, low, least_type))
    alt = _filled(words, "picture", width=puzzle.view.width, height=puzzle.view.height)
    return _without_type(picture) | {"alt": alt}


def _without_type(picture: Picture) -> dict[str, Any]:
    """Type within a picture would need its font. Set by typst, it comes out as outlines."""
    texts = [
        {"x": float(x), "y": float(y), "size": float(size), "white": "#fff" in style, "text": unescape(text)}
        for x, y, size, style, text in _TEXT.findall(picture.svg)
    ]
    return picture._replace(svg=_TEXT.sub("", picture.svg))._asdict() | {"texts": texts}


def _inlined(image: re.Match[bytes]) -> bytes:
    """Layout programs leave out a picture that is packed within another."""
    marks = re.sub(rb"</?svg[^>]*>", b"", base64.b64decode(image[2]))  # both are in points
    place = re.search(rb'transform="[^"]+"', image[1] + image[3])
    return b"<g %s>%s</g>" % (place[0] if place else b"", marks)


def _in_black(content: bytes) -> bytes:
    """Typst's greys have a colour profile, so a press might mix them from all four of its inks."""
    from pypdf import PdfWriter
    from pypdf.generic import ContentStream

    writer, result = PdfWriter(clone_from=BytesIO(content)), BytesIO()
    page = writer.pages[0]
    stream = ContentStream(page["/Contents"], writer)
    plain = {b"scn": b"g", b"SCN": b"G"}
    stream.operations = [
        (operands[:1], plain[operator]) if operator in plain else (operands, operator)
        for operands, operator in stream.operations
        if operator not in (b"cs", b"CS")
    ]
    del page["/Resources"]["/ColorSpace"]  # type: ignore[attr-defined]
    page.replace_contents(stream)
    page.compress_content_streams()
    writer.write(result)
    return result.getvalue()
