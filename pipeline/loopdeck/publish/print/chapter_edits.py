"""What a change to a deck does to a book that has chapters of its own."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct, ValidationError, convert

from loopdeck.deck import Deck, Entry
from loopdeck.deck.edits import extended, slotted
from loopdeck.errors import InputError, quoted
from loopdeck.genres import GENRES
from loopdeck.model import Puzzle
from loopdeck.publish.manifest import recorded_books
from loopdeck.publish.print.book.chapters import divided
from loopdeck.publish.print.book.lists import items
from loopdeck.recipe.book import Book, Chapter, read_book
from loopdeck.words import some


class _Lists(Struct):
    chapter: tuple[Chapter, ...] = ()


class Listing(NamedTuple):
    """A book's chapters, as one deck meets them. In a book of several, a run may cross from deck to deck."""

    chapters: Sequence[Chapter]
    ids_before: Sequence[str] = ()
    ids_after: Sequence[str] = ()

    def of(self, entries: Sequence[Entry]) -> dict[str, set[int]]:
        """The chapters whose lists reach each ID, if the deck has these entries."""
        ids = [*self.ids_before, *(entry.id for entry in entries), *self.ids_after]
        reached: dict[str, set[int]] = {}
        for item in items(self.chapters, ids):
            for place in item.span:
                reached.setdefault(ids[place], set()).add(item.chapter)
        return reached


def chaptered(tables: Mapping[str, Any], deck: Deck, folder: Path) -> dict[str, Book]:
    """Those of these books that have chapters of their own. An unreadable one is its export's concern."""
    books = {}
    for name, table in tables.items():
        with suppress(InputError):
            if isinstance(table, dict) and table.get("chapter"):
                others = [*GENRES.values()] if "decks" in table else []
                books[name] = read_book(table, [deck.genre, *others], folder)
    return books


def accepted_names(path: Path, deck: Deck) -> set[str]:
    """What chapters have already listed, in the books that were made of the deck at this path."""
    names = set[str]()
    for table in (deck.origin.get("recipe", {}).get("book"), *recorded_books(path).values()):
        # Only the lists are read, since a book of several decks cannot be read in full with this one.
        with suppress(ValidationError):
            for chapter in convert(table, _Lists).chapter:
                names.update(chapter.puzzles or ())
    return names


def book_notes(books: Mapping[str, Book], before: Deck, after: Deck) -> Iterator[str]:
    for name, book in books.items():
        if clauses := _changes(before, after, book):
            yield f"In {name}, {'; '.join(clauses)}."


def topped_up(deck: Deck, new: Sequence[Entry], listings: Sequence[Listing]) -> Deck:
    """As `slotted`, unless that would put a listed puzzle among another chapter's. Then the new puzzles
    that chapters list go at the end, in the order of their IDs, as the lists foresaw."""
    by_score, at_the_end = slotted(deck, new), set[str]()
    for listing in listings:
        foreseen = listing.of([*deck.entries, *new])
        scored = listing.of(by_score.entries)
        if any(scored.get(name) != chapters for name, chapters in foreseen.items()):
            at_the_end.update(foreseen)
    if not at_the_end:
        return by_score
    grown = extended(deck, [entry for entry in new if entry.id in at_the_end])
    return slotted(grown, [entry for entry in new if entry.id not in at_the_end])


def _changes(before: Deck, after: Deck, book: Book) -> list[str]:
    """Clauses such as "RT03 moves from chapter 2 to chapter 1"."""
    was, now = _homes(before, book), _homes(after, book)
    # A puzzle that gives way to another under its ID has only been replaced.
    gone = {entry.id: entry.puzzle for entry in before.entries if entry.puzzle not in now}
    moves: dict[tuple[str, str], list[str]] = {}
    for entry in after.entries:
        earlier = entry.puzzle if entry.puzzle in was else gone.pop(entry.id, entry.puzzle)
        moves.setdefault((was.get(earlier, ""), now[entry.puzzle]), []).append(entry.id)
    for name, puzzle in gone.items():
        moves.setdefault((was[puzzle], ""), []).append(name)
    clauses = [_clause(names, old, new) for (old, new), names in moves.items() if old != new]
    order = [entry.puzzle for entry in before.entries], [entry.puzzle for entry in after.entries]
    if not clauses and was == now and order[0] != order[1]:
        kept = "its chapter and its place" if list(was) == list(now) else "its chapter"
        clauses.append(f"every {after.genre.noun} keeps {kept}")
    return clauses


def _homes(deck: Deck, book: Book) -> dict[Puzzle, str]:
    """Each puzzle's chapter, in the order of the book."""
    names = [
        f"chapter {number}" + (f" ({quoted(chapter.title)})" if chapter.title else "")
        for number, chapter in enumerate(book.chapters, 1)
    ]
    parts = zip([*names, "the extra puzzles at the end"], divided(deck, book, book.chapters), strict=True)
    return {entry.puzzle: name for name, entries in parts for entry in entries}


def _clause(names: list[str], old: str, new: str) -> str:
    s = "s" if len(names) == 1 else ""
    if old and new:
        return f"{some(names)} move{s} from {old} to {new}"
    return f"{some(names)} leave{s} {old}" if old else f"{some(names)} join{s} {new}"
