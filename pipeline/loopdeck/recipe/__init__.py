"""Recipes: a designer's TOML, checked and turned into orders."""

import re
import tomllib
from collections.abc import Collection
from contextlib import nullcontext
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

from loopdeck.deck import MAX_PUZZLES, checked_line
from loopdeck.errors import InputError, at, quoted, suggestion
from loopdeck.files.reading import decode, read_bytes
from loopdeck.genres import GENRES, Genre, genre_named
from loopdeck.model import LEVELS, Grid, Wish, Wishes
from loopdeck.model.grid import parse_size
from loopdeck.recipe.order import Order

PAPERS = ("a4", "letter")
_DEFAULT_COUNT = 12
MAX_SEED = 2**63 - 1
_DEFAULT_POOL = 1.1
_SHARED_KEYS = ("seed", "imprint", "paper", "large_print", "show_grades", "exclude")
_DECK_KEYS = ("genre", "name", "title", "pool", "likeness", "shelf", "card", *_SHARED_KEYS)
_SHELF_KEYS = ("size", "count", "grade", "grades", "clues")


@dataclass(frozen=True)
class Shelf:
    """So many puzzles of each kind."""

    demands: tuple[tuple[Order, int], ...]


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
    paper: str
    large_print: bool
    show_grades: bool

    @property
    def count(self) -> int:
        return sum(count for shelf in self.shelves for _, count in shelf.demands)


def standard_text() -> str:
    return files("loopdeck.recipe").joinpath("standard.toml").read_text("utf-8")


def load_recipes(path: Path | None) -> list[Recipe]:
    """The decks that a recipe file asks for; with no file, the standard ones."""
    with at(str(path or "the standard recipe")):
        try:
            data = tomllib.loads(decode(read_bytes(path)) if path else standard_text())
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"not valid TOML: {error}") from None
        except RecursionError:
            raise InputError("nested too deeply to be a recipe") from None
        except InputError:
            raise
        except ValueError:
            raise InputError("it holds a number that is far too long") from None
        folder = path.parent if path else Path()
        if "deck" not in data:
            _known_keys(data, (*_DECK_KEYS, "deck"), "shelf")
            return [read_recipe(data, folder)]
        _known_keys(data, ("deck", *_SHARED_KEYS), "deck")
        shared = {key: value for key, value in data.items() if key != "deck"}
        recipes: list[Recipe] = []
        for number, table in enumerate(_tables(data, "deck"), 1):
            with at(f"deck {number}"):
                recipe = read_recipe(shared | table, folder)
                if recipe.name.lower() in (other.name.lower() for other in recipes):
                    raise InputError(
                        f"an earlier deck is also named {recipe.name!r}; give each its own `name`"
                    )
            recipes.append(recipe)
        return recipes


def read_recipe(data: dict[str, Any], folder: Path = Path()) -> Recipe:
    _known_keys(data, _DECK_KEYS, "shelf")
    if "genre" not in data:
        raise InputError('genre is missing; add a line such as genre = "round-trip"')
    genre, shelves = genre_named(data["genre"]), []
    for key in ("shelf", "card"):
        for number, table in enumerate(_tables(data, key) if key in data else (), 1):
            with at(f"{key} {number}") if len(data[key]) > 1 else nullcontext():
                shelves.append(_shelf(genre, table, 1 if key == "card" else _DEFAULT_COUNT))
    name, exclude = data.get("name", genre.name), data.get("exclude", [])
    if not isinstance(name, str) or not re.fullmatch(r"\w[\w.-]{0,59}", name):
        raise InputError(f"name {quoted(name)} must be a plain folder name, of letters, digits and dashes")
    exclude = exclude if isinstance(exclude, list) else [exclude]
    recipe = Recipe(
        source={key: value for key, value in data.items() if key != "seed"},
        genre=genre,
        name=name,
        title=checked_line(data.get("title", genre.title), "title"),
        imprint=checked_line(data.get("imprint", ""), "imprint"),
        seed=checked_seed(data["seed"]) if "seed" in data else None,
        shelves=tuple(shelves or [_shelf(genre, {}, _DEFAULT_COUNT)]),
        exclude=tuple(folder / checked_line(item, "exclude", 4096) for item in exclude),
        pool=_number(data.get("pool", _DEFAULT_POOL), "pool", 1, 100),
        likeness=_number(data["likeness"], "likeness", 0, 1) if "likeness" in data else None,
        paper=_one_of(data.get("paper", PAPERS[0]), "paper", PAPERS),
        large_print=_flag(data, "large_print"),
        show_grades=_flag(data, "show_grades"),
    )
    _whole(recipe.count, "the number of puzzles", 1, MAX_PUZZLES)
    return recipe


def checked_seed(value: object) -> int:
    return _whole(value, "seed", 0, MAX_SEED)


