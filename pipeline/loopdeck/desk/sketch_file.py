"""The sketch's file is the desk's only memory: it is read for each request, and written for each change."""

from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from loopdeck.desk.changes import Change, Load, New, Step, only_sheet
from loopdeck.desk.places import kind_of
from loopdeck.errors import InputError, Refused, at
from loopdeck.files import history
from loopdeck.files.reading import decode
from loopdeck.files.writing import current, write_files
from loopdeck.formats.board_text import example
from loopdeck.formats.sheet import write_sheet
from loopdeck.jobs import edit
from loopdeck.model.sketch import Sheet
from loopdeck.workers.context import Context

MOST_BYTES = 256 * 1024  # the largest board, with all of its links drawn, takes a fifth of this


class Saved(NamedTuple):
    version: str
    sheet: Sheet


class SketchFile:
    def __init__(self, path: Path, first: Sheet | None = None) -> None:
        """It holds the `first` sheet until something is written."""
        self.path, self.first = path, first or only_sheet(example().strip("'"))
        self._written: bytes | None = None

    def _content(self) -> bytes | None:
        try:
            if self.path.is_file() and self.path.stat().st_size > MOST_BYTES:
                raise InputError(f"{self.path.name}: larger than a sketch's limit of {MOST_BYTES // 1024} KB")
            return current(self.path)
        except OSError as error:
            raise InputError(f"{self.path.name}: cannot be read ({error.strerror})") from None

    def read(self) -> Saved:
        return self._saved(self._content())

    def _saved(self, content: bytes | None) -> Saved:
        if not (content and content.strip()):
            return Saved(history.fingerprint(write_sheet(self.first).encode()), self.first)
        with at(self.path.name):
            return Saved(history.fingerprint(content), _sheet_of(content))

    def change(self, change: Change, board: str) -> None:
        """The change is made to the file as it is now, whoever wrote that. `board` is the game and size
        that the page was showing."""
        with history.locked(self.path, start=True):
            old = self._content()
            if isinstance(change, Step):
                (edit.undo if change.way == "undo" else edit.redo)(self.path, Context())
                self._written = self._content()
            elif isinstance(change, New | Load):
                self._write(old, change.sheet())
            else:
                sheet = self._saved(old).sheet
                if board != kind_of(sheet.puzzle):
                    raise Refused(f"{self.path.name} now holds another board, so that change was not made")
                if (changed := change.apply(sheet)) != sheet:
                    self._write(old, changed)

    def _write(self, old: bytes | None, sheet: Sheet) -> None:
        path, before = self.path, old or write_sheet(self.first).encode()
        new = (_heading(before) + write_sheet(sheet)).encode()
        if new == old:
            return
        files = history.keeping(path, before, new)
        if old and old != self._written:
            # Clicks soon fill the history, and must not push out what somebody typed.
            files[history.folder_of(path) / f"found-{history.fingerprint(old)}{path.suffix}"] = old
        write_files(files | {path: new}, unchanged={path: old}, history=False)
        self._written = new


@lru_cache(maxsize=8)
def _sheet_of(content: bytes) -> Sheet:
    return only_sheet(decode(content))


def _heading(content: bytes) -> str:
    """The comments at the top of a file."""
    try:
        lines = decode(content).splitlines()
    except InputError:
        return ""
    return "".join(f"{line}\n" for line in takewhile(lambda line: line.strip()[:1] in ("#", ""), lines))
