"""What the page may ask to have done to a recipe. tomlkit keeps all else as it was written."""

import re
import secrets
from difflib import ndiff
from itertools import chain, count
from typing import Any

import tomlkit
from msgspec import Struct
from tomlkit import TOMLDocument
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array, InlineTable

from loopdeck.desk.edition.forms import shelf_keys, typed_value
from loopdeck.desk.edition.tables import (
    KeyPath,
    Table,
    book_decks,
    book_path,
    deck_names,
    deck_paths,
    genre_in,
    paths_under,
    table_at,
    value_at,
)
from loopdeck.errors import InputError
from loopdeck.genres import GENRES, Genre, genre_named
from loopdeck.recipe import SHELF_COUNTS
from loopdeck.recipe.shelf import SHELF_KEYS
from loopdeck.recipe.toml import parse_toml

_FIRST_COUNTS = {"easy": 6, "medium": 6}
_FIRST_BOOK = {"title": "Loop Puzzles", "labels": "numbers", "levels": True}


class Set(Struct, tag="set"):
    """With no value, the key goes, and so has its default."""

    path: KeyPath
    value: str | bool | list[str] | None = None
    #: Whether the text stands for a number or a range.
    is_typed: bool = False

    def apply(self, recipe: TOMLDocument) -> None:
        value = typed_value(self.value) if self.is_typed and isinstance(self.value, str) else self.value
        if self.path[-2:-1] == ["grades"]:
            _count_by_level(recipe, self.path[:-2])
        _put(recipe, self.path, value)
        if isinstance(counts := value_at(recipe, self.path[:-1]), InlineTable) and "grades" in self.path:
            _put(recipe, self.path[:-1], counts.unwrap())  # or its spaces would be uneven


class Add(Struct, tag="add"):
    """Another shelf, chapter or section at the back; or a cover."""

    path: KeyPath

    def apply(self, recipe: TOMLDocument) -> None:
        heading, genre = self.path[-1], genre_in(table_at(recipe, self.path[:-1]))
        if heading == "cover":
            _container(recipe, self.path)
        elif genre:
            _append(recipe, self.path, _first_shelf(genre, len(paths_under(recipe, self.path))))
        else:
            _append(recipe, self.path, {"title": "Chapter" if heading == "chapter" else "About the author"})
            if heading == "chapter":  # the other way to divide a book
                _put(recipe, [*self.path[:-1], "chapters"], None)


class Remove(Struct, tag="remove"):
    """A deck, the book, or any table in them."""

    path: KeyPath

    def apply(self, recipe: TOMLDocument) -> None:
        path = self.path
        if path in deck_paths(recipe):
            _rename_in_book(recipe, deck_names(recipe)[deck_paths(recipe).index(path)], None)
            path = path or _as_several(recipe)
        _put(recipe, path, None)
        if isinstance(path[-1], int) and not value_at(recipe, path[:-1]):
            _put(recipe, path[:-1], None)


class NewDeck(Struct, tag="new-deck"):
    """Of a game that the recipe lacks, if there is any. It joins a book that has all of the others."""

    def apply(self, recipe: TOMLDocument) -> None:
        names, book = deck_names(recipe), book_path(recipe)
        is_joining = book == ["book"] and set(book_decks(recipe)) >= set(names)
        if deck_paths(recipe) == [[]]:
            _as_several(recipe)
        genre = min(games(), key=lambda genre: genre.name in names)
        name = _free_name(genre, names)
        deck: Table = {"genre": genre.name} | ({"name": name} if name != genre.name else {})
        _append(recipe, ["deck"], deck | {"seed": secrets.randbelow(1_000_000)})
        _append(recipe, ["deck", len(names), "shelf"], _first_shelf(genre))
        if is_joining:
            _put(recipe, ["book", "decks"], [*book_decks(recipe)[: len(names)], name])


class Game(Struct, tag="game"):
    """A deck's game. Its shelves lose the keys that only another game has."""

    path: KeyPath
    genre: str

    def apply(self, recipe: TOMLDocument) -> None:
        new, old = genre_named(self.genre), genre_in(table_at(recipe, self.path))
        if new is old:
            return
        names = deck_names(recipe)
        name = names.pop(deck_paths(recipe).index(self.path))
        _put(recipe, [*self.path, "genre"], new.name)
        if old and re.fullmatch(rf"{re.escape(old.name)}(-\d+)?", name):
            free = _free_name(new, names)
            _put(recipe, [*self.path, "name"], None if free == new.name else free)
            _rename_in_book(recipe, name, free)
        lost = {*SHELF_KEYS, *(old.sampler.wishes if old else ())} - shelf_keys(new).keys()
        for shelf in chain(*(paths_under(recipe, [*self.path, heading]) for heading in SHELF_COUNTS)):
            for key in (*lost, "needs", "avoid"):
                _put(recipe, [*shelf, key], None)
            if old and value_at(recipe, [*shelf, "size"]) == _first_shelf(old)["size"]:
                _put(recipe, [*shelf, "size"], _first_shelf(new)["size"])