def _shelf(genre: Genre, table: dict[str, Any], default_count: int) -> Shelf:
    for key in table:
        if key in _DECK_KEYS:
            raise InputError(f"{key} belongs to the deck; move it above the first shelf or card")
    _known_keys(table, (*_SHELF_KEYS, *genre.sampler.wishes))
    size = table.get("size")
    if size is not None and not isinstance(size, str):
        raise InputError(f'size must be text such as "6x5", not {quoted(size)}')
    grid = genre.rules.grid(*(genre.sampler.default_size if size is None else parse_size(size)))
    all_clues = _one_of(table.get("clues", "few"), "clues", ("few", "all")) == "all"
    if all_clues and not genre.sampler.may_show_all_clues:
        raise InputError(f'clues = "all" would print the whole answer on a {genre.noun}')
    wishes = _wishes(genre, grid, table)
    demands = _demands(table, default_count)
    return Shelf(tuple((Order(genre, grid, wishes, level, all_clues), n) for level, n in demands if n))


def _demands(table: dict[str, Any], default_count: int) -> list[tuple[int | None, int]]:
    count = _whole(table.get("count", default_count), "count", 1, MAX_PUZZLES)
    if "grades" not in table:
        return [(LEVELS.index(_one_of(table["grade"], "grade", LEVELS)) if "grade" in table else None, count)]
    mix = table["grades"]
    if "grade" in table:
        raise InputError("give grade or grades, not both")
    if not isinstance(mix, dict):
        raise InputError("grades must be a table such as { easy = 4, hard = 2 }")
    with at("grades"):
        _known_keys(mix, LEVELS)
        counts = [_whole(mix.get(level, 0), level, 0, MAX_PUZZLES) for level in LEVELS]
    if not sum(counts) or ("count" in table and sum(counts) != count):
        raise InputError(
            f"the grades add up to {sum(counts)}" + (f", but count is {count}" * ("count" in table))
        )
    return list(enumerate(counts))


def _wishes(genre: Genre, grid: Grid, table: dict[str, Any]) -> Wishes:
    wishes = dict(genre.sampler.default_wishes(grid))
    for key in genre.sampler.wishes:
        if key in table:
            wishes[key] = _wish(key, table[key], genre.sampler.wishes[key] == "share")
    return wishes


def _wish(key: str, value: object, is_share: bool) -> Wish:
    """A plain share is a minimum; a plain count is exact."""
    read, most = (_number, 1) if is_share else (_whole, 26 * 26)
    if isinstance(value, dict):
        with at(key):
            _known_keys(value, ("min", "max"))
            low = read(value.get("min", 0), "min", 0, most)
            high = read(value.get("max", most), "max", 0, most)
            if low > high:
                raise InputError("min is above max")
            return Wish(low, high)
    if is_share:
        return Wish(_number(value, key, 0, 1))
    values = value if isinstance(value, list) and value else [value]
    return Wish(only=tuple(_whole(item, key, 0, most) for item in values))


def _known_keys(table: dict[str, Any], keys: Collection[str], inner: str = "") -> None:
    for key in table:
        if key not in keys:
            if inner and key in (_SHELF_KEYS if inner == "shelf" else _DECK_KEYS):
                raise InputError(f"{key} belongs under a [[{inner}]] heading")
            raise InputError(f"unknown key {quoted(key)}; {suggestion(key, keys)}")


def _tables(data: dict[str, Any], key: str) -> list[dict[str, Any]]:
    tables = data[key]
    if not isinstance(tables, list) or not tables or not all(isinstance(table, dict) for table in tables):
        raise InputError(f"write each {key} under its own [[{key}]] heading, with double brackets")
    return tables


def _whole(value: object, key: str, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise InputError(f"{key} must be a whole number from {low} to {high:,}, not {quoted(value)}")
    return value


def _number(value: object, key: str, low: int, high: int) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        raise InputError(f"{key} must be a number from {low} to {high}, not {quoted(value)}")
    return value


def _one_of(value: object, key: str, choices: tuple[str, ...]) -> str:
    word = value.lower() if isinstance(value, str) else ""
    if word not in choices:
        raise InputError(f"{key} cannot be {quoted(value)}; {suggestion(word, choices)}")
    return word


def _flag(data: dict[str, Any], key: str) -> bool:
    if not isinstance(value := data.get(key, False), bool):
        raise InputError(f"{key} must be true or false, not {quoted(value)}")
    return value


def one_shelf(genre: str, **options: Any) -> Recipe:
    """The recipe that `generate`'s options stand for. None means the default."""
    given = {key: value for key, value in options.items() if value not in (None, (), [])}
    if "exclude" in given:
        given["exclude"] = [str(path) for path in given["exclude"]]
    kind = genre_named(genre)
    for key in given:
        if key not in kind.sampler.wishes and any(key in other.sampler.wishes for other in GENRES.values()):
            raise InputError(f"{key} does not apply to {kind.title}")
    deck = {key: given.pop(key) for key in _DECK_KEYS if key in given}
    return read_recipe({"genre": kind.name, **deck, "shelf": [dict(sorted(given.items()))]})
