"""Board text: what a designer types."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import filterfalse
from typing import NamedTuple

from loopdeck.deck import Deck, Entry, checked_id
from loopdeck.errors import InputError, at, closest, quoted, suggestion, warn
from loopdeck.formats import headless, picture, puzzlink, squares, tatham, unread
from loopdeck.formats.fields import CELL, looks_like_clues, read_field, write_fields
from loopdeck.formats.tidy import RULE, Found, caught, lines, plain, trimmed
from loopdeck.genres import GENRES, Genre, find_genre, genre_named
from loopdeck.model import BLANK, ClueKind, Grid, InMargin, Rules
from loopdeck.model.grid import parse_size
from loopdeck.model.theme import Place

_HEADER = re.compile(
    r"([^\W\d][^\d]{0,40}?)[\s,;:(]*([0-9]{1,9}\s*(?:[x×✕*]|by)\s*[0-9]{1,9})[\s,;:)]*", re.I
)
_FIELD = re.compile(r"([^\W\d_]+)\s*[:=：,;]?\s*(.*)")
_KEYED = re.compile(r"\w+\s*[:=]")
_CELL = re.compile(CELL, re.I)
_QUOTED = re.compile(r'("(?:[^"\\]|\\.)*")\s*(?:#.*)?')
# In an ID, the "#" of "C#" or "Puzzle #3" starts no comment.
_COMMENT = re.compile(r"(?:^|\s)#(?![0-9]|\s*[0-9]+$).*")


class Drawing(NamedTuple):
    """A sketch's loop, picture or path, as it was typed."""

    line: int
    key: str
    text: str


class Block(NamedTuple):
    """A board as it was typed, before its values are read."""

    line: int
    genre: Genre
    grid: Grid
    id: str
    texts: dict[str, tuple[int, str]]  # each key's line and value
    #: Its picture of the squares, if it has one: a text for each, which may be a sketch's mark.
    squares: tuple[str, ...] = ()
    drawings: tuple[Drawing, ...] = ()


