"""What is open at the desk, and which of it a request is about."""

from pathlib import Path
from typing import Any, TypeVar

import msgspec
from flask import abort, request

from loopdeck.desk.deck_file import NEW_BOARD, DeckFile
from loopdeck.desk.sketch_file import SketchFile
from loopdeck.errors import InputError, at
from loopdeck.files.reading import decode, read_bytes
from loopdeck.formats.inputs import format_of
from loopdeck.workers.latest import Latest

Body = TypeVar("Body")
Json = dict[str, Any]

USUAL_SKETCH = Path("sketch.txt")
PATIENCE = 1.0  # seconds that a request waits for news


class Desk:
    """One file, and the two workers: an analysis must not wait for a finish."""

    def __init__(self, path: Path, seconds: float, playtest: Path | None) -> None:
        self.path, self.folder, self.seconds = path, path.absolute().parent.resolve(), seconds
        self.file = DeckFile(path, playtest) if _is_deck(path) else SketchFile(path)
        if playtest and isinstance(self.file, SketchFile):
            raise InputError(f"--playtest is for a deck, and {path} is a sketch")
        self.analyst, self.errands = Latest(), Latest()

    def close(self) -> None:
        self.analyst.close()
        self.errands.close()

    def has_deck(self) -> bool:
        return isinstance(self.file, DeckFile)

    def deck(self) -> DeckFile:
        return self.file if isinstance(self.file, DeckFile) else abort(404)

    def sketch(self) -> SketchFile:
        if isinstance(self.file, SketchFile):
            return self.file
        return self.deck().sketch(request.args.get("board", NEW_BOARD))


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
