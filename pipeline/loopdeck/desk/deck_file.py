"""A deck at the desk: its report, and edits that go through the same jobs as the commands."""

import threading
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import Struct

from loopdeck.deck import Deck, Entry, edits, load_deck
from loopdeck.desk.sketch_file import SketchFile
from loopdeck.desk.wording import Notes
from loopdeck.errors import InputError, Refused, quoted
from loopdeck.files import history
from loopdeck.files.reading import read_bytes
from loopdeck.formats.playtest import Timing, read_playtest
from loopdeck.jobs import edit, telling
from loopdeck.jobs.import_ import Arrivals, add, import_boards
from loopdeck.jobs.regrade import regrade
from loopdeck.jobs.replace import replace_puzzles
from loopdeck.jobs.report import KEPT_TIMES, report_files
from loopdeck.model.sketch import Sheet
from loopdeck.workers.context import Context

NEW_BOARD = "new"
_DRAWING = threading.Lock()  # the charts cannot be drawn in two threads at once


class Gone(Refused):
    """A page is about a puzzle that has left its deck."""


class Report(NamedTuple):
    version: str
    deck: Deck
    #: By name. They are never written.
    files: Future[dict[str, bytes]]


class DeckEdit(Struct):
    verb: Literal["replace", "drop", "pin", "unpin", "move", "undo", "redo"]
    #: Of the deck that the page showed. In any other, the same IDs may mean other puzzles.
    version: str
    ids: list[str] = []
    before: str | None = None
    after: str | None = None