@dataclass
class _Paragraph:
    """A line such as 'round-trip 6x5', and those below it."""

    line: int
    genre: str
    size: str
    #: The text's lines as they stand, since a spreadsheet's empty cells are only tabs.
    raw: list[str]
    below: list[tuple[int, str]] = field(default_factory=list)

    @classmethod
    def over(cls, rows: headless.Rows, raw: list[str]) -> "_Paragraph":
        """As if the rows had a heading."""
        below = [(number, raw[number - 1].strip()) for number in rows.lines if raw[number - 1].strip()]
        return cls(rows.lines[0] - 1, rows.genre.name, rows.size, raw, below)

    def is_row(self, line: str) -> bool:
        """Whether a line can only be a row of its picture, even if it reads like a heading: 'x 3 x 2'."""
        genre = find_genre(self.genre)
        return bool(genre and genre.rules.square_kind and squares.is_row(genre.rules.square_kind, line))

    def goes_on_to(self, number: int) -> bool:
        """Whether a line may be more of its rows or its drawing, and so cannot begin something else."""
        line, (width, height) = self.raw[number - 1], map(int, re.findall("[0-9]+", self.size))
        if any(_key(above) == picture.KEY for _, above in self.below[-2 * height - 2 :]):
            return True
        if not (genre := find_genre(self.genre)):
            return self.is_board()  # which is refused as a whole
        if not (kind := genre.rules.square_kind):
            return False
        last, above = self.below[-1] if self.below else (self.line, "")
        is_short = sum(self.is_row(above) for _, above in self.below[-2 * height :]) < height
        if squares.is_like_row(kind, line):
            return is_short or (last == number - 1 and self.is_row(above))
        return is_short and last == number - 1 and squares.is_mistyped_row(kind, line, width)

    def is_board(self) -> bool:
        """Rather than a title that happens to end in a size. A misspelt genre counts, to be refused."""
        return bool(self.below or find_genre(self.genre) or closest(self.genre, GENRES))

    def own_lines(self, keys: Collection[str], taken: Collection[int]) -> list[tuple[int, str]]:
        """Without a rule under the first line, or the rules and headings that lead to the next board."""
        own = [(n, line) for n, line in self.below if n > self.line + 1 or not RULE.fullmatch(line)]
        own = [(n, line) for n, line in own if n not in taken]
        while own:
            (number, line), above = own[-1], own[-2][0] if len(own) > 1 else self.line
            mistyped = _KEYED.match(line) and (number == above + 1 or closest(_key(line), keys))
            if not RULE.fullmatch(line) and (_key(line) in keys or mistyped or looks_like_clues(line)):
                break
            own.pop()
        return own

    def block(self, extra_keys: Collection[str]) -> Block:
        with at(f"line {self.line}"):
            genre = genre_named(self.genre)
            grid = genre.rules.grid(*parse_size(self.size))
        keys, key = ["id", *genre.rules.keys, *extra_keys], ""
        kind = genre.rules.square_kind
        drawings, painted = list[Drawing](), set[int]()
        for number, line in self.below:
            if _key(line) == picture.KEY and picture.KEY in extra_keys:
                found = picture.find_rows(grid, self.raw, number)
                drawings.append(Drawing(number, picture.KEY, "".join(found.values())))
                painted |= {number, *found}
        below = [(number, line) for number, line in self.below if number not in painted]
        rows = squares.read_picture(kind, grid, self.raw, self.line, below) if kind else []
        texts: dict[str, tuple[int, str]] = {}
        for number, line in self.own_lines(keys, {*dict(rows), *painted}):
            if key in extra_keys and not _KEYED.match(line) and (_key(line) not in keys or _CELL.match(line)):
                drawings[-1] = drawings[-1]._replace(text=f"{drawings[-1].text}\n{line.partition('#')[0]}")
                continue
            with at(f"line {number}"):
                for key, text in _settings(line):
                    if key not in keys:
                        raise InputError(f"unknown key {quoted(key)}; {suggestion(key, keys)}")
                    if key in extra_keys:
                        drawings.append(Drawing(number, key, text))
                        continue
                    if key in texts and (key != "id" or texts[key][1]):
                        raise InputError(
                            f"{key} is given twice for the board that starts on line {self.line}"
                        )
                    texts[key] = number, _read_id(text) if key == "id" else text
        if rows and kind and (twice := texts.keys() & kind.keys):
            raise InputError(
                f"line {self.line}: the board has rows of cells, so it cannot have {min(twice)} too"
            )
        name = texts.pop("id", (0, ""))[1]
        typed = tuple(square for _, row in rows for square in row)
        return Block(self.line, genre, grid, name, texts, typed, tuple(sorted(drawings)))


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


def _header(number: int, line: str, raw: list[str]) -> _Paragraph | None:
    text = plain(line.partition("#")[0])
    match = _HEADER.fullmatch(text) if len(text) < 100 and _key(line) != "id" else None
    return _Paragraph(number, match[1], match[2], raw) if match else None


def _key(line: str) -> str:
    match = _FIELD.fullmatch(line)
    return plain(match[1]).lower() if match else ""


def _paragraphs(text: str, extra_keys: Collection[str]) -> Iterator[_Paragraph | Found]:
    keys = {"id", *extra_keys, *(key for genre in GENRES.values() for key in genre.rules.keys)}
    paragraph: _Paragraph | None = None
    numbered, text = "\n" in text, puzzlink.rejoined(tatham.unsaved(text))
    raw, taken = text.split("\n"), 0
    for number, line in lines(text):
        if line.startswith("#") or number <= taken:
            continue
        is_setting = _key(line) in keys
        # A row or a setting may read like a heading: "top: 2 * 3".
        is_within = paragraph and (paragraph.is_row(line) or (is_setting and _KEYED.match(line)))
        header = None if is_within else _header(number, line, raw)
        found: list[Found] = []
        if not header and not (paragraph and is_setting):
            found = _linked(line, number * numbered)
        if not (header or found or is_setting or (paragraph and paragraph.goes_on_to(number))):
            if rows := headless.rows_at(raw, number):
                taken = rows.lines[-1]
                found = [refusal] if (refusal := headless.refusal(rows)) else []
                header = None if found else _Paragraph.over(rows, raw)
            elif fault := unread.check(number, line):
                found = [fault]
        if header or found:
            if paragraph and paragraph.is_board():
                yield paragraph
            yield from found
            paragraph = header
        elif paragraph and (is_setting or paragraph.is_board()):
            paragraph.below.append((number, line))
        elif is_setting and _KEYED.match(line):
            heading = example(_key(line))
            yield InputError(f"line {number}: {quoted(line)} needs a heading above it, such as {heading}")
    if paragraph and paragraph.is_board():
        yield paragraph


