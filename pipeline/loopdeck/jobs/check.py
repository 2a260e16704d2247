"""Finding the board and the answer that `check` is given."""

import re
from pathlib import Path

from loopdeck.deck import Entry
from loopdeck.errors import InputError, at
from loopdeck.files.reading import STANDARD_STREAM, decode, exists, read_bytes
from loopdeck.formats.fields import read_answer
from loopdeck.formats.inputs import chosen_boards
from loopdeck.formats.tidy import unix_lines


def board_and_answer(source: str, name: str | None, answer: str) -> tuple[Entry, int]:
    entry, *others = chosen_boards((source,), (name,) if name else ())
    if others:
        raise InputError(
            f"{source}: holds {len(others) + 1} boards; choose one with --id, such as --id {entry.id}"
        )
    path = Path(answer)
    is_file = bool(answer.strip()) and (
        path == STANDARD_STREAM or exists(path) or re.search(r"[/\\]|\.[a-z]{2,4}$", answer)
    )
    with at(answer if is_file else "the answer"):
        return entry, read_answer(entry.puzzle, unix_lines(decode(read_bytes(path))) if is_file else answer)
