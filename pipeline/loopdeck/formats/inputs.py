"""Reading an INPUT. Its content, not its name, tells the format."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from urllib.parse import unquote

from loopdeck.deck import MAX_ID, MAX_PUZZLES, Deck, Entry, checked_id, parse_json
from loopdeck.errors import InputError, at, quoted
from loopdeck.files.reading import STANDARD_STREAM, decode, exists, read_bytes
from loopdeck.formats import board_csv, board_text, puzzlink, pzprv3, table
from loopdeck.formats.tidy import Found, caught, unix_lines

_SHOWN = 50


def read_text(text: str, name: str = "", decks: list[Deck] | None = None) -> list[Found]:
    """Every board of a text. `name` is the ID for a format that has none, if it holds just one board."""
    found: Iterable[Found]
    if re.match(r'\s*(\{|\[\s*[\[{"\]0-9])(?!\d+[\]:/.-])', text):
        deck = Deck.from_json(parse_json(text))
        if decks is not None:
            decks.append(deck)
        return list(deck.entries)
    text = unix_lines(text)
    if header := table.find_header(text, board_csv.REQUIRED):
        found, name = board_csv.read(text, header), ""
    elif pzprv3.START.search(text, 0, 10_000):
        found = pzprv3.read(text)
    else:
        found, name = board_text.read(text), ""
    boards = list(islice(found, MAX_PUZZLES + 1))
    if len(boards) > MAX_PUZZLES:
        raise InputError(f"more boards than the limit of {MAX_PUZZLES:,}")
    if not boards:
        raise InputError(
            "no board found; expected a deck, board text (starting with a line such as 'round-trip 6x5'), "
            "puzz.link URLs, a pzprv3 file, or a CSV with the columns genre, width and height"
        )
    if name and len(boards) == 1 and isinstance(only := boards[0], Entry):
        return [caught(lambda: replace(only, id=checked_id(name[:MAX_ID])))]
    return boards


def read_source(source: str, decks: list[Deck] | None = None) -> Iterator[Found]:
    """The boards of a URL, a file, a folder of files or standard input. Errors name the source.

    Each deck among them is also added, whole, to `decks`.
    """
    path = Path(source)
    if path != STANDARD_STREAM and not exists(path):
        label, found = quoted(source), list(puzzlink.find(source))
        if not found:
            cause = "not a puzz.link puzzle URL" if "://" in source else "no such file"
            raise InputError(f"{source if len(source) < 300 else label}: {cause}")
    elif path.is_dir():
        if not (files := sorted(item for item in path.iterdir() if item.is_file() and item.name[0] != ".")):
            raise InputError(f"{source}: the folder is empty")
        for file in files:
            yield from read_source(str(file), decks)
        return
    else:
        label = "standard input" if path == STANDARD_STREAM else source
        with at(label):
            data = read_bytes(path)
        try:
            with at(label):
                found = read_text(decode(data), "" if path == STANDARD_STREAM else unquote(path.stem), decks)
        except InputError as error:
            yield error
            return
    for item in found:
        yield InputError(f"{label}: {item}") if isinstance(item, InputError) else item


def read_boards(sources: Sequence[str]) -> list[Entry]:
    """Every board, or one error that names each broken one."""
    return complete([item for source in sources for item in read_source(source)])


def chosen_boards(sources: tuple[str, ...], names: tuple[str, ...]) -> list[Entry]:
    """The boards with these IDs; with no ID, all of them."""
    entries = read_boards(sources)
    known, wanted = {entry.id.casefold() for entry in entries}, {name.casefold() for name in names}
    for name in names:
        if name.casefold() not in known:
            raise InputError(
                f"no board has the ID {quoted(name)}; they run from {entries[0].id} to {entries[-1].id}"
            )
    return [entry for entry in entries if not names or entry.id.casefold() in wanted]


def complete(found: list[Found]) -> list[Entry]:
    """The boards, with those that have no ID named by their position."""
    if errors := [str(item) for item in found if isinstance(item, InputError)]:
        raise InputError(
            "\n".join(errors[:_SHOWN] + [f"and {len(errors) - _SHOWN} more"] * (len(errors) > _SHOWN))
        )
    entries = [item for item in found if isinstance(item, Entry)]
    return [entry if entry.id else replace(entry, id=f"board-{n}") for n, entry in enumerate(entries, 1)]
