"""A deck, as the public API shows it. Each edit gives a new one, and only `save` writes."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from loopdeck import deck as decks
from loopdeck.api.board import Board
from loopdeck.api.calling import File, is_content, working
from loopdeck.deck import edits
from loopdeck.edition.review import review
from loopdeck.errors import InputError
from loopdeck.formats import inputs
from loopdeck.formats.headless import rows_are
from loopdeck.formats.playtest import read_playtest
from loopdeck.jobs import edit, import_
from loopdeck.jobs.regrade import regrade
from loopdeck.jobs.replace import replaced
from loopdeck.jobs.verify import verify_deck
from loopdeck.publish.webpage import render
from loopdeck.verify import DEFAULT_TIMEOUT
from loopdeck.words import counted
from loopdeck.workers.context import Context

if TYPE_CHECKING:
    import pandas as pd

_MOST_DRAWN = 120


class Deck:
    """Boards by ID, in order. Get one from `generate`, `design`, `build` or `load`. It draws itself in
    Jupyter."""

    def __init__(
        self, deck: decks.Deck, _files: dict[Path, bytes] | None = None, _edited: bool = False
    ) -> None:
        self._deck, self._edited = deck, _edited
        # What its files held when last read or saved. Shared with the decks that are edited from it.
        self._files = {} if _files is None else _files

    def __len__(self) -> int:
        return len(self._deck.entries)

    def __iter__(self) -> Iterator[Board]:
        return map(_board, self._deck.entries)

    def __getitem__(self, key: str | int) -> Board:
        """A board by its ID or position."""
        entries = self._deck.entries
        return _board(entries[key] if isinstance(key, int) else {entry.id: entry for entry in entries}[key])

    def verify(self, *, timeout: float = DEFAULT_TIMEOUT) -> list[str]:
        """What the independent verifier finds wrong; empty if every puzzle is proven."""
        result = verify_deck(self._deck, self._deck.to_json(), Context(), timeout)
        return [f"{problem.id}: {problem.message}" for problem in result.problems]

    def table(self, playtest: File | None = None) -> "pd.DataFrame":
        """A row for each puzzle, with the columns of puzzles.csv, and the times of a `playtest` file."""
        from loopdeck.publish.report.playtest import compare, identified
        from loopdeck.publish.report.table import puzzle_table, with_times

        timings = identified(read_playtest(Path(playtest)), [self._deck]) if playtest else []
        table = puzzle_table(review(self._deck, Context()))
        return with_times(table, compare(table, list(table["key"]), timings)) if timings else table

    def save(self, path: File) -> None:
        """Verify the deck, then write it. Edits are refused if the file has changed since it was loaded."""
        place = Path(path).resolve()
        expected = self._files.get(place) if self._edited else None
        with working() as context:
            self._files[place] = edit.save(self._deck, Path(path), context, expected, self._files)

    def drop(self, *ids: str) -> "Deck":
        """Without these puzzles."""
        return self._as(edits.drop(self._deck, ids))

    def move(self, id: str, *, before: str | None = None, after: str | None = None) -> "Deck":
        """With a puzzle just before or just after another."""
        return self._as(edits.move(self._deck, id, before=before, after=after))

    def sort(self) -> "Deck":
        """With each size in rising order of score."""
        return self._as(edits.sort(self._deck))

    def rename(self, id: str, new: str) -> "Deck":
        """With another ID for a puzzle."""
        return self._as(edits.rename(self._deck, id, new))

    def renumber(self) -> "Deck":
        """Numbered from 1, in its order."""
        return self._as(edits.renumber(self._deck))

    def pin(self, *ids: str) -> "Deck":
        """With these puzzles safe from `replace` and `drop`."""
        return self._as(edits.pin(self._deck, ids))

    def unpin(self, *ids: str) -> "Deck":
        """With these puzzles no longer pinned."""
        return self._as(edits.unpin(self._deck, ids))

    def set(self, id: str | None = None, **texts: str) -> "Deck":
        """With a new title or imprint; or, given an ID, a puzzle's title, author, note, gentle or strong."""
        return self._as(edits.set_values(self._deck, texts, id))

    def add(
        self,
        *sources: "Deck | Board | File",
        skip_broken: bool = False,
        timeout: float = DEFAULT_TIMEOUT,
        genre: str | None = None,
    ) -> "Deck":
        """With other decks and boards, or whatever `read` takes, at its end."""
        with rows_are(genre):
            new = import_.arrivals(item for source in sources for item in _unwrapped(source))
        with working() as context:
            return self._as(import_.add(self._deck, new, context, skip_broken=skip_broken, seconds=timeout))

    def regrade(self, *ids: str, hints: bool = False) -> "Deck":
        """With today's grades, for these puzzles or for all. With `hints`, even reworded ones are renewed."""
        with working() as context:
            return self._as(regrade(self._deck, context, hints=hints, names=ids))

    def replace(
        self, *ids: str, grade: str | None = None, seed: int | None = None, loose: bool = False, jobs: int = 1
    ) -> "Deck":
        """With fresh puzzles in these places."""
        with working(jobs) as context:
            return self._as(replaced(self._deck, ids, context, seed=seed, loose=loose, grade=grade))

    def _as(self, deck: decks.Deck) -> "Deck":
        return Deck(deck, self._files, _edited=True)

    def _repr_html_(self) -> str:
        drawn = (entry for entry in self._deck.entries[:_MOST_DRAWN] if not entry.fault)
        figures = [(entry, Board(entry)._repr_svg_(22)) for entry in drawn]
        return render("api/deck.html", summary=repr(self), figures=figures)

    def __repr__(self) -> str:
        return f"{self._deck.title}: {counted(len(self), self._deck.genre.noun)}"


def _board(entry: decks.Entry) -> Board:
    if entry.fault:
        raise InputError(f"{entry.id} cannot be read: {entry.fault}")
    return Board(entry)


def _unwrapped(source: Deck | Board | File) -> list[str | decks.Entry | decks.Deck]:
    if isinstance(source, Deck):
        list(source)  # refuses a puzzle that cannot be read
        return [source._deck]
    if isinstance(source, Board):
        return [source._entry]
    return (
        [*inputs.complete(inputs.read_text(str(source)), named=False)]
        if is_content(source)
        else [str(source)]
    )
