"""An edition's recipe, and the draft of it that is on screen until it is made."""

from pathlib import Path
from typing import NamedTuple

from loopdeck.desk.edition.changes import Change, changed
from loopdeck.errors import Refused, at
from loopdeck.files import history
from loopdeck.files.reading import decode, read_bytes
from loopdeck.files.writing import current, write_files

RECIPE = "recipe.toml"


class Shown(NamedTuple):
    text: str
    is_saved: bool

    @property
    def version(self) -> str:
        return history.fingerprint(self.text.encode())


class RecipeFile:
    """The draft waits in the recipe's history, so it outlasts the page and the desk. Its name says which
    version of the recipe it was made from, so it can never overwrite what somebody has typed since."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / RECIPE

    def _saved(self) -> bytes | None:
        with at(RECIPE):
            return read_bytes(self.path) if self.path.exists() else None

    def _draft_of(self, saved: bytes | None) -> Path:
        return history.folder_of(self.path) / f"draft-{history.fingerprint(saved)}.toml"

    def read(self) -> Shown:
        saved = self._saved()
        draft = current(self._draft_of(saved))
        return Shown(_text(saved) if draft is None else draft.decode(), draft is None)

    def set_aside(self) -> list[Path]:
        """Drafts of other versions of the recipe, the newest last."""
        drafts = set(history.folder_of(self.path).glob("draft-*.toml")) - {self._draft_of(self._saved())}
        return sorted(drafts, key=lambda draft: draft.stat().st_mtime)

    def _as_shown(self, version: str) -> Shown:
        if (shown := self.read()).version != version:
            raise Refused("the recipe was changed elsewhere, so that was not done. This is how it is now")
        return shown

    def change(self, change: Change, version: str) -> None:
        with history.locked(self.path, start=True):
            saved = self._saved()
            text = changed(self._as_shown(version).text, change)
            draft = None if text == _text(saved) else text.encode()
            write_files({self._draft_of(saved): draft}, history=False)

    def discard(self) -> None:
        with history.locked(self.path):
            write_files({self._draft_of(self._saved()): None}, history=False)

    def settle_drafts(self, take_up: bool) -> None:
        """Forget those that were set aside, or put the newest of them on screen."""
        with history.locked(self.path):
            drafts = self.set_aside()
            files = {self._draft_of(self._saved()): current(drafts[-1])} if drafts and take_up else {}
            write_files(dict.fromkeys(drafts[-1:] if take_up else drafts) | files, history=False)

    def save(self, version: str) -> None:
        """The old recipe goes to its history, as any input does that is overwritten."""
        with history.locked(self.path, start=True):
            saved, shown = self._saved(), self._as_shown(version)
            if not shown.is_saved:
                text = shown.text.replace("\n", "\r\n") if b"\r\n" in (saved or b"") else shown.text
                files = {self.path: text.encode(), self._draft_of(saved): None}
                write_files(files, unchanged={self.path: saved})


def _text(content: bytes | None) -> str:
    with at(RECIPE):
        return decode(content).replace("\r\n", "\n") if content else ""
