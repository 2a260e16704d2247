"""Finding the decks and the book in a recipe that may be unfinished or wrong."""

from collections.abc import Sequence
from typing import Any

from loopdeck.genres import Genre, find_genre

Table = dict[str, Any]
#: The keys and indexes that lead to a value, as in ["deck", 0, "title"].
KeyPath = list[str | int]


def value_at(data: Table, path: Sequence[str | int]) -> Any:
    """None if there is none."""
    value: Any = data
    for step in path:
        if isinstance(value, list) and isinstance(step, int):
            value = value[step] if 0 <= step < len(value) else None
        else:
            value = value.get(step) if isinstance(value, dict) else None
    return value


def table_at(data: Table, path: Sequence[str | int]) -> Table:
    value = value_at(data, path)
    return value if isinstance(value, dict) else {}


def paths_under(data: Table, path: KeyPath) -> list[KeyPath]:
    """Of the tables under a [[heading]]."""
    tables = value_at(data, path)
    return [[*path, n] for n in range(len(tables))] if isinstance(tables, list) else []


def deck_paths(data: Table) -> list[KeyPath]:
    """A recipe of one deck may have its keys at the top."""
    return [[]] if "genre" in data and "deck" not in data else paths_under(data, ["deck"])


def genre_in(deck: Table) -> Genre | None:
    return find_genre(str(deck.get("genre")))


def name_of(deck: Table) -> str:
    genre = genre_in(deck)
    return str(deck.get("name") or (genre.name if genre else ""))


def deck_names(data: Table) -> list[str]:
    return [name_of(table_at(data, path)) for path in deck_paths(data)]


def book_path(data: Table) -> KeyPath | None:
    """The recipe's own book, or else the first that a deck has."""
    paths: list[KeyPath] = [[*deck, "book"] for deck in ([], *deck_paths(data))]
    return next((path for path in paths if isinstance(value_at(data, path), dict)), None)


def book_decks(data: Table) -> list[str]:
    """A book that lists no decks is made for each deck that it belongs to, and this is the first of them."""
    if not (path := book_path(data)):
        return []
    if isinstance(names := value_at(data, [*path, "decks"]), list):
        return [*map(str, names)]
    return [name_of(table_at(data, path[:-1]))] if path[:-1] else deck_names(data)[:1]
