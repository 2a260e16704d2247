"""A deck's book file, checked against the deck."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any

from loopdeck.deck import Deck
from loopdeck.errors import at
from loopdeck.model import Grid
from loopdeck.publish.manifest import manifest_beside
from loopdeck.publish.print.book import check_book
from loopdeck.publish.print.chapter_edits import accepted_names
from loopdeck.publish.print.chapters import check_chapters
from loopdeck.recipe.book import load_table, moved, read_book


def checked_book(
    table: dict[str, Any],
    origin: Path,
    deck: Deck,
    folder: Path,
    grids: Iterable[Grid],
    ids: Sequence[str],
    accepted: Collection[str],
) -> dict[str, Any]:
    """A book's table that was written in `origin`, as the deck's `folder` records it. It is refused
    unless it suits puzzles of these sizes and IDs."""
    book = read_book(table, deck.genre, origin)
    check_book(deck, book, grids)
    check_chapters(book, ids, accepted)
    return moved(table, origin, folder)


def book_for(path: Path, deck: Deck, file: Path | None) -> dict[str, Any]:
    """With no book file, the deck's book is the one that its recipe asked for."""
    grids = dict.fromkeys(entry.puzzle.grid for entry in deck.entries)
    with at(str(file or f"{path}: its recipe's book")):
        table, origin = (load_table(file), file.parent) if file else (_recorded(path, deck), path.parent)
        return checked_book(
            table,
            origin,
            deck,
            path.parent,
            grids,
            [entry.id for entry in deck.entries],
            accepted_names(path, deck),
        )


def _recorded(path: Path, deck: Deck) -> dict[str, Any]:
    manifest = manifest_beside(path)
    built = [e.options.get("book") for e in manifest.exports if e.by_build] if manifest else []
    tables = (*built, deck.origin.get("recipe", {}).get("book"))
    return next((table for table in tables if isinstance(table, dict)), {})
