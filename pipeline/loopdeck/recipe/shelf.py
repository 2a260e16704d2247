"""One shelf of a recipe: so many puzzles of each kind."""

from collections import Counter
from typing import Annotated, Any, Literal, NamedTuple, get_args

from msgspec import Meta, Struct

from loopdeck.deck import MAX_PUZZLES
from loopdeck.deduce.solve.limits import Limits
from loopdeck.deduce.techniques.glance import is_tiny
from loopdeck.deduce.techniques.technique import EASY
from loopdeck.errors import InputError, Refused, at, warn
from loopdeck.genres import GENRES, Genre
from loopdeck.model import LEVELS, Grid, Puzzle, Wishes
from loopdeck.model.grid import parse_size
from loopdeck.model.sketch import Sketch
from loopdeck.recipe.order import Order
from loopdeck.recipe.theme import THEME_KEYS, read_theme
from loopdeck.recipe.values import count_wish, least_wish, share_wish
from loopdeck.schema import checked, known_keys, read_table, whole

_PATTERNED = 64  # cells; a smaller board has no room for a motif to repeat
Count = Annotated[int, whole(1, MAX_PUZZLES)]
Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]


class ShelfKeys(Struct):
    """Those that every genre has."""

    size: Annotated[str, Meta(description='text such as "6x5"')] | None = None
    count: Count | None = None
    grade: Literal["easy", "medium", "hard", "expert"] = "easy"
    grades: Annotated[dict[str, Any], Meta(description="a table such as { easy = 4, hard = 2 }")] | None = (
        None
    )
    clues: Literal["few", "all"] = "few"
    layout: Literal["patterned", "scattered"] | None = None
    lookahead: Annotated[int, whole(0, 1000)] | None = None
    insights: Any = None
    needs: str | list[str] | None = None
    avoid: str | list[str] | None = None
    weekday: str | list[str] | None = None


SHELF_KEYS = (*ShelfKeys.__struct_fields__, *THEME_KEYS)


class Shelf(NamedTuple):
    demands: tuple[tuple[Order, int], ...]
    #: On which a daily deals its puzzles, from Monday as 0.
    weekdays: frozenset[int] = frozenset()


def read_shelf(
    genre: Genre, table: dict[str, Any], default_count: int, sketch: Sketch | None = None
) -> Shelf:
    """With a `sketch`, the shelf is for finishing it."""
    sampler = genre.sampler
    for key in table:
        if key not in sampler.wishes and any(key in other.sampler.wishes for other in GENRES.values()):
            raise InputError(f"{key} does not apply to {genre.title}")
    known_keys(table, (*SHELF_KEYS, *sampler.wishes))
    keys = read_table(table, ShelfKeys)
    grid = genre.rules.grid(*(sampler.default_size if keys.size is None else parse_size(keys.size)))
    if keys.clues == "all" and not sampler.may_show_all_clues:
        raise InputError(f'clues = "all" would print the whole answer on a {genre.noun}')
    if keys.grades is None:
        counts = {LEVELS.index(keys.grade) if "grade" in table else None: keys.count or default_count}
    elif "grade" in table:
        raise InputError("give grade or grades, not both")
    else:
        counts = _mix(keys.grades, keys.count)
    if is_tiny(grid) and any(level and count for level, count in counts.items()):
        warn(
            f"a {grid.size} board has so few loops that all its {genre.noun}s are easy, and so will these be"
        )
        counts = {EASY: sum(counts.values())}
    sketch = sketch or Sketch(Puzzle.of(genre.rules, grid, ()))
    theme = read_theme(genre, table, sketch)
    insights = None if keys.insights is None else least_wish("insights", keys.insights)
    limits = Limits(None, keys.lookahead, _names(keys.needs), _names(keys.avoid), insights, sampler.paced)
    wishes = {**sampler.default_wishes(grid, theme), **_wishes(genre, table)}
    for clue in sketch.puzzle.totals():
        if clue.kind in wishes and not wishes[clue.kind].allows(clue.value):
            described = genre.rules.kinds[clue.kind].describe(grid, clue)
            raise Refused(f"no such {genre.noun} exists: {described} is not the {clue.kind} asked for")
    for kind, drawn in Counter(clue.kind for clue in sketch.puzzle.walls.values()).items():
        if kind in table and kind in wishes and wishes[kind].most < drawn:
            raise Refused(f"{kind} counts the sketch's own cells too, and it has {drawn}")
    order = Order(genre, grid, wishes, theme, limits, keys.clues == "all", *_layout(genre, keys, sketch))
    demands = tuple((order.at_level(level), count) for level, count in counts.items() if count)
    shelf = Shelf(demands, _weekdays(keys.weekday))
    for order, _ in shelf.demands:
        order.limits.check(genre.techniques)
    return shelf


def _layout(genre: Genre, keys: ShelfKeys, sketch: Sketch) -> tuple[bool, bool]:
    """Whether it is patterned, and whether that is only the default."""
    puzzle = sketch.puzzle
    if keys.layout == "patterned":
        if not genre.sampler.densities:
            raise InputError(f'layout = "patterned" does not apply to {genre.title}')
        if keys.clues == "all":
            raise InputError('layout = "patterned" leaves places empty, so it cannot go with clues = "all"')
        return True, False
    is_sketched = puzzle.clues or sketch.loop or sketch.filled or sketch.empty or sketch.path
    is_usual = bool(genre.sampler.densities) and len(puzzle.view.squares) >= _PATTERNED
    is_usual &= keys.layout is None and keys.clues != "all" and not is_sketched
    return is_usual, is_usual


def plain_order(genre: Genre, grid: Grid) -> Order:
    """For a puzzle of any level, with nothing asked of it but its size."""
    return read_shelf(genre, {"size": grid.size}, 1).demands[0][0]


def _names(value: str | list[str] | None) -> tuple[str, ...]:
    names = value.split(",") if isinstance(value, str) else value or ()
    return tuple(name.strip().lower() for name in names)


def _weekdays(value: str | list[str] | None) -> frozenset[int]:
    return frozenset(get_args(Weekday).index(checked(name, Weekday, "weekday")) for name in _names(value))


def _mix(grades: dict[str, Any], count: int | None) -> dict[int | None, int]:
    with at("grades"):
        known_keys(grades, LEVELS)
        counts = [
            checked(grades.get(name, 0), Annotated[int, whole(0, MAX_PUZZLES)], name) for name in LEVELS
        ]
    if not sum(counts) or count not in (None, sum(counts)):
        raise InputError(f"the grades add up to {sum(counts)}" + (f", but count is {count}" if count else ""))
    return dict(enumerate(counts))


def _wishes(genre: Genre, table: dict[str, Any]) -> Wishes:
    return {
        key: (share_wish if unit == "share" else count_wish)(key, table[key])
        for key, unit in genre.sampler.wishes.items()
        if key in table
    }