class NewBook(Struct, tag="new-book"):
    def apply(self, recipe: TOMLDocument) -> None:
        if not book_path(recipe):
            for key, value in (_FIRST_BOOK | {"decks": deck_names(recipe)}).items():
                _put(recipe, ["book", key], value)
            _container(recipe, ["book", "cover"])


Change = Set | Add | Remove | NewDeck | Game | NewBook


def games() -> list[Genre]:
    """The best known come first: those of Tatham's collection, then those of puzz.link."""
    return sorted(GENRES.values(), key=lambda genre: (not genre.tatham, not genre.puzzlink))


def changed(text: str, change: Change) -> str:
    parse_toml(text)  # for its message
    try:
        recipe = tomlkit.parse(text)
        change.apply(recipe)
        new = tomlkit.dumps(recipe).lstrip("\n")
        is_faithful = parse_toml(new) == recipe.unwrap()
    except (TOMLKitError, LookupError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"that change cannot be made to this recipe ({error})") from None
    if not is_faithful:
        raise InputError("the way that this recipe is laid out allows that change only in a text editor")
    return _with_comments(text, new) if isinstance(change, Remove) else new


def _with_comments(old: str, new: str) -> str:
    """A comment above a heading belongs to the table before it, and would go with that."""
    lines = ndiff(old.splitlines(keepends=True), new.splitlines(keepends=True))
    kept = "".join(line[2:] for line in lines if line[0] in " +" or re.match(r"- \s*#", line))
    return kept if parse_toml(kept) == parse_toml(new) else new


def _first_shelf(genre: Genre, number: int = 0) -> Table:
    """Each further one is a little larger."""
    width, height = (side + min(number, 3) for side in genre.sampler.default_size)
    return {"size": f"{width}x{height}", "grades": _FIRST_COUNTS}


def _free_name(genre: Genre, taken: list[str]) -> str:
    names = chain([genre.name], (f"{genre.name}-{n}" for n in count(2)))
    return next(name for name in names if name not in map(str.lower, taken))


def _rename_in_book(recipe: TOMLDocument, old: str, new: str | None) -> None:
    path = book_path(recipe)
    if path and value_at(recipe, [*path, "decks"]) and old in (names := book_decks(recipe)):
        _put(recipe, [*path, "decks"], [*filter(None, (new if name == old else name for name in names))])


def _count_by_level(recipe: TOMLDocument, path: KeyPath) -> None:
    """A shelf may also say `count`, and `grade`; the form says only `grades`."""
    shelf = table_at(recipe, path)
    if "grades" not in shelf:
        number = shelf.get("count", SHELF_COUNTS[str(path[-2])])
        _put(recipe, [*path, "grades"], {str(shelf["grade"]).lower(): number} if "grade" in shelf else {})
    for key in ("count", "grade"):
        _put(recipe, [*path, key], None)


def _as_several(recipe: TOMLDocument) -> KeyPath:
    """Put the keys of a recipe's only deck under a [[deck]] heading. Gives where they then are."""
    deck, book, body = tomlkit.table(), None, [*recipe.body]
    opening = next(n for n, (key, _) in enumerate(body) if key)  # the comments above that stay there
    for key, item in body[opening:]:
        if key and key.key == "book":
            book = item
        else:
            deck.append(key, item)
    deck.invalidate_display_name()
    for key in [*recipe]:
        del recipe[key]
    del recipe.body[opening:]
    recipe.append("deck", decks := tomlkit.aot())
    decks.append(deck)
    if book is not None:
        recipe.append("book", book)
    return ["deck", 0]


def _container(recipe: TOMLDocument, path: KeyPath) -> Any:
    """The table or the list at a path, which is made if it is missing."""
    node: Any = recipe
    for step, following in zip(path, [*path[1:], ""], strict=False):
        is_inline = isinstance(node, Array | InlineTable)
        if isinstance(step, str) and step not in node and isinstance(following, int):
            node[step] = tomlkit.array() if is_inline else tomlkit.aot()
        elif isinstance(step, str) and step not in node:
            node[step] = _new_table(is_inline)
        elif step == len(node):
            node.append(_new_table(is_inline))
        node = node[step]
    return node


def _new_table(is_inline: bool) -> Any:
    if is_inline:
        return tomlkit.inline_table()
    table = tomlkit.table()
    table.trivia.indent = "\n"
    return table


def _append(recipe: TOMLDocument, path: KeyPath, values: Table) -> None:
    place = [*path, len(paths_under(recipe, path))]
    for key, value in values.items():
        _put(recipe, [*place, key], value)


def _put(recipe: TOMLDocument, path: KeyPath, value: Any) -> None:
    if value is None:
        if value_at(recipe, path) is not None:
            del _container(recipe, path[:-1])[path[-1]]
        return
    if isinstance(value, dict):
        value = tomlkit.inline_table() if not value else tomlkit.value(_inline(value))
    elif isinstance(value, str) and "\n" in value:
        value = tomlkit.string(value.lstrip("\n"), multiline=True)
    _container(recipe, path[:-1])[path[-1]] = value


def _inline(numbers: Table) -> str:
    return "{ " + ", ".join(f"{key} = {number}" for key, number in numbers.items()) + " }"
