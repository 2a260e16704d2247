"""All that the page shows of a recipe: its forms, how its decks stand, and what is wrong with it."""

import re
import threading
import warnings
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from loopdeck.deck import MAX_PUZZLES, Deck, load_deck
from loopdeck.desk.edition.forms import Key, field, fields, keys_of, shelf_keys, with_choices
from loopdeck.desk.edition.tables import (
    KeyPath,
    Table,
    book_decks,
    book_path,
    deck_paths,
    genre_in,
    name_of,
    paths_under,
    table_at,
    value_at,
)
from loopdeck.desk.wording import page_words
from loopdeck.errors import InputError, LoopdeckError, LoopdeckWarning, at
from loopdeck.genres import Genre
from loopdeck.jobs.build import deck_path
from loopdeck.model import LEVELS
from loopdeck.publish.manifest import manifest_beside
from loopdeck.publish.print.book.artwork import palette
from loopdeck.publish.print.common.typeface import Typeface
from loopdeck.recipe import SHELF_COUNTS, DeckKeys, Recipe, puzzle_keys, read_recipes
from loopdeck.recipe import book as books
from loopdeck.recipe.shelf import Weekday
from loopdeck.recipe.toml import parse_toml
from loopdeck.schema import whole

#: Keys that have a control of their own, or that name files and folders.
_NOT_FIELDS = {"name", "exclude", "book", "count", "grade", "grades"}
_LEVEL_COUNT = Key(Annotated[int, whole(0, MAX_PUZZLES)], 0)
_CATCHING = threading.Lock()  # of warnings, which is for the whole process


class Checked(NamedTuple):
    data: Table
    #: Of the decks that are not at fault.
    recipes: list[Recipe]
    refusal: Table | None
    warnings: list[str]


@lru_cache(maxsize=4)
def checked_recipe(text: str, folder: Path) -> Checked:
    data, recipes, refusal = parse_toml(text), list[Recipe](), None
    with _CATCHING, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", LoopdeckWarning)
        try:
            if deck_paths(data) or data.keys() - {"book", *DeckKeys.__struct_fields__}:
                recipes = read_recipes(data, folder)
            _check_printable(recipes, is_numbered="deck" in data)
            genres = [recipe.genre for recipe in recipes if recipe.name in book_decks(data)]
            if recipes and (path := book_path(data)):
                with at("book"):
                    if not genres:
                        raise InputError("decks: tick at least one deck")
                    books.read_book(table_at(data, path), genres, folder)
        except LoopdeckError as error:
            refusal, recipes = located(str(error), data), recipes or _sound(data, folder)
    said = [page_words(str(each.message)) for each in caught if each.category is LoopdeckWarning]
    return Checked(data, recipes, refusal, [*dict.fromkeys(said)])


def _check_printable(recipes: list[Recipe], is_numbered: bool) -> None:
    """A build would refuse the same, but could not say at which field."""
    typeface = Typeface()
    for number, recipe in enumerate(recipes, 1):
        for key in ("title", "imprint"):
            with at(f"deck {number}: {key}" if is_numbered else key):
                typeface.check([getattr(recipe, key)])


def _sound(data: Table, folder: Path) -> list[Recipe]:
    recipes = []
    for path in paths_under(data, ["deck"]):
        with suppress(LoopdeckError):
            recipes += read_recipes(data | {"deck": [value_at(data, path)]}, folder)
    return recipes


def located(message: str, data: Table) -> Table:
    """A refusal's words, and the path of the value that it is about, as nearly as they say."""
    path, words = list[str | int](), message
    while match := re.match(r"(\w+)(?: (\d+))?: ", words):
        steps: KeyPath = [match[1], int(match[2]) - 1] if match[2] else [match[1]]
        further = (
            (book_path(data) or [])
            if steps == ["book"]
            else path + _within_deck(data, path, steps[0]) + steps
        )
        if not isinstance(value_at(data, further), dict):
            break
        path, words = further, words[match.end() :]
    named = [
        word
        for word in re.findall(r"\w+", words)
        if word in table_at(data, path + _within_deck(data, path, word))
    ]
    if named:
        path += [*_within_deck(data, path, named[0]), named[0]]
    return {"path": path, "words": page_words(words)}


def _within_deck(data: Table, path: KeyPath, key: str | int) -> KeyPath:
    """A message leaves out which shelf it is about if there is only one."""
    shelves = paths_under(data, [*path, "shelf"])
    return ["shelf", 0] if len(shelves) == 1 and key in table_at(data, shelves[0]) else []


def outline(found: Checked, folder: Path) -> Table:
    recipes = {recipe.name: recipe for recipe in found.recipes}
    decks = [_deck(found.data, path, recipes, folder) for path in deck_paths(found.data)]
    return {
        "decks": decks,
        "book": _book(found.data, decks),
        "refusal": found.refusal,
        "warnings": found.warnings,
    }


def made_deck(path: Path) -> Deck | None:
    """None if it has not been made, or cannot be read."""
    return _loaded(path, path.stat().st_mtime_ns, path.stat().st_size) if path.is_file() else None


