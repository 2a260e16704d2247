"""The book file, or a recipe's [book] table: checked, with every default filled in."""

import os
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from loopdeck.deck import MAX_TITLE
from loopdeck.errors import InputError, at, quoted, suggestion
from loopdeck.files.reading import decode, read_bytes
from loopdeck.genres import Genre
from loopdeck.model import BEYOND, LEVELS
from loopdeck.model.grid import parse_size
from loopdeck.recipe.toml import parse_toml
from loopdeck.schema import checked, known_keys, line, read_table, whole

PLACEHOLDER = re.compile(r"\{(\w+)\}")
MM = 72 / 25.4
_UNITS = {"in": 72, "inch": 72, "inches": 72, '"': 72, "″": 72, "”": 72, "mm": MM, "cm": 10 * MM}
_NAMED_TRIMS = {
    "a4": "210x297mm",
    "a5": "148x210mm",
    "a6": "105x148mm",
    "b5": "176x250mm",
    "letter": "8.5x11in",
}
_SIDES = 100, 500  # mm
_ANYWHERE = ("game", "noun", "count")
_HEADINGS = (
    *("foreword", "contents", "how_to_play", "lessons", "example", "tips", "puzzles", "more_puzzles"),
    *("size", "gentle", "strong", "answers", "notes", *LEVELS, BEYOND),
)
_Line = Annotated[str, line(MAX_TITLE)]
_Prose = Annotated[str, Meta(max_length=20_000, description="text of up to 20,000 characters")]
_Notice = Annotated[str, Meta(max_length=1_000, description="text of up to 1,000 characters")]
_File = Annotated[str, line(4096)]


class Chapter(Struct):
    """It takes the puzzles that it lists; or, if it lists none, those of its level and size."""

    title: _Line = ""
    introduction: _Prose = ""
    puzzles: list[_Line] | None = None
    level: _Line = ""
    size: _Line = ""


class Keys(Struct):
    title: _Line = ""
    subtitle: _Line = ""
    author: _Line = ""
    copyright: _Notice = ""
    isbn: _Line = ""
    foreword: _Prose = ""
    language: Annotated[str, Meta(pattern=r"\A[a-z]{2,3}\Z", description='a code such as "en"')] = "en"
    trim: _Line = "6x9in"
    large_print: bool = False
    per_page: Annotated[int, whole(1, 24)] | None = None
    chapters: Literal["auto", "level", "size", "none"] = "auto"
    order: Literal["deck", "rising"] = "deck"
    labels: Literal["ids", "numbers"] = "ids"
    coordinates: bool = True
    crossings: Literal["gapped", "plain"] = "gapped"
    levels: bool | None = None
    bylines: bool = True


_OWN_KEYS = (*Keys.__struct_fields__, "hints", "font")


@dataclass(frozen=True)
class Book:
    keys: Keys
    #: In points.
    trim: tuple[float, float]
    hints: tuple[str, ...]
    chapters: tuple[Chapter, ...]
    fonts: tuple[Path, ...]
    words: dict[str, str]


def stock_words(genre: Genre) -> dict[str, str]:
    shared = parse_toml(files("loopdeck.recipe").joinpath("words.toml").read_text("utf-8"))
    return shared | dict(genre.presentation.words)


def load_table(path: Path) -> dict[str, Any]:
    """A book file, or the [book] table of a recipe."""
    data = parse_toml(decode(read_bytes(path)))
    if "book" in data and ("genre" in data or "deck" in data or len(data) == 1):
        return dict(checked(data["book"], dict[str, Any], "book"))
    return data


def moved(table: Mapping[str, Any], origin: Path, folder: Path) -> dict[str, Any]:
    """A table that was written in `origin`, with its fonts as they are found from `folder`."""
    fonts = [Path(os.path.relpath(font, folder.resolve())).as_posix() for font in _fonts(table, origin)]
    return {**table, "font": fonts} if fonts else {**table}


