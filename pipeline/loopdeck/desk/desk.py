"""What is open at the desk, and which of it a request is about."""

from pathlib import Path
from typing import Any, TypeVar

import msgspec
from flask import abort, request

from loopdeck.desk.deck_file import NEW_BOARD, DeckFile
from loopdeck.desk.edition.folder import Edition
from loopdeck.desk.edition.recipe_file import RECIPE
from loopdeck.desk.sketch_file import SketchFile
from loopdeck.errors import InputError, at
from loopdeck.files.reading import decode, read_bytes
from loopdeck.files.writing import check_place
from loopdeck.formats.inputs import format_of
from loopdeck.workers.latest import Latest

Body = TypeVar("Body")
Json = dict[str, Any]

USUAL_SKETCH = Path("sketch.txt")
PATIENCE = 1.0  # seconds that a request waits for news


class Desk:
    """A sketch, a deck or an edition; and the workers, of which none must wait for another."""

    def __init__(self, path: Path, seconds: float, playtest: Path | None) -> None:
        self.path, self.seconds = path, seconds
        self.opened = _opened(path, playtest)
        self.folder = (
            self.opened.folder if isinstance(self.opened, Edition) else path.absolute().parent.resolve()
        )
        if playtest and not isinstance(self.opened, DeckFile):
            raise InputError(f"--playtest is for a deck, which {path} is not")
        self.analyst, self.errands, self.printer = Latest(), Latest(), Latest()

    def close(self) -> None:
        for worker in (self.analyst, self.errands, self.printer):
            worker.close()
        if isinstance(self.opened, Edition):
            self.opened.making.stop()

    def has_deck(self) -> bool:
        return isinstance(self.opened, DeckFile) or (
            isinstance(self.opened, Edition) and "deck" in request.args
        )

    def deck(self) -> DeckFile:
        if isinstance(self.opened, Edition):
            return self.opened.deck(request.args["deck"])
        return self.opened if isinstance(self.opened, DeckFile) else abort(404)

    def sketch(self) -> SketchFile:
        if isinstance(self.opened, SketchFile):
            return self.opened
        return self.deck().sketch(request.args.get("board", NEW_BOARD))


def _opened(path: Path, playtest: Path | None) -> SketchFile | DeckFile | Edition:
    folder = path.parent if path.name == RECIPE else path
    has_extension = folder.suffix[1:2].isalpha()  # "Vol. 2" has none
    if folder.is_dir() or not (folder.exists() or has_extension):
        check_place(folder / RECIPE)
        folder.mkdir(parents=True, exist_ok=True)
        return Edition(folder.resolve())
    check_place(path)
    return DeckFile(path, playtest) if _is_deck(path) else SketchFile(path)


def _is_deck(path: Path) -> bool:
    if not path.exists():
        if path.suffix.lower() == ".json":
            raise InputError(f"{path}: no such deck; to start one, set a sketch such as {USUAL_SKETCH}")
        return False
    with at(str(path)):
        return format_of(decode(read_bytes(path))) == "deck"


def body(kind: type[Body]) -> Body:
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"the desk cannot read this request: {error}") from None