@lru_cache(maxsize=16)
def _loaded(path: Path, *_stamp: int) -> Deck | None:
    try:
        return load_deck(path, tolerant=True)
    except InputError:
        return None


def _deck(data: Table, path: KeyPath, recipes: dict[str, Recipe], folder: Path) -> Table:
    table = table_at(data, path)
    genre, name = genre_in(table), name_of(table)
    keys = {key: each for key, each in keys_of(DeckKeys).items() if key not in _NOT_FIELDS}
    defaults = (data if path else {}) | {"title": genre.title if genre else ""}
    keys = {key: each._replace(default=defaults.get(key, each.default)) for key, each in keys.items()}
    shelves = [shelf for heading in SHELF_COUNTS for shelf in paths_under(data, [*path, heading])]
    recipe = recipes.get(name)
    made = made_deck(file := deck_path(folder, name)) if re.fullmatch(r"\w[\w.-]*", name) else None
    return {
        "path": path,
        "name": name,
        "genre": genre and genre.name,
        "title": str(table.get("title") or defaults["title"] or "Deck"),
        "count": recipe and recipe.count,
        "fields": fields("deck", keys, path, table),
        "shelves": [_shelf(data, each, genre) for each in shelves or [[*path, "shelf", 0]]] if genre else [],
        "made": made and _made(made, file, recipe),
    }


def _shelf(data: Table, path: KeyPath, genre: Genre) -> Table:
    table = table_at(data, path)
    keys = shelf_keys(genre)
    keys["weekday"] = with_choices(keys["weekday"], Weekday)
    total = table.get("count", SHELF_COUNTS[str(path[-2])])
    by_level = {str(table["grade"]).lower(): total} if "grade" in table else table_at(table, ["grades"])
    counts = [
        field([*path, "grades", level], _LEVEL_COUNT, by_level.get(level), {"label": level.capitalize()})
        for level in LEVELS
    ]
    if not table.keys() & {"grade", "grades"}:
        counts.append(field([*path, "count"], keys["count"], total, {"label": "Any level"}))
    others = fields("shelf", {key: each for key, each in keys.items() if key not in _NOT_FIELDS}, path, table)
    for each in others:
        if each["path"][-1] in ("needs", "avoid"):
            each["examples"] = [technique.name for technique in genre.techniques]
    return {"path": path, "fields": others[:1] + counts + others[1:]}


def _made(deck: Deck, file: Path, recipe: Recipe | None) -> Table:
    recorded, manifest = table_at(deck.origin, ["recipe"]), manifest_beside(file)
    has_seed = recipe is not None and recipe.seed in (None, deck.origin.get("seed"))
    return {
        "count": len(deck.entries),
        "version": file.stat().st_mtime_ns // 1000,
        "hasPuzzles": bool(recipe and has_seed and puzzle_keys(recorded) == puzzle_keys(recipe.source)),
        "isCurrent": bool(recipe and has_seed and recorded == recipe.source and manifest),
        "isEdited": not deck.is_as_made(),
        "isStale": bool(manifest and manifest.stale.keys() & manifest.joint.keys()),
        "files": [
            name
            for export in (manifest.exports if manifest else ())
            for name in export.files
            if export.by_build and file.with_name(name).is_file()
        ],
    }


def _book(data: Table, decks: list[Table]) -> Table | None:
    if not (path := book_path(data)):
        return None
    table, names = table_at(data, path), book_decks(data)
    keys = keys_of(books.Keys) | {"hints": Key(books.HintKinds, "both")}
    if len(names) > 1:
        keys["labels"] = keys["labels"]._replace(default="numbers")
    if "chapter" in table:
        del keys["chapters"]
    chapter = keys_of(books.Chapter)
    chapter["level"] = with_choices(chapter["level"], LEVELS)
    chapter["genre"] = with_choices(
        chapter["genre"], [*dict.fromkeys(deck["genre"] for deck in decks if deck["genre"])]
    )
    cover = keys_of(books.Cover)
    cover["colour"] = cover["colour"]._replace(default=palette("").ground)
    titles = {deck["name"]: deck["title"] for deck in decks}

    def sections(heading: str, keys: dict[str, Key]) -> list[dict[str, Any]]:
        paths = paths_under(data, [*path, heading])
        return [{"path": each, "fields": fields(heading, keys, each, table_at(data, each))} for each in paths]

    chosen = {
        "path": [*path, "decks"],
        "kind": "several",
        "label": "Decks in the book",
        "value": names,
        "keepsEmpty": True,
    }
    if "decks" not in table and len(decks) > 1:
        chosen["help"] = "This book is of one deck. Tick more, for one book of them all."
    return {
        "path": path,
        "decks": names,
        "isJoint": "decks" in table,
        "fields": [*fields("book", keys, path, table), chosen | {"choices": [*titles], "names": titles}],
        "cover": "cover" in table and fields("cover", cover, [*path, "cover"], table_at(table, ["cover"])),
        "chapter": sections("chapter", chapter),
        "back": sections("back", keys_of(books.Back)),
    }