def read_book(table: Mapping[str, Any], genre: Genre, folder: Path) -> Book:
    known_keys(table, (*_OWN_KEYS, "chapter", "words"))
    keys = read_table(table, Keys)
    chapters = table.get("chapter", [])
    if not isinstance(chapters, list) or not all(isinstance(chapter, dict) for chapter in chapters):
        raise InputError("write each chapter under its own [[chapter]] heading, with double brackets")
    if chapters and "chapters" in table:
        raise InputError("chapters and [[chapter]] both say how to divide the book; keep one of them")
    return Book(
        keys,
        _trim(keys.trim),
        _hints(table.get("hints", True)),
        tuple(_chapter(number, chapter) for number, chapter in enumerate(chapters, 1)),
        _fonts(table, folder),
        _words(checked(table.get("words", {}), dict[str, Any], "words"), stock_words(genre)),
    )


def _trim(text: str) -> tuple[float, float]:
    plain = "".join(text.lower().replace(",", ".").split())
    side, unit = r"([0-9]+(?:\.[0-9]+)?)", "|".join(_UNITS)
    match = re.fullmatch(rf"{side}({unit})?(?:[x×*]|by){side}({unit})", _NAMED_TRIMS.get(plain, plain))
    if not match:
        raise InputError(
            f"trim cannot be {quoted(text)}; give the width, the height and a unit, such as "
            f'"6x9in" or "148x210mm", or one of {", ".join(_NAMED_TRIMS)}'
        )
    width, height = float(match[1]) * _UNITS[match[2] or match[4]], float(match[3]) * _UNITS[match[4]]
    if not all(_SIDES[0] <= round(length / MM, 2) <= _SIDES[1] for length in (width, height)):
        raise InputError(f"trim cannot be {quoted(text)}; each side is from {_SIDES[0]} to {_SIDES[1]} mm")
    return round(width, 2), round(height, 2)


def _hints(value: object) -> tuple[str, ...]:
    if isinstance(value, bool):
        return ("gentle", "strong") * value
    kind = checked(value, Literal["gentle", "strong", "both", "none"], "hints")
    return {"both": ("gentle", "strong"), "none": ()}.get(kind, (kind,))


def _fonts(table: Mapping[str, Any], folder: Path) -> tuple[Path, ...]:
    names = table.get("font", [])
    names = names if isinstance(names, list) else [names]
    return tuple((folder / checked(name, _File, "font")).resolve() for name in names)


def _inner_keys(table: Mapping[str, Any], keys: Collection[str], heading: str) -> None:
    """TOML gives a key that is added at the end of a file to the last heading."""
    for key in table:
        if key in _OWN_KEYS and key not in keys:
            raise InputError(f"{key} belongs to the whole book; move it above {heading}")
    known_keys(table, keys)


def _chapter(number: int, table: dict[str, Any]) -> Chapter:
    with at(f"chapter {number}"):
        _inner_keys(table, Chapter.__struct_fields__, "[[chapter]]")
        chapter = read_table(table, Chapter)
        if chapter.puzzles is not None and (chapter.level or chapter.size):
            raise InputError("puzzles says what the chapter holds, so leave out level and size")
        level = chapter.level.lower()
        if level and level not in (*LEVELS, BEYOND):
            raise InputError(f"level cannot be {quoted(chapter.level)}; {suggestion(level, LEVELS)}")
        with at("size"):
            size = "{}x{}".format(*parse_size(chapter.size)) if chapter.size else ""
        return Chapter(chapter.title, chapter.introduction, chapter.puzzles, level, size)


def _words(table: dict[str, Any], stock: dict[str, str]) -> dict[str, str]:
    with at("words"):
        _inner_keys(table, stock, "[words]")
        for key, value in table.items():
            allowed = [*PLACEHOLDER.findall(stock[key]), *_ANYWHERE]
            for name in PLACEHOLDER.findall(checked(value, _Prose, key)):
                if name not in allowed:
                    raise InputError(f"{key} cannot use {{{name}}}; {suggestion(name, allowed)}")
            if key in _HEADINGS and not value.strip():
                raise InputError(f"{key} is a heading, so it cannot be blank")
    return stock | table
