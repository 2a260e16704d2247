"""The book file, or a recipe's [book] table: checked, with every default filled in."""

import os
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from loopdeck.deck.stored import Line
from loopdeck.errors import InputError, at, quoted, suggestion
from loopdeck.files.reading import decode, read_bytes
from loopdeck.genres import Genre, genre_named
from loopdeck.model import BEYOND, LEVELS
from loopdeck.model.grid import parse_size
from loopdeck.recipe.printer import (
    KDP_TRIMS,
    MM,
    PRINTERS,
    Printer,
    PrinterName,
    Stock,
    Trim,
    read_length,
    read_trim,
)
from loopdeck.recipe.sentences import Prose, Words, read_words, stock_words
from loopdeck.recipe.toml import parse_toml
from loopdeck.schema import checked, known_keys, line, read_table, whole

_Notice = Annotated[str, Meta(max_length=1_000, description="text of up to 1,000 characters")]
_File = Annotated[str, line(4096)]
#: The first is the default. True and false stand for it and for the last.
HintKinds = Literal["both", "gentle", "strong", "none"]
_PerPage = Annotated[int, whole(1, 24)]


class Chapter(Struct):
    """It takes the puzzles that it lists; or, if it lists none, those of its genre, level and size."""

    title: Line = ""
    introduction: Prose = ""
    puzzles: list[Line] | None = None
    level: Line = ""
    size: Line = ""
    genre: Line = ""
    per_page: _PerPage | None = None


class Back(Struct):
    """A section after the answers."""

    title: Line
    text: Prose = ""


class Cover(Struct):
    #: None leaves it to the stock sentence.
    blurb: Prose | None = None
    colour: Line = ""
    image: _File = ""


class Keys(Struct):
    title: Line = ""
    subtitle: Line = ""
    author: Line = ""
    copyright: _Notice = ""
    isbn: Line = ""
    foreword: Prose = ""
    language: Annotated[str, Meta(pattern=r"\A[a-z]{2,3}\Z", description='a code such as "en"')] = "en"
    trim: Line = "6x9in"
    printer: PrinterName = "any"
    stock: Stock = "white"
    spine: Line = ""
    large_print: bool = False
    per_page: _PerPage | None = None
    chapters: Literal["auto", "level", "size", "none"] = "auto"
    order: Literal["deck", "rising"] = "deck"
    labels: Literal["ids", "numbers"] = "ids"
    lessons: bool = False
    coordinates: bool = True
    crossings: Literal["gapped", "plain"] = "gapped"
    levels: bool | None = None
    bylines: bool = True


_OWN_KEYS = (*Keys.__struct_fields__, "hints", "font", "decks")


@dataclass(frozen=True)
class Book:
    keys: Keys
    trim: Trim
    #: None leaves it to the number of pages.
    spine: float | None
    hints: tuple[str, ...]
    chapters: tuple[Chapter, ...]
    back: tuple[Back, ...]
    cover: Cover
    #: The cover's picture.
    image: Path | None
    fonts: tuple[Path, ...]
    words: Words

    @property
    def printer(self) -> Printer:
        return PRINTERS[self.keys.printer]

    @property
    def for_kdp(self) -> bool:
        return self.keys.printer == "kdp"


def load_table(path: Path) -> dict[str, Any]:
    """A book file, or the [book] table of a recipe."""
    data = parse_toml(decode(read_bytes(path)))
    if "book" in data and ("genre" in data or "deck" in data or len(data) == 1):
        return dict(checked(data["book"], dict[str, Any], "book"))
    return data


def moved(table: Mapping[str, Any], origin: Path, folder: Path) -> dict[str, Any]:
    """A table that was written in `origin`, with its files as they are found from `folder`."""

    def found(file: Path) -> str:
        return Path(os.path.relpath(file.resolve(), folder.resolve())).as_posix()

    result = {**table}
    if fonts := fonts_of(table, origin):
        result["font"] = [*map(found, fonts)]
    if image := table.get("cover", {}).get("image"):
        result["cover"] = table["cover"] | {"image": found(origin / image)}
    return result


def read_book(table: Mapping[str, Any], genres: Sequence[Genre], folder: Path) -> Book:
    """`genres` are those of its decks, one for each."""
    known_keys(table, (*_OWN_KEYS, "chapter", "back", "cover", "words"))
    # The IDs of several decks make no one run, and may repeat.
    keys = read_table({"labels": "numbers" if len(genres) > 1 else "ids", **table}, Keys)
    trim = read_trim(keys.trim)
    if keys.printer == "kdp" and not trim.suits_kdp:
        raise InputError(f'trim cannot be {quoted(keys.trim)} with printer = "kdp", which takes {KDP_TRIMS}')
    _check_isbn(keys.isbn)
    chapters, back = read_chapters(table, genres), []
    if chapters and "chapters" in table:
        raise InputError("chapters and [[chapter]] both say how to divide the book; keep one of them")
    for place, section in _sections(table, "back"):
        with at(place):
            back.append(_back(section))
    cover, words = (checked(table.get(key, {}), dict[str, Any], key) for key in ("cover", "words"))
    with at("cover"):
        _inner_keys(cover, Cover.__struct_fields__, "[cover]")
        cover = read_table(cover, Cover)
    with at("words"):
        _refuse_strays(words, stock_words(genres[0]), "[words]")
        words = read_words(words, genres, keys.language)
    return Book(
        keys,
        trim,
        _spine(keys.spine),
        _hints(table.get("hints", True)),
        chapters,
        tuple(back),
        cover,
        (folder / cover.image).resolve() if cover.image else None,
        fonts_of(table, folder),
        words,
    )


