"""A book of one deck or several: its file, checked against them, and its PDFs."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath
from typing import Any

from loopdeck.deck import Deck
from loopdeck.deck.naming import only
from loopdeck.edition.atlas import with_grade, without_stock_hints
from loopdeck.edition.chapter_notes import accepted_names
from loopdeck.edition.example import example
from loopdeck.edition.study import explanations
from loopdeck.errors import at
from loopdeck.model import Grid
from loopdeck.publish.manifest import manifest_beside
from loopdeck.publish.print.book.binding import check_book, check_ids, print_book
from loopdeck.publish.print.book.cover import print_cover
from loopdeck.publish.print.book.lists import check_lists
from loopdeck.publish.print.book.volume import by_genre, together
from loopdeck.publish.print.common.volumes import named
from loopdeck.recipe.book import load_table, moved, read_book
from loopdeck.workers.context import Context

#: A paperback is a folder with both of the others, for which the book is typeset only once.
BOOK_FORMATS = ("book", "cover", "paperback")


def checked_book(
    table: dict[str, Any],
    origin: Path,
    decks: Sequence[Deck],
    folder: Path,
    grids: Iterable[Grid],
    ids: Sequence[str],
    accepted: Collection[str],
) -> dict[str, Any]:
    """A book's table that was written in `origin`, as `folder` records it. It is refused unless it suits
    puzzles of these sizes and IDs."""
    book = read_book(table, [deck.genre for deck in decks], origin)
    check_book(decks, book, grids)
    if len(decks) > 1:
        check_ids(book, ids)
    check_lists(book.chapters, ids, accepted)
    return moved(table, origin, folder)


def book_for(path: Path, decks: Sequence[Deck], file: Path | None) -> dict[str, Any]:
    """`path` is the first deck's. With no book file, the book is the one that its recipe asked for."""
    entries = together(decks).entries
    grids = dict.fromkeys(entry.puzzle.grid for entry in entries)
    with at(str(file or f"{path}: its recipe's book")):
        table, origin = (load_table(file), file.parent) if file else (_recorded(path, decks), path.parent)
        ids, accepted = [entry.id for entry in entries], accepted_names(path, decks[0])
        return checked_book(table, origin, decks, path.parent, grids, ids, accepted)


def _recorded(path: Path, decks: Sequence[Deck]) -> dict[str, Any]:
    """It counts only if it is for as many decks."""
    manifest = manifest_beside(path)
    built = [e.options.get("book") for e in manifest.exports if e.by_build] if manifest else []
    for table in (*built, decks[0].origin.get("recipe", {}).get("book")):
        if isinstance(table, dict):
            names = table.get("decks")
            return table if len(decks) == (len(names) if isinstance(names, list) else 1) else {}
    return {}


def render_book(
    decks: Sequence[Deck],
    form: str,
    table: Mapping[str, Any],
    folder: Path,
    context: Context,
    ids: Sequence[str] = (),
) -> list[bytes] | dict[str, bytes]:
    """A book's volumes or their covers, or a paperback's files by name. With `ids`, of only those puzzles."""
    book = read_book(table, [deck.genre for deck in decks], folder)
    examples = {name: example(deck) for name, deck in by_genre(decks).items()}
    parts = []
    for deck in map(without_stock_hints, decks):
        if entries := only(deck.entries, ids):
            parts.append(replace(deck, entries=tuple(map(with_grade, entries))))
    volumes = print_book(parts, book, examples, partial(explanations, context))
    books = [each.content for each in volumes]
    if form == "book":
        return books
    covers = [print_cover(each.volume, each.pages, examples) for each in volumes]
    if form == "cover":
        return covers
    files = named(PurePath("book.pdf"), books) | named(PurePath("cover.pdf"), covers)
    return {path.name: content for path, content in files.items()}
