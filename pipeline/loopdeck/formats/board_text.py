"""Board text: what a designer types."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from loopdeck.deck import Deck, Entry, checked_id
from loopdeck.errors import InputError, at, closest, quoted, suggestion, warn
from loopdeck.formats import puzzlink
from loopdeck.formats.fields import looks_like_clues, read_field, write_field
from loopdeck.formats.tidy import Found, caught, lines, plain, trimmed
from loopdeck.genres import GENRES, Genre, find_genre, genre_named
from loopdeck.model import Grid
from loopdeck.model.grid import parse_size

_HEADER = re.compile(
    r"([^\W\d][^\d]{0,40}?)[\s,;:(]*([0-9]{1,9}\s*(?:[x×✕*]|by)\s*[0-9]{1,9})[\s,;:)]*", re.I
)
_FIELD = re.compile(r"([^\W\d_]+)\s*[:=：,;]?\s*(.*)")
_KEYED = re.compile(r"\w+\s*[:=]")
_CELL = re.compile("[a-z][0-9]", re.I)
_RULE = re.compile(r"([-=*_~`+─━═])(?: ?\1){2,}")
_QUOTED = re.compile(r'("(?:[^"\\]|\\.)*")\s*(?:#.*)?')
# In an ID, the "#" of "C#" or "Puzzle #3" starts no comment.
_COMMENT = re.compile(r"(?:^|\s)#(?![0-9]|\s*[0-9]+$).*")


class Block(NamedTuple):
    """A board as it was typed, before its values are read."""

    line: int
    genre: Genre
    grid: Grid
    id: str
    texts: dict[str, tuple[int, str]]  # each key's line and value


@dataclass
class _Paragraph:
    """A line such as 'round-trip 6x5', and those below it."""

    line: int
    genre: str
    size: str
    below: list[tuple[int, str]] = field(default_factory=list)

    def is_board(self) -> bool:
        """Rather than a title that happens to end in a size. A misspelt genre counts, to be refused."""
        return bool(self.below or find_genre(self.genre) or closest(self.genre, GENRES))

    def own_lines(self, keys: Collection[str]) -> list[tuple[int, str]]:
        """Without a rule under the first line, or the rules and headings that lead to the next board."""
        own = [(n, line) for n, line in self.below if n > self.line + 1 or not _RULE.fullmatch(line)]
        while own:
            (number, line), above = own[-1], own[-2][0] if len(own) > 1 else self.line
            mistyped = _KEYED.match(line) and (number == above + 1 or closest(_key(line), keys))
            if not _RULE.fullmatch(line) and (_key(line) in keys or mistyped or looks_like_clues(line)):
                break
            own.pop()
        return own

    def block(self, extra_keys: Collection[str]) -> Block:
        with at(f"line {self.line}"):
            genre = genre_named(self.genre)
            grid = genre.rules.grid(*parse_size(self.size))
        keys, key = ["id", *genre.rules.kinds, *extra_keys], ""
        texts: dict[str, tuple[int, str]] = {}
        for number, line in self.own_lines(keys):
            if key in extra_keys and not _KEYED.match(line) and (_key(line) not in keys or _CELL.match(line)):
                texts[key] = texts[key][0], f"{texts[key][1]}\n{line.partition('#')[0]}"
                continue
            with at(f"line {number}"):
                for key, text in _settings(line):
                    if key not in keys:
                        raise InputError(f"unknown key {quoted(key)}; {suggestion(key, keys)}")
                    if key in texts and (key != "id" or texts[key][1]):
                        raise InputError(
                            f"{key} is given twice for the board that starts on line {self.line}"
                        )
                    texts[key] = number, _read_id(text) if key == "id" else text
        return Block(self.line, genre, grid, texts.pop("id", (0, ""))[1], texts)


def _settings(line: str) -> list[tuple[str, str]]:
    """A line's keys and values; 'H: 2, V: 1' has two."""
    if not (match := _FIELD.fullmatch(line)):
        raise InputError(f"expected a key, a colon and a value, not {quoted(line)}")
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
    name = trimmed(_COMMENT.sub("", text))
    return name and checked_id(name)


def _header(number: int, line: str) -> _Paragraph | None:
    text = plain(line.partition("#")[0])
    match = _HEADER.fullmatch(text) if len(text) < 100 and _key(line) != "id" else None
    return _Paragraph(number, match[1], match[2]) if match else None


def _key(line: str) -> str:
    match = _FIELD.fullmatch(line)
    return plain(match[1]).lower() if match else ""


def _paragraphs(text: str, extra_keys: Collection[str]) -> Iterator[_Paragraph | Found]:
    keys = {"id", *extra_keys, *(key for genre in GENRES.values() for key in genre.rules.kinds)}
    paragraph, numbered = None, "\n" in text
    for number, line in lines(puzzlink.rejoined(text)):
        if line.startswith("#"):
            continue
        header, is_setting = _header(number, line), _key(line) in keys
        urls = [] if header or (paragraph and is_setting) else [*puzzlink.find(line, number * numbered)]
        if header or urls:
            if paragraph and paragraph.is_board():
                yield paragraph
            yield from urls
            paragraph = header
        elif paragraph and (is_setting or paragraph.is_board()):
            paragraph.below.append((number, line))
        elif is_setting and _KEYED.match(line):
            yield InputError(f"line {number}: {quoted(line)} needs a heading above it, such as {example()}")
        # Any other line, before the first board or among URLs, is a title or chatter.
    if paragraph and paragraph.is_board():
        yield paragraph


def example() -> str:
    """A board's first line, for messages."""
    return f"'{max(GENRES)} 6x5'"


def blocks(text: str, extra_keys: Collection[str] = ()) -> Iterator[Block | Found]:
    """The boards of a text, and those of its URLs. The value of an extra key may run over several lines."""
    bare = None
    for found in _paragraphs(text, extra_keys):
        item = caught(partial(found.block, extra_keys)) if isinstance(found, _Paragraph) else found
        is_bare = isinstance(item, Block) and not (item.id or item.texts)
        if bare and not is_bare:
            warn(f"line {bare.line}: read as a board with no clues; if it is a title, start it with #")
        bare = item if isinstance(item, Block) and is_bare else None
        yield item


def _entry(block: Block) -> Entry:
    rules, values = block.genre.rules, {}
    for key, (number, text) in block.texts.items():
        with at(f"line {number}: {key}"):
            values[key] = read_field(rules.kinds[key], block.grid, text)
            rules.kinds[key].read(block.grid, values[key])  # here, so that an error has its line
    with at(f"line {block.line}" + (f" ({block.id})" if block.id else "")):
        return Entry(block.id, rules.read(block.grid, values))


def read(text: str) -> Iterator[Found]:
    return (caught(partial(_entry, item)) if isinstance(item, Block) else item for item in blocks(text))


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