class DeckFile:
    def __init__(self, path: Path, playtest: Path | None = None, name: str = "") -> None:
        """In an edition, it has a `name`."""
        self.path, self.name, self._playtest = path, name or path.name, playtest
        self._is_in_edition = bool(name)
        self._asking = threading.Lock()
        self._report: tuple[object, Report] | None = None  # with what it was drawn from
        self._context = Context()  # it keeps the explanations, so that an edit solves only what is new
        self._sketches: dict[str, SketchFile] = {}

    def version(self) -> str:
        return history.fingerprint(read_bytes(self.path))

    def report(self) -> Report:
        with self._asking:
            version, times = self.version(), self._times_file()
            source = version, times and times.is_file() and times.stat().st_mtime_ns
            if not self._report or self._report[0] != source:
                report = Report(version, deck := load_deck(self.path, tolerant=True), Future())
                timings = self._timings(times, deck) if times else []
                threading.Thread(target=self._draw, args=(report, timings), daemon=True).start()
                self._report = source, report
            return self._report[1]

    def _times_file(self) -> Path | None:
        """The playtest that was given; or that of the deck's build, or of a report beside the deck."""
        folder = self.path.resolve().parent
        root = folder.parent.parent if folder.parent.name == "generated" else folder
        kept = root / "reports" / KEPT_TIMES
        return self._playtest or (kept if kept.is_file() else None)

    def _timings(self, file: Path, deck: Deck) -> list[Timing]:
        """Without those of the decks that were built with this one."""
        built, theirs = self.path.resolve().parent.parent, set[str]()
        for path in built.glob("*/deck.json") if built.name == "generated" else ():
            with suppress(InputError):
                theirs |= _names_in(load_deck(path, tolerant=True))
        theirs -= _names_in(deck)
        return [each for each in read_playtest(file) if (each.key or each.id.casefold()) not in theirs]

    def _draw(self, report: Report, timings: list[Timing]) -> None:
        folder = history.folder_of(self.path)  # where no earlier report is
        try:
            with _DRAWING:
                files = report_files([(self.path, report.deck)], folder, timings, self._context)
            report.files.set_result(
                {p.relative_to(folder).as_posix(): data or b"" for p, data in files.items()}
            )
        except Exception as error:
            report.files.set_exception(error)

    def edit(self, asked: DeckEdit) -> list[str]:
        """Gives all that the command would say."""
        path, verb, ids, notes = self.path, asked.verb, asked.ids, Notes()
        context = Context(progress=notes)
        with history.locked(path, start=True):
            if asked.version != self.version():
                raise Refused(f"{self.name} has changed since this page was drawn, so nothing was done")
            if verb in ("undo", "redo"):
                said = (telling.undo if verb == "undo" else telling.redo)(path, context)
            elif not ids or (verb == "move" and len(ids) > 1):
                raise InputError(f"choose {'one puzzle' if ids else 'a puzzle'} to {verb}")
            elif verb == "replace":
                said = [
                    f"Replaced {telling.swap_words(*swap)}." for swap in replace_puzzles(path, ids, context)
                ]
            elif verb == "move":
                said = telling.move(path, ids[0], asked.before, asked.after, context)
            else:
                job = {"drop": telling.drop, "pin": telling.pin, "unpin": telling.unpin}[verb]
                said = job(path, ids, context)
        return [*map(self._reword, (*said, *notes.lines))]

    def _reword(self, line: str) -> str:
        """Whoever makes an edition never sees its files."""
        if not self._is_in_edition:
            return line
        if line.startswith("Older than the deck") and "../book.pdf" in line:
            return "The book takes in this change when you next make or download it."
        return line.replace(str(self.path), self.name)

    def opened(self, board: str) -> Entry | None:
        """The puzzle that is about to be set afresh. `board` is the start of its key, or NEW_BOARD."""
        deck = load_deck(self.path, tolerant=True)
        entry = None if board == NEW_BOARD else deck.entries[_place_of(deck, board)]
        empty = Sheet("", deck.entries[-1].puzzle.with_clues(()))
        first = Sheet(entry.id, entry.puzzle, entry.solution) if entry else empty
        # Among the deck's history, so that a built folder stays as it is.
        self._sketches[board] = SketchFile(history.folder_of(self.path) / f"sketch-{board}.txt", first)
        return entry

    def sketch(self, board: str) -> SketchFile:
        if board not in self._sketches:
            self.opened(board)
        return self._sketches[board]

    def has_draft(self, board: str) -> bool:
        """Whether work on it was left, and never put back."""
        try:
            sketch = self.sketch(board)
            return sketch.read().sheet != sketch.first
        except InputError:
            return True
        except Gone:
            return False

    def drafts(self) -> list[str]:
        files = history.folder_of(self.path).glob("sketch-*.txt")
        return [*filter(self.has_draft, (file.stem.removeprefix("sketch-") for file in files))]

    def put_back(self, board: str, new: Entry) -> list[str]:
        """A puzzle takes the place of the one that it was set from, with its ID, title and note. Its hints
        fare as they do in `regrade`."""
        notes, sketch = Notes(), self.sketch(board)
        context = Context(progress=notes)

        def change(deck: Deck) -> Deck:
            entries, place = list(deck.entries), _place_of(deck, board)
            handle = deck.handles()[place]
            edits.unpinned(deck, [handle])
            old = entries.pop(place)
            others = replace(deck, entries=tuple(entries), games=())
            # Adding it to the others proves it, grades it, and refuses a repeat.
            made = add(others, Arrivals([replace(new, id=old.id)], []), context).entries[-1]
            notes.note(f"{old.id} is back in {self.name}{', with its own ID' * (new.id != old.id)}.")
            if made.puzzle == old.puzzle:
                return deck
            entry = old.mended(puzzle=made.puzzle, solution=made.solution, grade=made.grade)
            if made.solution != old.solution:
                notes.note("Its loop has changed, so its hints are written afresh.")
                entry = entry.mended(hints=made.hints, stock=made.stock)
            changed = replace(deck, entries=(*entries[:place], entry, *entries[place:]))
            return regrade(changed, context, names=[handle])

        edit.edit_file(self.path, change, context, proving=True)
        sketch.delete()  # its work is in the deck
        self._sketches.pop(board, None)
        return notes.lines


def _names_in(deck: Deck) -> set[str]:
    """By which a playtest may know its puzzles."""
    return {name for entry in deck.entries for name in (entry.key, entry.id.casefold())}


def _place_of(deck: Deck, board: str) -> int:
    for place, entry in enumerate(deck.entries):
        if board and entry.has_clues and entry.key.startswith(board):
            return place
    raise Gone("that puzzle is no longer in the deck, or its clues cannot be read")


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
        said = telling.edited(path, lambda old: add(old, new, context, seconds=seconds), context)
    else:
        said = [f"Added: {import_boards([entry], path, context, seconds=seconds).entries[0].id}."]
    return [f"Verified, and added to {path.name}.", *said, *notes.lines]
