"""Making a book: checking its settings, numbering its puzzles, and typesetting each volume."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import asdict

from loopdeck.deck import Deck
from loopdeck.errors import InputError, at, quoted, warn
from loopdeck.model import Grid
from loopdeck.model.canon import shape
from loopdeck.publish import Worked
from loopdeck.publish.print.book.chapters import Part, chapters
from loopdeck.publish.print.book.cover import check_cover
from loopdeck.publish.print.book.interior import Interior, check_per_page
from loopdeck.publish.print.book.volume import Placed, Volume, book_press, deck_title, puzzle_room, together
from loopdeck.publish.print.common.packing import Board, largest_cell
from loopdeck.publish.print.common.press import Solver, printed_texts
from loopdeck.publish.print.common.typeset import bare, pdf
from loopdeck.publish.print.common.volumes import volumes
from loopdeck.recipe.book import Book
from loopdeck.recipe.printer import ANY, GUTTERS, KDP_TRIMS

#: If front and back matter leave so little of a volume that it must be split further, they are refused.
_MOST_PARTS = 6


class Bound(NamedTuple):
    """A volume, once it is typeset."""

    volume: Volume
    content: bytes
    pages: int
    #: Its pages before the rules and after the answers, which every volume has.
    repeated: int


def check_book(decks: Sequence[Deck], book: Book, grids: Iterable[Grid]) -> None:
    """All that can be refused before there are puzzles: text and pictures that cannot be printed, and
    boards that cannot be read at this trim."""
    with at("font"):
        press = book_press(decks, book, max(GUTTERS.values()))
    tables = [("", asdict(book.keys)), ("cover: ", asdict(book.cover))]
    tables += [("words: ", words) for words in book.words.games.values()]
    for name, sections in (("chapter", book.chapters), ("back", book.back)):
        tables += [(f"{name} {number}: ", asdict(section)) for number, section in enumerate(sections, 1)]
    for place, table in tables:
        for key, value in table.items():
            with at(place + key):
                press.typeface.check([value] if isinstance(value, str) else [])
    with at("cover"):
        check_cover(book, press)
    room = puzzle_room(press)
    for grid in grids:
        board = Board(grid, grid.wrap, ((1, 2 * press.type.line),))
        if largest_cell(board, 1, room) < room.legible:
            raise InputError(f"trim: {book.keys.trim} is too small for a board of {grid.size} to be read")
        # Otherwise only the puzzles can tell which sizes it holds for.
        if not any(chapter.per_page for chapter in book.chapters):
            check_per_page(board, book.keys.per_page, room)


def check_ids(book: Book, ids: Iterable[str]) -> None:
    """Decks may share an ID only if the book never uses one."""
    if book.keys.labels == "ids" or any(chapter.puzzles for chapter in book.chapters):
        for name, uses in Counter(name.upper() for name in ids).items():
            if uses > 1:
                raise InputError(
                    f"two decks have the ID {quoted(name)}, so it can neither label a puzzle nor be listed "
                    'in a chapter; use labels = "numbers" and choose chapters by level, or rename the puzzles'
                )


def print_book(
    decks: Sequence[Deck], book: Book, examples: Mapping[str, Worked], solver: Solver
) -> list[Bound]:
    """One volume, or as many as memory and the printer need. `examples` go by the names of their genres."""
    entries = together(decks).entries
    check_book(decks, book, dict.fromkeys(entry.puzzle.grid for entry in entries))
    typeface = book_press(decks, book, 0).typeface
    for deck in decks:
        typeface.check(printed_texts(deck))
    typeface.warn_of_variable_fonts()
    for doubt in book.words.doubts:
        warn(doubt)

    homes = {id(entry): deck for deck in decks for entry in deck.entries}
    parts = _parts(decks, book, solver)
    order = [(chapter, entry) for chapter, part in enumerate(parts) for entry in part.entries]
    placed = [Placed(chapter, n, entry, homes[id(entry)]) for n, (chapter, entry) in enumerate(order, 1)]
    _warn_of_repeats(placed, decks)
    most = book.trim.most_pages(book.keys.stock) if book.for_kdp else book.printer.most_pages
    least = 1
    while True:
        spans, made = volumes([each.entry for each in placed], bool(book.hints), least=least), []
        for number, span in enumerate(spans, 1):
            volume = Volume(book, decks, placed[span.start : span.stop], number if len(spans) > 1 else 0)
            made.append(_bound(volume, Interior(volume, parts, examples, solver), most))
            if made[-1].pages > most:
                least = max(least + 1, math.ceil(len(spans) * _volumes_for(made[-1], most)))
                break
        else:
            _warn_of_limits(book, max(each.pages for each in made))
            return made


def _volumes_for(thick: Bound, most: int) -> float:
    """How many volumes of at most so many pages its puzzles would fill."""
    book, puzzles, room = thick.volume.book, thick.pages - thick.repeated, most - thick.repeated
    if puzzles > _MOST_PARTS * room or len(thick.volume.placed) == 1:
        raise InputError(
            f"{'back' if book.back else 'foreword'}: the book has {thick.pages} pages, but "
            f"{book.printer.title} binds {most}. Each volume would repeat {thick.repeated} of them, "
            "so more volumes do not help; shorten the text"
        )
    return puzzles / room


def _parts(decks: Sequence[Deck], book: Book, solver: Solver) -> list[Part]:
    """Left to themselves, decks are divided one by one, and each chapter says whose it is. Neighbours of
    one game and title count as one."""
    runs = groupby(decks, lambda deck: (deck.genre.name, deck_title(deck, book)))
    merged = [together([*run]) for _, run in runs]
    if book.chapters or len(merged) == 1:
        return chapters(together(decks), book, book_press(decks, book, 0).say, solver)
    parts = []
    for deck in merged:
        press = book_press([deck], book, 0)
        for part in chapters(deck, book, press.say, solver):
            title = press.say("game_chapter", game=deck_title(deck, book), title=part.title)
            parts.append(part._replace(title=title))
    return parts


def _warn_of_repeats(placed: Sequence[Placed], decks: Sequence[Deck]) -> None:
    """The verifier finds those within one deck."""
    first: dict[tuple[str, str], int] = {}
    for each in placed if len(decks) > 1 else ():
        earlier = first.setdefault(
            (each.game, shape(each.entry.puzzle.grid, each.entry.solution)), each.number
        )
        if earlier != each.number:
            warn(f"puzzles {earlier} and {each.number} of the book have the same answer; replace one of them")


def _bound(volume: Volume, interior: Interior, most: int) -> Bound:
    """The gutter depends on the number of pages, and that on the gutter, so it widens until it suits."""
    book, pages = volume.book, min(len(volume.book.back), most)
    while True:
        limit = next(limit for limit in GUTTERS if limit >= pages)
        content, pages, (repeated,) = pdf("book.typ", interior.data(GUTTERS[limit]), book.fonts)
        if pages > most:
            return Bound(volume, content, pages, repeated)
        if pages <= limit:
            content = bare(content, book.keys.language) if book.for_kdp else content
            return Bound(volume, content, pages, repeated)


def _warn_of_limits(book: Book, pages: int) -> None:
    """A book that names no printer may yet go to KDP."""
    if book.printer != ANY:
        return
    if not book.trim.suits_kdp:
        warn(f"trim: {book.keys.trim} is a size that KDP does not print; it takes {KDP_TRIMS}")
    elif pages > (most := book.trim.most_pages(book.keys.stock)):
        limit = f"the book has {pages} pages, but at this trim KDP binds {most} on {book.keys.stock} paper"
        warn(f'{limit}; printer = "kdp" would split it into volumes')
