"""What the PDFs need besides a deck: the solver's steps, and a book file."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from loopdeck.deck import Deck, Entry, Hints
from loopdeck.deduce.explain import explanation, sticking_cells
from loopdeck.deduce.hints import hints, strong_steps
from loopdeck.errors import Undecided, at
from loopdeck.jobs.explain import full_trace
from loopdeck.model import Grid, Puzzle
from loopdeck.publish.manifest import manifest_beside
from loopdeck.publish.print.book import check_book
from loopdeck.publish.print.chapter_edits import accepted_names
from loopdeck.publish.print.chapters import check_chapters
from loopdeck.publish.print.press import Solved, Solver
from loopdeck.recipe.book import load_table, moved, read_book
from loopdeck.workers.context import Context

_PUZZLES_PER_TASK = 8


def solver(context: Context) -> Solver:
    def solve(entries: Sequence[Entry]) -> Iterator[Solved | None]:
        starts = range(0, len(entries), _PUZZLES_PER_TASK)
        tasks = (([entry.puzzle for entry in entries[n : n + _PUZZLES_PER_TASK]],) for n in starts)
        for done, solved in enumerate(chain.from_iterable(context.workers.map(_all_solved, tasks)), 1):
            context.progress.update("preparing pages", done, len(entries))
            yield solved

    return solve


def _all_solved(puzzles: list[Puzzle]) -> list[Solved | None]:
    return [*map(_solved, puzzles)]


def _solved(puzzle: Puzzle) -> Solved | None:
    try:
        path = full_trace(puzzle)
        named, placeless = Hints(*hints(path)), hints(path, coordinates=False)[0]
        return Solved(explanation(path), named, placeless, sticking_cells(path), strong_steps(path))
    except Undecided:
        return None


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
