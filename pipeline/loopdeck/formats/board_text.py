"""Board text: what a designer types."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from loopdeck.deck import Deck, Entry, checked_id
from loopdeck.errors import InputError, at, closest, quoted, suggestion
from loopdeck.formats import puzzlink
from loopdeck.formats.fields import read_field, write_field
from loopdeck.formats.tidy import Found, caught, lines, plain, trimmed
from loopdeck.genres import GENRES, find_genre, genre_named
from loopdeck.model.grid import parse_size

_HEADER = re.compile(
    r"([^\W\d][^\d]{0,40}?)[\s,;:(]*([0-9]{1,9}\s*(?:[x×✕*]|by)\s*[0-9]{1,9})[\s,;:)]*", re.I
)
_FIELD = re.compile(r"([^\W\d_]+)\s*[:=：,;]?\s*(.*)")
_QUOTED = re.compile(r'("(?:[^"\\]|\\.)*")\s*(?:#.*)?')


@dataclass
class _Block:
    line: int
    genre: str
    size: str
    fields: list[tuple[int, str]] = field(default_factory=list)

    def is_board(self) -> bool:
        """Rather than a title that happens to end in a size. A misspelt genre counts, to be refused."""
        return bool(self.fields or find_genre(self.genre) or closest(self.genre, GENRES))

    def entry(self) -> Entry:
        with at(f"line {self.line}"):
            genre = genre_named(self.genre)
            grid = genre.rules.grid(*parse_size(self.size))
        name, values = "", {}
        for number, line in self.fields:
            with at(f"line {number}"):
                for key, text in _settings(line):
                    if key in values or (key == "id" and name):
                        raise InputError(
                            f"{key} is given twice for the board that starts on line {self.line}"
                        )
                    if key == "id":
                        name = _read_id(text)
                    elif key in genre.rules.kinds:
                        with at(key):
                            values[key] = read_field(genre.rules.kinds[key], grid, text)
                            genre.rules.kinds[key].read(
                                grid, values[key]
                            )  # here, so that an error has its line
                    else:
                        raise InputError(
                            f"unknown key {quoted(key)}; {suggestion(key, ['id', *genre.rules.kinds])}"
                        )
        with at(f"line {self.line}" + (f" ({name})" if name else "")):
            return Entry(name, genre.rules.read(grid, values))


def _settings(line: str) -> list[tuple[str, str]]:
    """A line's keys and values; 'H: 2, V: 1' has two."""
    if not (match := _FIELD.fullmatch(line)):
        raise InputError(f"expected a line such as 'top: 2 . 3', not {quoted(line)}")
    if (key := _key(line)) == "id":
        return [(key, match[2])]
    first, *rest = re.split(r"(?<![^\W\d_])([^\W\d_]+)\s*[:=]", match[2].partition("#")[0])
    pairs = [(key, first), *zip(map(str.lower, rest[::2]), rest[1::2], strict=True)]
    return [(key, re.sub(r"(?<=[0-9])[,;]\s*$", "", text) if len(key) == 1 else text) for key, text in pairs]


def _read_id(text: str) -> str:
    if match := _QUOTED.fullmatch(text):
        with suppress(ValueError):
            text = json.loads(match[1])
        return checked_id(text)
    name = trimmed(text.partition("#")[0])
    return name and checked_id(name)


def _header(number: int, line: str) -> _Block | None:
    text = plain(line.partition("#")[0])
    match = _HEADER.fullmatch(text) if len(text) < 100 and _key(line) != "id" else None
    return _Block(number, match[1], match[2]) if match else None


def _key(line: str) -> str:
    match = _FIELD.fullmatch(line)
    return plain(match[1]).lower() if match else ""


def read(text: str) -> Iterator[Found]:
    """The boards of a text, which may also hold puzz.link URLs."""
    keys = {"id", *(key for genre in GENRES.values() for key in genre.rules.kinds)}
    block = None
    for number, line in lines(puzzlink.rejoined(text)):
        if line.startswith("#"):
            continue
        header, is_setting = _header(number, line), _key(line) in keys
        urls = [] if header or (block and is_setting) else list(puzzlink.find(line, number))
        if header or urls:
            if block and block.is_board():
                yield caught(block.entry)
            yield from urls
            block = header
        elif block and (is_setting or block.is_board()):
            block.fields.append((number, line))
        elif is_setting and re.match(r"\w+\s*[:=]", line):
            yield InputError(
                f"line {number}: {quoted(line)} needs a heading above it, such as 'round-trip 6x5'"
            )
        # Any other line, before the first board or among URLs, is a title or chatter.
    if block and block.is_board():
        yield caught(block.entry)


def write_board(entry: Entry) -> str:
    puzzle, name = entry.puzzle, entry.id
    if "#" in name or name != trimmed(name) or name.startswith('"'):
        name = json.dumps(name, ensure_ascii=False)
    fields = {
        key.upper() if len(key) == 1 else key: write_field(value) for key, value in puzzle.fields().items()
    }
    settings = [f"{key}: {text}\n" for key, text in {"id": name, **fields}.items() if text]
    return f"{puzzle.rules.name} {puzzle.grid.size}\n{''.join(settings)}"


def write(deck: Deck) -> str:
    return "\n".join(map(write_board, deck.entries))
