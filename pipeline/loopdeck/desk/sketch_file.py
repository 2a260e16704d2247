"""The sketch's file is the desk's only memory: it is read for each request, and written for each change."""

import re
from contextlib import suppress
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from loopdeck.desk.changes import Change, Load, New, Step, Symmetric, only_sheet
from loopdeck.desk.marks import NO_SYMMETRY
from loopdeck.desk.places import kind_of
from loopdeck.errors import InputError, LoopdeckError, Refused, at
from loopdeck.files import history
from loopdeck.files.reading import decode
from loopdeck.files.writing import current, write_files
from loopdeck.formats.board_text import example
from loopdeck.formats.sheet import write_sheet
from loopdeck.jobs import edit
from loopdeck.model.sketch import Sheet
from loopdeck.recipe.theme import orbits_of
from loopdeck.workers.context import Context

MOST_BYTES = 256 * 1024  # the largest board, with all of its links drawn, takes a fifth of this
_SYMMETRY = "# Symmetry at the desk: "


class Saved(NamedTuple):
    version: str
    sheet: Sheet
    symmetry: str = NO_SYMMETRY


class SketchFile:
    def __init__(self, path: Path, first: Sheet | None = None) -> None:
        """It holds the `first` sheet until something is written."""
        self.path, self.first = path, first or only_sheet(example().strip("'"))
        #: A copy of the file as the desk last saw it, in case another program saves over that.
        self._last_seen = history.folder_of(path) / f"last-seen{path.suffix}"

    def _content(self) -> bytes | None:
        try:
            if self.path.is_file() and self.path.stat().st_size > MOST_BYTES:
                raise InputError(f"{self.path.name}: larger than a sketch's limit of {MOST_BYTES // 1024} KB")
            return current(self.path)
        except OSError as error:
            raise InputError(f"{self.path.name}: cannot be read ({error.strerror})") from None

    def read(self) -> Saved:
        saved = self._saved(content := self._content())
        if content and content != current(self._last_seen):
            with history.locked(self.path, start=True):
                self._catch_up()
        return saved

    def _saved(self, content: bytes | None) -> Saved:
        if not (content and content.strip()):
            return Saved(history.fingerprint(write_sheet(self.first).encode()), self.first)
        with at(self.path.name):
            return _parsed(content)

    def _catch_up(self) -> bytes | None:
        """Gives the file as it is now. If another program saved it, both that version and the one that it
        replaced are kept for good, and Undo goes back to the latter."""
        now, last = self._content(), current(self._last_seen)
        if now == last:
            return now
        files, versions = {self._last_seen: now}, history.versions(self.path)
        if not (last and versions and versions[0].gave_way_to(now)):  # as after `edit undo`
            for content in filter(None, (last, now)):
                name = f"found-{history.fingerprint(content)}{self.path.suffix}"
                files[self._last_seen.with_name(name)] = content
            files |= history.keeping(self.path, last, now) if last else {}
        write_files(files, history=False)
        return now

    def found(self) -> list[Path]:
        """The versions that are kept for good, newest first."""
        files = history.folder_of(self.path).glob("found-*")
        return sorted(files, key=lambda file: file.stat().st_mtime, reverse=True)

    def change(self, change: Change, board: str) -> None:
        """The change is made to the file as it is now, whoever wrote that. `board` is the game and size
        that the page was showing."""
        with history.locked(self.path, start=True):
            old = self._catch_up()
            if isinstance(change, Step):
                (edit.undo if change.way == "undo" else edit.redo)(self.path, Context())
                write_files({self._last_seen: self._content()}, history=False)
                return
            if isinstance(change, New | Load):
                if isinstance(change, Load) and change.version and change.version != self._saved(old).version:
                    raise Refused("the board has changed since those finishes were found, so ask again")
                sheet = change.sheet()
                has_its_own = isinstance(change, New) and change.layout
                self._write(
                    old, sheet, NO_SYMMETRY if has_its_own else _symmetry_in(_heading(old or b""), sheet)
                )
                return
            _, sheet, symmetry = self._saved(old)
            if board != kind_of(sheet.puzzle):
                raise Refused(f"{self.path.name} now holds another board, so that change was not made")
            if isinstance(change, Symmetric):
                orbits_of(sheet.puzzle.rules, sheet.puzzle.grid, change.name)  # which checks it
                self._write(old, sheet, change.name)
            elif (changed := change.apply(sheet, symmetry)) != sheet:
                self._write(old, changed, symmetry)

    def start(self) -> None:
        content = write_sheet(self.first).encode()
        write_files({self.path: content, self._last_seen: content}, history=False)

    def delete(self) -> None:
        write_files({self.path: None, self._last_seen: None}, history=False)

    def _write(self, old: bytes | None, sheet: Sheet, symmetry: str) -> None:
        before = old or write_sheet(self.first).encode()
        heading = re.sub(f"^{_SYMMETRY}.*\n", "", _heading(before), flags=re.M)
        if symmetry != NO_SYMMETRY:
            heading += f"{_SYMMETRY}{symmetry}\n"
        if (new := (heading + write_sheet(sheet)).encode()) != old:
            files = history.keeping(self.path, before, new) | {self.path: new, self._last_seen: new}
            write_files(files, unchanged={self.path: old}, history=False)


@lru_cache(maxsize=8)
def _parsed(content: bytes) -> Saved:
    sheet = only_sheet(decode(content))
    return Saved(history.fingerprint(content), sheet, _symmetry_in(_heading(content), sheet))


def _heading(content: bytes) -> str:
    """The comments at the top of a file."""
    try:
        lines = decode(content).splitlines()
    except InputError:
        return ""
    return "".join(f"{line}\n" for line in takewhile(lambda line: line.strip()[:1] in ("#", ""), lines))


def _symmetry_in(heading: str, sheet: Sheet) -> str:
    """The one that the comments name, if the board can have it."""
    if named := re.search(f"^{_SYMMETRY}([a-z-]+)", heading, re.M):
        with suppress(LoopdeckError):
            orbits_of(sheet.puzzle.rules, sheet.puzzle.grid, named[1])
            return named[1]
    return NO_SYMMETRY