def _linked(line: str, number: int) -> list[Found]:
    """A line may hold several, of any kinds. What is left of it must not be one more."""
    found = [*puzzlink.find(line, number)]
    words = [word for word in line.split() if not (found and puzzlink.is_link(word))]
    found += tatham.find(" ".join(words), number)
    if found and (fault := unread.foreign(number or 1, " ".join(filterfalse(tatham.is_id, words)))):
        found.append(fault)
    return found


def example(key: str = "") -> str:
    """A board's first line, for messages: of a genre that has this key, if any has."""
    genre = max(GENRES.values(), key=lambda genre: (key in genre.rules.keys, len(genre.rules.keys)))
    return f"'{genre.name} 6x5'"


def blocks(text: str, extra_keys: Collection[str] = ()) -> Iterator[Block | Found]:
    """The boards of a text, and those of its URLs. An extra key is a drawing, which may run over lines."""
    bare = None
    for found in _paragraphs(text, extra_keys):
        item = caught(partial(found.block, extra_keys)) if isinstance(found, _Paragraph) else found
        is_bare = isinstance(item, Block) and not (item.id or item.texts or item.squares or item.drawings)
        if bare and not is_bare:
            warn(f"line {bare.line}: read as a board with no clues; if it is a title, start it with #")
        bare = item if isinstance(item, Block) and is_bare else None
        yield item


def entry_of(block: Block) -> Entry:
    rules, values = block.genre.rules, {}
    for key, (number, text) in block.texts.items():
        with at(f"line {number}: {key}"):
            values[key] = read_field(rules.keys[key], block.grid, text)
        with at(f"line {number}"):  # read here too, so that an error has its line
            rules.keys[key].read_keys(block.grid, values)
    with at(f"line {block.line}" + (f" ({block.id})" if block.id else "")):
        if (kind := rules.square_kind) and block.squares:
            if marks := set(squares.MARKS).intersection(block.squares):
                raise InputError(
                    f"{min(marks)} is a sketch's mark, for design to settle; write . for no clue"
                )
            values |= kind.write_keys(block.grid, kind.read_squares(block.grid, block.squares))
        return Entry(block.id, rules.read(block.grid, values))


def read(text: str) -> Iterator[Found]:
    return (caught(partial(entry_of, item)) if isinstance(item, Block) else item for item in blocks(text))


def write_board(entry: Entry, marks: Mapping[Place, str] | None = None) -> str:
    """With `marks` it is a sketch, whose margins are written out even if they are empty."""
    puzzle, name = entry.puzzle, entry.id
    if "#" in name or name != trimmed(name) or name.startswith('"'):
        name = json.dumps(name, ensure_ascii=False)
    lines = [f"{puzzle.rules.name} {puzzle.grid.size}", *[f"id: {name}"] * bool(name)]

    def spelt(kind: ClueKind) -> list[str]:
        texts = {clue[:2]: kind.text(clue.value) for clue in puzzle.of_kind(kind.name)}
        shown = {**(marks or {}), **texts}
        return [shown.get((kind.name, place), BLANK) for place in kind.places(puzzle.grid)]

    if kind := puzzle.rules.square_kind:
        texts = spelt(kind)
        width = max(map(len, texts))
        lines += [" ".join(texts[at].ljust(width) for at in row).rstrip() for row in puzzle.view.rows]
    else:
        for key, text in write_fields(puzzle).items():
            if marks is not None and takes_marks(puzzle.rules, puzzle.rules.keys[key]):
                text = " ".join(spelt(puzzle.rules.keys[key]))
            lines += [f"{key.upper() if len(key) == 1 else key}: {text}"] * bool(text)
    return "\n".join([*lines, ""])


def takes_marks(rules: Rules, kind: ClueKind) -> bool:
    """Whether its places are written out one by one, so that each can hold a * or a !."""
    return isinstance(kind, InMargin) or kind is rules.square_kind


def write(deck: Deck) -> str:
    return "\n".join(map(write_board, deck.entries))
