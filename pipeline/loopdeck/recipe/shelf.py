"""One shelf of a recipe: so many puzzles of each kind."""

from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct

from loopdeck.deck import MAX_PUZZLES
from loopdeck.errors import InputError, at
from loopdeck.genres import GENRES, Genre
from loopdeck.model import LEVELS, Grid, Wishes
from loopdeck.model.grid import parse_size
from loopdeck.recipe.order import Order
from loopdeck.recipe.values import count_wish, share_wish
from loopdeck.schema import checked, known_keys, read_table, whole

Count = Annotated[int, whole(1, MAX_PUZZLES)]


class _Keys(Struct):
    """Those that every genre has."""

    size: Annotated[str, Meta(description='text such as "6x5"')] | None = None
    count: Count | None = None
    grade: Literal["easy", "medium", "hard", "expert"] = "easy"
    grades: Annotated[dict[str, Any], Meta(description="a table such as { easy = 4, hard = 2 }")] | None = (
        None
    )
    clues: Literal["few", "all"] = "few"


SHELF_KEYS = _Keys.__struct_fields__


class Shelf(NamedTuple):
    demands: tuple[tuple[Order, int], ...]


def read_shelf(genre: Genre, table: dict[str, Any], default_count: int) -> Shelf:
    sampler = genre.sampler
    for key in table:
        if key not in sampler.wishes and any(key in other.sampler.wishes for other in GENRES.values()):
            raise InputError(f"{key} does not apply to {genre.title}")
    known_keys(table, (*SHELF_KEYS, *sampler.wishes))
    keys = read_table(table, _Keys)
    grid = genre.rules.grid(*(sampler.default_size if keys.size is None else parse_size(keys.size)))
    if keys.clues == "all" and not sampler.may_show_all_clues:
        raise InputError(f'clues = "all" would print the whole answer on a {genre.noun}')
    if keys.grades is None:
        counts = {LEVELS.index(keys.grade) if "grade" in table else None: keys.count or default_count}
    elif "grade" in table:
        raise InputError("give grade or grades, not both")
    else:
        counts = _mix(keys.grades, keys.count)
    order = Order(genre, grid, _wishes(genre, grid, table), None, keys.clues == "all")
    return Shelf(tuple((order._replace(level=level), count) for level, count in counts.items() if count))


def _mix(grades: dict[str, Any], count: int | None) -> dict[int | None, int]:
    with at("grades"):
        known_keys(grades, LEVELS)
        counts = [
            checked(grades.get(name, 0), Annotated[int, whole(0, MAX_PUZZLES)], name) for name in LEVELS
        ]
    if not sum(counts) or count not in (None, sum(counts)):
        raise InputError(f"the grades add up to {sum(counts)}" + f", but count is {count}" * bool(count))
    return dict(enumerate(counts))


def _wishes(genre: Genre, grid: Grid, table: dict[str, Any]) -> Wishes:
    wishes = dict(genre.sampler.default_wishes(grid))
    for key, unit in genre.sampler.wishes.items():
        if key in table:
            wishes[key] = (share_wish if unit == "share" else count_wish)(key, table[key])
    return wishes
