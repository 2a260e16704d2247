"""Reading an INPUT. Its content, not its name, tells the format."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from os.path import exists
from pathlib import Path
from urllib.parse import unquote

from loopdeck.deck import MAX_ID, MAX_PUZZLES, Deck, Entry, checked_id, parse_json
from loopdeck.errors import InputError, at, quoted, warn
from loopdeck.files.reading import STANDARD_STREAM, decode, read_bytes
from loopdeck.formats import board_csv, board_text, puzzlink, pzprv3, tatham
from loopdeck.formats.tidy import Found, Read, caught, unix_lines
from loopdeck.words import first_few, some

_SHOWN = 50


def format_of(text: str) -> str:
    """One of "deck", "csv", "pzprv3" and "text", which is board text, URLs and game IDs."""
    if re.match(r'\s*(\{|\[\s*[\[{"\]0-9])(?!\d+[\]:/.-])', text):
        return "deck"
    if board_csv.find_header(text := unix_lines(text)):
        return "csv"
    return "pzprv3" if pzprv3.START.search(text, 0, 10_000) else "text"


def read_text(text: str, name: str = "", decks: list[Deck] | None = None) -> list[Found]:
    """Every board of a text. `name` is the ID for a pzprv3 file, which has none."""
    if (form := format_of(text)) == "deck":
        deck = Deck.from_json(parse_json(text))
        if decks is not None:
            decks.append(deck)
        return list(deck.entries)
    text = unix_lines(text)
    if form == "csv" and (header := board_csv.find_header(text)):
        found = board_csv.read(text, header)
    else:
        found = pzprv3.read(text) if form == "pzprv3" else board_text.read(text)
    boards = list(islice(found, MAX_PUZZLES + 1))
    if len(boards) > MAX_PUZZLES:
        raise InputError(f"more boards than the limit of {MAX_PUZZLES:,}")
    if not boards:
        raise InputError(
            "no board found; expected a deck, "
            f"board text (starting with a line such as {board_text.example()}), "
            "puzz.link URLs, Tatham's game IDs, a pzprv3 file, "
            "or a CSV with the columns genre, width and height"
        )
    if name and form == "pzprv3" and len(boards) == 1 and isinstance(only := boards[0], Entry):
        return [caught(lambda: replace(only, id=file_id(name)))]
    return boards


def file_id(name: str) -> str:
    """A file's name as the ID of the one board in it."""
    return name and checked_id(name[:MAX_ID])


def read_source(source: str, decks: list[Deck] | None = None) -> Iterator[Found]:
    """The boards of an INPUT. Each deck among them is also added, whole, to `decks`."""
    return read_each(source, partial(read_text, decks=decks))


def read_each(
    source: str, read: Callable[[str, str], Iterable[Read | InputError]]
) -> Iterator[Read | InputError]:
    """What `read(text, name)` finds in a URL, a file, a folder of files or standard input.

    Errors and warnings name the source.
    """
    path, content, name = Path(source), None, ""
    if path != STANDARD_STREAM and not exists(path):
        label = quoted(source)
        if not (puzzlink.is_link(source) or tatham.is_id(source)):
            cause = "not a puzz.link puzzle URL" if "://" in source else "no such file"
            raise InputError(f"{source if len(source) < 300 else label}: {cause}")
    elif path.is_dir():
        items = sorted(item for item in path.iterdir() if item.name[0] != ".")
        if folders := [item.name for item in items if item.is_dir()]:
            warn(f"{source}: folders within it are not read: {some(folders)}")
        if not (files := [item for item in items if item.is_file()]):
            raise InputError(f"{source}: the folder {'has no file' if folders else 'is empty'}")
        for file in files:
            yield from read_each(str(file), read)
        return
    else:
        label, name = ("standard input", "") if path == STANDARD_STREAM else (source, unquote(path.stem))
        with at(label):
            content = read_bytes(path)
    try:
        with at(label):
            found = list(read(source if content is None else decode(content), name))
    except InputError as error:
        yield error
    else:
        yield from (
            InputError(f"{label}: {item}") if isinstance(item, InputError) else item for item in found
        )


def read_boards(sources: Sequence[str]) -> list[Entry]:
    """Every board, or one error that names each broken one."""
    return complete([item for source in sources for item in read_source(source)])


def complete(found: list[Found], *, named: bool = True) -> list[Entry]:
    """The boards; if `named`, with those that have no ID named by their position."""
    if errors := [str(item) for item in found if isinstance(item, InputError)]:
        raise InputError("\n".join(first_few(errors, _SHOWN)))
    entries = [item for item in found if isinstance(item, Entry)]
    return [
        entry if entry.id or not named else replace(entry, id=f"board-{n}")
        for n, entry in enumerate(entries, 1)
    ]