def read_chapters(table: Mapping[str, Any], genres: Sequence[Genre]) -> tuple[Chapter, ...]:
    chapters = []
    for place, chapter in _sections(table, "chapter"):
        with at(place):
            chapters.append(_chapter(chapter, genres))
    return tuple(chapters)


def _spine(text: str) -> float | None:
    length = read_length(text)
    if text and not (length and MM <= length <= 100 * MM):
        raise InputError(f'spine cannot be {quoted(text)}; give a length from 1 to 100 mm, such as "0.35in"')
    return length


def _check_isbn(text: str) -> None:
    """Words may stand round a number, as in "978-0-00-000000-2 (paperback)"."""
    joined = re.sub(
        r"(?<=\d)[ .\u2010-\u2015\u2212-](?=[\dX])", "", unicodedata.normalize("NFKC", text).upper()
    )
    for number in re.findall(r"\d{6,}X?", joined):
        digits = [10 if digit == "X" else int(digit) for digit in number]
        if len(digits) == 13:
            check = -sum(digit * (3 if n % 2 else 1) for n, digit in enumerate(digits[:-1])) % 10
        elif len(digits) == 10:
            check = sum(digit * n for n, digit in enumerate(digits[:-1], 1)) % 11
        else:
            raise InputError(f"isbn cannot be {quoted(text)}: it has {len(digits)} digits, not 13 or 10")
        if digits[-1] != check:
            raise InputError(
                f"isbn cannot be {quoted(text)}: its check digit is {number[-1]}, but the others give "
                f"{'0123456789X'[check]}, so one of its digits is mistyped"
            )


def _hints(value: object) -> tuple[str, ...]:
    if isinstance(value, bool):
        return ("gentle", "strong") if value else ()
    kind = checked(value, HintKinds, "hints")
    return {"both": ("gentle", "strong"), "none": ()}.get(kind, (kind,))


def fonts_of(table: Mapping[str, Any], folder: Path) -> tuple[Path, ...]:
    names = table.get("font", [])
    names = names if isinstance(names, list) else [names]
    return tuple((folder / checked(name, _File, "font")).resolve() for name in names)


def _sections(table: Mapping[str, Any], key: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """The tables under [[key]] headings, each with its name for a message."""
    sections = table.get(key, [])
    if not isinstance(sections, list) or not all(isinstance(section, dict) for section in sections):
        raise InputError(f"write each {key} section under its own [[{key}]] heading, with double brackets")
    return ((f"{key} {number}", section) for number, section in enumerate(sections, 1))


def _refuse_strays(table: Mapping[str, Any], keys: Collection[str], heading: str) -> None:
    """TOML gives a key that is added at the end of a file to the last heading."""
    for key in table:
        if key in _OWN_KEYS and key not in keys:
            raise InputError(f"{key} belongs to the whole book; move it above {heading}")


def _inner_keys(table: Mapping[str, Any], keys: Collection[str], heading: str) -> None:
    _refuse_strays(table, keys, heading)
    known_keys(table, keys)


def _chapter(table: dict[str, Any], genres: Sequence[Genre]) -> Chapter:
    _inner_keys(table, Chapter.__struct_fields__, "[[chapter]]")
    chapter = read_table(table, Chapter)
    if chapter.puzzles is not None and (chapter.level or chapter.size or chapter.genre):
        raise InputError("puzzles says what the chapter holds, so leave out level, size and genre")
    level = chapter.level.lower()
    if level and level not in (*LEVELS, BEYOND):
        raise InputError(f"level cannot be {quoted(chapter.level)}; {suggestion(level, LEVELS)}")
    with at("size"):
        size = "{}x{}".format(*parse_size(chapter.size)) if chapter.size else ""
    genre = chapter.genre and genre_named(chapter.genre).name
    if genre and genre not in (each.name for each in genres):
        raise InputError(f"genre cannot be {quoted(chapter.genre)}, since the book has no deck of it")
    return replace(chapter, level=level, size=size, genre=genre)


def _back(table: dict[str, Any]) -> Back:
    _inner_keys(table, Back.__struct_fields__, "[[back]]")
    back = read_table(table, Back)
    if not back.title.strip():
        raise InputError("title is a heading, so it cannot be blank")
    return back
