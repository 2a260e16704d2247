"""A paperback's cover: one page that holds its back, its spine and its front."""

import math
import re
from collections.abc import Mapping

from loopdeck.errors import InputError, at, warn
from loopdeck.publish import Worked
from loopdeck.publish.print.book.artwork import Palette, dpi, filling, palette, read_picture
from loopdeck.publish.print.book.ornament import fresh_loop, ornament
from loopdeck.publish.print.book.volume import Volume, by_genre
from loopdeck.publish.print.common.press import Data, Press
from loopdeck.publish.print.common.typeset import bare, pdf
from loopdeck.recipe.book import Book
from loopdeck.recipe.printer import (
    ANY,
    BARCODE,
    BARCODE_INSET,
    BLEED,
    FOLD,
    INCH,
    LEAST_DPI,
    LEAST_TYPE,
    Trim,
)

_LEAST_BLURB, _MOST_SPINE = 9, 16  # sizes of type
_TALLEST_LETTERS = 1.22  # from an accent to a tail, in ems
_CELLS = 7  # across the loop on the front


def check_cover(book: Book, press: Press) -> None:
    palette(book.cover.colour)
    if book.image:
        with at("image"):
            if (fault := _blur(book)) and book.printer != ANY:
                raise InputError(fault)
    if blurb := book.cover.blurb:
        width, height = _blurb_box(book)
        # A paragraph's own line ends are not kept, and a blank line parts it from the next.
        paragraphs = "\n\n".join(" ".join(part.split()) for part in re.split(r"\n\s*\n", blurb.strip()))
        needed = press.typeface.lines(paragraphs, _LEAST_BLURB, width)
        if needed > (most := int(height / (1.45 * _LEAST_BLURB))):
            raise InputError(f"blurb would take {needed} lines, but the back has room for {most}; shorten it")


def _blur(book: Book) -> str:
    """What is wrong, if the picture has too few pixels."""
    if not book.image:
        return ""
    picture, box = read_picture(book.image), _front(book.trim)
    if (found := dpi(picture, *box)) >= LEAST_DPI:
        return ""
    width, height = (math.ceil(LEAST_DPI * side / INCH) for side in box)
    return (
        f"{book.image} would print at {found} dpi; for {LEAST_DPI} it needs {width} x {height} pixels, "
        f"and it has {picture.width} x {picture.height}"
    )


def _front(trim: Trim) -> tuple[float, float]:
    """With its bleed."""
    return trim.width + BLEED, trim.height + 2 * BLEED


def _margin(book: Book) -> float:
    return max(book.printer.safe + 6, 0.09 * min(book.trim))


def _blurb_box(book: Book) -> tuple[float, float]:
    """The back, above the barcode."""
    width, height = book.trim
    return width - 2 * _margin(book), height - _margin(book) - BARCODE[1] - 2 * BARCODE_INSET


def _spine(volume: Volume, pages: int) -> float:
    book = volume.book
    if book.spine and volume.number:
        raise InputError("spine is one length, but this book has several volumes; make each one on its own")
    width = book.spine or book.printer.spine(pages, book.keys.stock)
    if not book.spine and book.printer == ANY:
        warn(
            f"spine: {width / INCH:.3f} in for {pages} pages is only an estimate, since paper differs; "
            "name the printer, or give the spine from its own template"
        )
    return width


def print_cover(volume: Volume, pages: int, examples: Mapping[str, Worked]) -> bytes:
    book, press, titles = volume.book, volume.press(), volume.titles()
    if fault := _blur(book):
        warn(f"cover: image: {fault}")
    colours, spine = palette(book.cover.colour, volume.number or 1), _spine(volume, pages)
    spine_type = min(_MOST_SPINE, (spine - 2 * FOLD) / _TALLEST_LETTERS)
    presses = [volume.press(game=game) for game in volume.games]
    data = {
        "colours": colours._asdict(),
        "spine": spine,
        "spine_type": spine_type if spine_type >= LEAST_TYPE else None,
        "bleed": BLEED,
        "barcode_inset": BARCODE_INSET,
        "margin": _margin(book),
        "barcode": BARCODE,
        "blurb": press.say("cover_blurb") if book.cover.blurb is None else book.cover.blurb,
        "blurb_box": _blurb_box(book),
        "least_type": LEAST_TYPE,
        "least_blurb": _LEAST_BLURB,
        "samples": [_sample(each, examples[each.deck.genre.name]) for each in presses],
        "photo": book.image and filling(read_picture(book.image), *_front(book.trim), colours.ground),
        "ornament": None if book.image else _ornament(volume, colours, titles["title"]),
    }
    content = pdf("cover.typ", press.to_json() | titles | data, book.fonts).content
    return bare(content, book.keys.language) if book.for_kdp else content


def _sample(press: Press, worked: Worked) -> Data:
    """A game's worked example, unsolved."""
    puzzle = worked.entry.puzzle
    frame = press.frame(puzzle, 1e6, 1e6, 3 * press.type.least, named=False)
    return {"name": press.say("game"), "picture": press.picture(puzzle, frame)}


def _ornament(volume: Volume, colours: Palette, title: str) -> str:
    """Volumes take turns among their games. The loop fills about half of the front."""
    games, trim = [*volume.games], volume.book.trim
    deck = by_genre(volume.decks)[games[max(0, volume.number - 1) % len(games)]]
    rows = round(_CELLS * 0.48 * trim.height / (trim.width - 2 * _margin(volume.book)))
    grid, loop = fresh_loop(deck, _CELLS, min(9, max(4, rows)), f"{title} {volume.number}")
    return ornament(grid, loop, colours.tile, colours.shades)
