"""A book's chapters follow its deck. So an edit names each puzzle that it puts in another chapter, and a
list that was once accepted is never refused for what an edit did."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from loopdeck.deck import Deck
from loopdeck.errors import InputError, quoted
from loopdeck.genres import GENRES
from loopdeck.model import Puzzle
from loopdeck.publish.manifest import recorded_books
from loopdeck.publish.print.book.chapters import divided
from loopdeck.recipe.book import Chapter, read_chapters
from loopdeck.words import some


def chapters_in(table: object) -> Sequence[Chapter]:
    """A book that cannot be read has none here: it is for its export to complain."""
    with suppress(InputError):
        if isinstance(table, dict):
            return read_chapters(table, [*GENRES.values()])
    return ()


def listed_names(tables: Iterable[object]) -> set[str]:
    """The IDs and runs that these books' chapters list."""
    return {name for table in tables for chapter in chapters_in(table) for name in chapter.puzzles or ()}


def accepted_names(path: Path, deck: Deck) -> set[str]:
    """What is listed in the books that were made of the deck at this path."""
    return listed_names((deck.origin.get("recipe", {}).get("book"), *recorded_books(path).values()))


def chapter_notes(tables: Mapping[str, Any], before: Deck, after: Deck) -> Iterator[str]:
    """`tables` go by the names of their books' files."""
    for book, table in tables.items():
        if chapters := chapters_in(table):
            was, now = _homes(before, chapters), _homes(after, chapters)
            moves: dict[str, list[str]] = {}
            for entry in after.entries:
                if was.get(entry.puzzle) != now[entry.puzzle]:
                    moves.setdefault(now[entry.puzzle], []).append(entry.id)
            for home, names in moves.items():
                yield f"In {book}, {some(names)} {'is' if len(names) == 1 else 'are'} now in {home}."


def _homes(deck: Deck, chapters: Sequence[Chapter]) -> dict[Puzzle, str]:
    names = [
        f"chapter {number}" + (f" ({quoted(chapter.title)})" if chapter.title else "")
        for number, chapter in enumerate(chapters, 1)
    ]
    parts = zip([*names, "the extra puzzles at the end"], divided(deck, chapters), strict=True)
    return {entry.puzzle: name for name, entries in parts for entry in entries}
