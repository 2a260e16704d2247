"""Recipes: a designer's TOML, checked and turned into orders."""

from collections.abc import Collection, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct

from loopdeck.deck.stored import Line
from loopdeck.errors import InputError, at
from loopdeck.files.reading import decode, read_bytes
from loopdeck.genres import Genre, genre_named
from loopdeck.recipe.shelf import SHELF_KEYS, Count, Shelf, read_shelf
from loopdeck.recipe.toml import parse_toml
from loopdeck.schema import checked, known_keys, line, number, read_table, whole

Paper = Literal["a4", "letter"]
PAPERS: tuple[Paper, ...] = get_args(Paper)
_Seed = Annotated[int, whole(0, 2**63 - 1)]
_File = Annotated[str, line(4096)]
_Folder = Annotated[
    str, Meta(pattern=r"\A\w[\w.-]{0,59}\Z", description="a plain folder name, of letters, digits and dashes")
]
#: How many puzzles each kind of heading asks for, unless it says.
SHELF_COUNTS = {"shelf": 12, "card": 1}


class DeckKeys(Struct):
    name: _Folder | None = None
    title: Line | None = None
    imprint: Line = ""
    seed: _Seed | None = None
    exclude: _File | list[_File] | None = None
    pool: Annotated[float, number(1, 100)] = 1.1
    likeness: Annotated[float, number(0, 1)] | None = None
    paper: Paper = "a4"
    large_print: bool = False
    show_grades: bool = False
    book: dict[str, Any] | None = None


_DECK_KEYS = ("genre", *DeckKeys.__struct_fields__, "shelf", "card")
_SHARED_KEYS = ("seed", "imprint", "paper", "large_print", "show_grades", "exclude", "book")
_PRESENTATION_KEYS = ("title", "imprint", "paper", "large_print", "show_grades", "book")


@dataclass(frozen=True)
class Recipe:
    """One deck's recipe."""

    source: dict[str, Any]  # as written, less its seed; decks record it
    genre: Genre
    name: str
    title: str
    imprint: str
    seed: int | None
    shelves: tuple[Shelf, ...]
    exclude: tuple[Path, ...]
    pool: float
    likeness: float | None
    show_grades: bool
    book: dict[str, Any] | None  # as written; the book's own reader checks it

    @property
    def count(self) -> int:
        return sum(count for shelf in self.shelves for _, count in shelf.demands)


def puzzle_keys(source: Mapping[str, Any]) -> dict[str, Any]:
    """The part of a recipe, as written, that decides its puzzles."""
    keys = {key: value for key, value in source.items() if key not in _PRESENTATION_KEYS}
    for heading in SHELF_COUNTS:
        if tables := _recorded_tables(source, heading):
            keys[heading] = [{key: table[key] for key in table if key != "weekday"} for table in tables]
    return keys


def names_weekdays(source: Mapping[str, Any]) -> bool:
    return any("weekday" in table for heading in SHELF_COUNTS for table in _recorded_tables(source, heading))


def _recorded_tables(source: Mapping[str, Any], heading: str) -> list[dict[str, Any]]:
    """A deck's own copy of its recipe has not been checked."""
    tables = source.get(heading)
    return [table for table in tables if isinstance(table, dict)] if isinstance(tables, list) else []


def standard_text() -> str:
    return files("loopdeck.recipe").joinpath("standard.toml").read_text("utf-8")


def load_recipes(path: Path | None) -> list[Recipe]:
    """The decks that a recipe file asks for; with no file, the standard ones."""
    with at(str(path or "the standard recipe")):
        data = parse_toml(decode(read_bytes(path)) if path else standard_text())
        return read_recipes(data, path.parent if path else Path())


def read_recipes(data: dict[str, Any], folder: Path) -> list[Recipe]:
    if "deck" not in data:
        _check_keys(data, (*_DECK_KEYS, "deck"), "shelf", SHELF_KEYS)
        return [read_recipe(data, folder)]
    _check_keys(data, ("deck", *_SHARED_KEYS), "deck", _DECK_KEYS)
    shared = {key: value for key, value in data.items() if key != "deck"}
    recipes: list[Recipe] = []
    for place, table in enumerate(_tables(data, "deck"), 1):
        with at(f"deck {place}"):
            recipe = read_recipe(shared | table, folder)
            if recipe.name.lower() in (other.name.lower() for other in recipes):
                raise InputError(f"an earlier deck is also named {recipe.name!r}; give each its own `name`")
        recipes.append(recipe)
    return recipes


def read_recipe(data: dict[str, Any], folder: Path = Path()) -> Recipe:
    _check_keys(data, _DECK_KEYS, "shelf", SHELF_KEYS)
    if "genre" not in data:
        raise InputError('genre is missing; add a line such as genre = "round-trip"')
    genre, keys = genre_named(data["genre"]), read_table(data, DeckKeys)
    excluded = [keys.exclude] if isinstance(keys.exclude, str) else keys.exclude or []
    recipe = Recipe(
        source={key: value for key, value in data.items() if key != "seed"},
        genre=genre,
        name=keys.name or genre.name,
        title=genre.title if keys.title is None else keys.title,
        imprint=keys.imprint,
        seed=keys.seed,
        shelves=_shelves(genre, data),
        exclude=tuple(folder / name for name in excluded),
        pool=keys.pool,
        likeness=keys.likeness,
        show_grades=keys.show_grades,
        book=keys.book,
    )
    checked(recipe.count, Count, "the number of puzzles")
    return recipe


def one_shelf(genre: str, /, **options: Any) -> Recipe:
    """The recipe that a command's options stand for. None means the default."""
    given = {key: value for key, value in options.items() if value not in (None, (), [])}
    if isinstance(given.get("exclude"), list | tuple):
        given["exclude"] = [str(path) for path in given["exclude"]]
    deck = {key: given.pop(key) for key in DeckKeys.__struct_fields__ if key in given}
    return read_recipe({"genre": genre_named(genre).name, **deck, "shelf": [dict(sorted(given.items()))]})


def checked_seed(value: object) -> int:
    return int(checked(value, _Seed, "seed"))


def _shelves(genre: Genre, data: dict[str, Any]) -> tuple[Shelf, ...]:
    shelves = []
    for heading, count in SHELF_COUNTS.items():
        tables = _tables(data, heading) if heading in data else []
        for place, table in enumerate(tables, 1):
            with at(f"{heading} {place}") if len(tables) > 1 else nullcontext():
                if strays := [key for key in table if key in _DECK_KEYS]:
                    raise InputError(
                        f"{strays[0]} belongs to the deck; move it above the first shelf or card"
                    )
                shelves.append(read_shelf(genre, table, count))
    return tuple(shelves or [read_shelf(genre, {}, SHELF_COUNTS["shelf"])])


def _check_keys(
    table: dict[str, Any], keys: Collection[str], inner: str, inner_keys: Collection[str]
) -> None:
    if strays := [key for key in table if key in inner_keys and key not in keys]:
        raise InputError(f"{strays[0]} belongs under a [[{inner}]] heading")
    known_keys(table, keys)


def _tables(data: dict[str, Any], key: str) -> list[dict[str, Any]]:
    tables = data[key]
    if not isinstance(tables, list) or not tables or not all(isinstance(table, dict) for table in tables):
        raise InputError(f"write each {key} under its own [[{key}]] heading, with double brackets")
    return tables
