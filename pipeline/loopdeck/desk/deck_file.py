"""A deck at the desk: its report, and edits that go through the same jobs as the commands."""

import threading
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import Literal

from msgspec import Struct

from loopdeck.deck import Deck, Entry, edits, load_deck
from loopdeck.desk.finishing import Notes
from loopdeck.desk.sketch_file import SketchFile
from loopdeck.errors import InputError, Refused, quoted
from loopdeck.files import history
from loopdeck.files.reading import read_bytes
from loopdeck.files.writing import write_files
from loopdeck.jobs import edit
from loopdeck.jobs.import_ import Arrivals, add, import_boards
from loopdeck.jobs.replace import replace_puzzles
from loopdeck.jobs.report import report_files
from loopdeck.model.sketch import Sheet
from loopdeck.words import counted, some
from loopdeck.workers.context import Context

#: A report's files, by name.
Report = dict[str, bytes]

NEW_BOARD = "new"
_DONE = {"replace": "Replaced", "drop": "Dropped", "pin": "Pinned", "unpin": "Unpinned", "move": "Moved"}


class DeckEdit(Struct):
    verb: Literal["replace", "drop", "pin", "unpin", "move", "undo", "redo"]
    #: Of the deck that the page showed. In any other, the same IDs may mean other puzzles.
    version: str
    ids: list[str] = []
    before: str | None = None
    after: str | None = None


class DeckFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        # The charts cannot be drawn in two threads at once.
        self._asking, self._drawing = threading.Lock(), threading.Lock()
        self._report: tuple[str, Future[Report]] | None = None
        self._context = Context()  # it keeps the explanations, so that an edit solves only what is new
        self._sketches: dict[str, SketchFile] = {}

    def version(self) -> str:
        return history.fingerprint(read_bytes(self.path))

    def report(self) -> tuple[str, Future[Report]]:
        """The deck's version, and its report, which is never written."""
        with self._asking:
            version = self.version()
            if not self._report or self._report[0] != version:
                deck, report = load_deck(self.path, tolerant=True), Future[Report]()
                threading.Thread(target=self._draw, args=(deck, report), daemon=True).start()
                self._report = version, report
            return self._report

    def _draw(self, deck: Deck, report: Future[Report]) -> None:
        folder = history.folder_of(self.path)  # where no earlier report is
        try:
            with self._drawing:
                files = report_files([(self.path, deck)], folder, [], self._context)
            report.set_result(
                {path.relative_to(folder).as_posix(): data or b"" for path, data in files.items()}
            )
        except Exception as error:
            report.set_exception(error)

    def edit(self, asked: DeckEdit) -> list[str]:
        """Gives what there is to say."""
        path, ids, notes = self.path, asked.ids, Notes()
        context = Context(progress=notes)
        with history.locked(path, start=True):
            if asked.version != self.version():
                raise Refused(f"{path.name} has changed since this page was drawn, so nothing was done")
            if asked.verb in ("undo", "redo"):
                (edit.undo if asked.verb == "undo" else edit.redo)(path, context)
                warnings = [line for line in notes.lines if line.startswith("Warning")]
                return ["Undone." if asked.verb == "undo" else "Redone.", *warnings]
            if not ids or (asked.verb == "move" and len(ids) > 1):
                raise InputError(f"choose {'one puzzle' if ids else 'a puzzle'} to {asked.verb}")
            if asked.verb == "replace":
                replace_puzzles(path, ids, context)
            elif asked.verb == "move":
                where = {"before": asked.before, "after": asked.after}
                edit.edit_file(path, lambda deck: edits.move(deck, ids[0], **where), context)
            else:
                change = {"drop": edits.drop, "pin": edits.pin, "unpin": edits.unpin}[asked.verb]
                edit.edit_file(path, lambda deck: change(deck, ids), context)
        return [f"{_DONE[asked.verb]} {some(ids)}.", *notes.lines]

    def sketch(self, board: str) -> SketchFile:
        """Where a puzzle is set afresh: a file among the deck's history, so that a built folder stays as it
        is. `board` is the start of the puzzle's key, or NEW_BOARD."""
        if board not in self._sketches:
            deck = load_deck(self.path, tolerant=True)
            if board == NEW_BOARD:
                first = Sheet("", deck.entries[-1].puzzle.with_clues(()))
            else:
                entry = deck.entries[_place_of(deck, board)]
                first = Sheet(entry.id, entry.puzzle, entry.solution)
            self._sketches[board] = SketchFile(history.folder_of(self.path) / f"sketch-{board}.txt", first)
        return self._sketches[board]

    def put_back(self, board: str, new: Entry) -> list[str]:
        """A puzzle takes the place of the one that it was set from, with its ID, title and note."""
        notes = Notes()
        context = Context(progress=notes)

        def change(deck: Deck) -> Deck:
            entries, place = list(deck.entries), _place_of(deck, board)
            edits.unpinned(deck, [deck.handles()[place]])
            old = entries.pop(place)
            others = replace(deck, entries=tuple(entries), games=())
            # Adding it to the others proves it, grades it, and refuses a repeat.
            made = add(others, Arrivals([replace(new, id=old.id)], []), context).entries[-1]
            if made.puzzle != old.puzzle:
                old = old.mended(
                    puzzle=made.puzzle, solution=made.solution, grade=made.grade, hints=made.hints
                )
            notes.note(f"{old.id} is back in {self.path.name}.")
            return replace(deck, entries=(*entries[:place], old, *entries[place:]))

        edit.edit_file(self.path, change, context, proving=True)
        write_files({self.sketch(board).path: None}, history=False)  # its work is in the deck
        del self._sketches[board]
        return notes.lines


def _place_of(deck: Deck, board: str) -> int:
    for place, entry in enumerate(deck.entries):
        if board and entry.has_clues and entry.key.startswith(board):
            return place
    raise Refused("that puzzle is no longer in the deck, or its clues cannot be read")


def deck_named(folder: Path, name: str) -> Path:
    """A deck that the user has named. It must be within the desk's folder, even by way of links."""
    try:
        path = (folder / name).resolve()
        is_other = path.exists() and not path.is_file()
    except (OSError, ValueError, RuntimeError):
        raise InputError(f"{quoted(name)} is not a file name") from None
    if not path.is_relative_to(folder):
        raise InputError(f"{quoted(name)} is outside the desk's folder")
    if is_other or path.suffix.lower() != ".json" or any(p[0] == "." for p in path.relative_to(folder).parts):
        raise InputError(f"{quoted(name)} is not a deck's name, such as deck.json")
    return path


def add_to_deck(path: Path, entry: Entry, seconds: float) -> list[str]:
    """As `edit add` does, or as `import` does if there is no such deck yet."""
    notes, new = Notes(), Arrivals([entry], [])
    context = Context(progress=notes)
    if path.exists():
        deck = edit.edit_file(path, lambda old: add(old, new, context, seconds=seconds), context)
    else:
        deck = import_boards([entry], path, context, seconds=seconds)
    size = counted(len(deck.entries), deck.genre.noun)
    return [f"Verified, and added to {path.name} as {deck.entries[-1].id}. It has {size}.", *notes.lines]
