"""Finding the board and the answer that `check` is given."""

import re
from os.path import exists
from pathlib import Path

from loopdeck.deck import Entry
from loopdeck.deck.naming import only
from loopdeck.errors import InputError, at
from loopdeck.files.reading import STANDARD_STREAM, decode, read_bytes
from loopdeck.formats import puzzlink, pzprv3
from loopdeck.formats.fields import read_answer
from loopdeck.formats.inputs import read_boards
from loopdeck.formats.tidy import unix_lines
from loopdeck.model import Puzzle


def board_and_answer(source: str, name: str | None, answer: str) -> tuple[Entry, int]:
    entry, *others = only(read_boards([source]), [name] if name else [], "board")
    if others:
        raise InputError(
            f"{source}: holds {len(others) + 1} boards; choose one with --id, such as --id {entry.id}"
        )
    path = Path(answer)
    is_file = exists(path) or (re.search(r"[/\\]|\.[a-z]{2,4}$", answer) and not puzzlink.is_link(answer))
    if answer.strip() and (is_file or path == STANDARD_STREAM):
        with at(answer):
            return entry, _links(entry.puzzle, unix_lines(decode(read_bytes(path))))
    with at("the answer"):
        return entry, _links(entry.puzzle, answer)


def _links(puzzle: Puzzle, text: str) -> int:
    """A link list, a route, or the lines drawn in a pzprv3 file."""
    if not (found := list(pzprv3.drawings(text))):
        if puzzlink.is_link(text):
            raise InputError("this link holds no drawn lines; give a link list, a route or a pzprv3 file")
        return read_answer(puzzle, text)
    if len(found) > 1:
        raise InputError(f"holds {len(found)} pzprv3 boards, not one")
    if isinstance(drawing := found[0], InputError):
        raise drawing
    if (grid := drawing.entry.puzzle.grid) is not puzzle.grid:
        raise InputError(f"is drawn on a {grid.size} board, but the puzzle is another kind or size")
    return drawing.links
