"""A designer's own games: a Python file each, in the folder that LOOPDECK_GENRES names."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from html import escape
from pathlib import Path
from runpy import run_path
from traceback import extract_tb
from typing import Any
from zlib import crc32

from loopdeck.errors import InputError, at, quoted
from loopdeck.genres.crosscheck import BrokenGame, CrossCheck, Test
from loopdeck.genres.genre import Genre, Presentation, registered
from loopdeck.model import Clue, Grid, InSquares, Placements, Puzzle, Rules, by_name
from loopdeck.model.grid import ARROWS
from loopdeck.model.routes import placements, walked
from loopdeck.schema import checked
from loopdeck.verify import Problem

VARIABLE = "LOOPDECK_GENRES"
_TYPED = re.compile(r"[A-Za-z0-9?+]{1,3}")
_MOST_VALUES, _MOST_WAYS, _MOST_LINKS = 60, 40, 62  # the last is all that the quick solver has room for


@dataclass(frozen=True, kw_only=True)
class Game:
    """One loop through the cells of a board, with a clue in some of them. docs/games.md is the manual."""

    title: str
    #: For players, a sentence or two each.
    rules: Sequence[str]
    #: Whole numbers, or texts of up to three characters.
    values: Iterable[int | str]
    #: Each way to meet a clue of some value, as routes from its cell.
    ways: Callable[[Any], Iterable[str]]
    #: Whether a finished loop meets a clue: `test(loop, cell, value)`.
    test: Test
    tips: Sequence[str] = ()
    #: Whether the loop must pass through every cell.
    visits_all: bool = False
    #: What is printed for a value, where that is not the value itself.
    glyphs: Mapping[Any, str] = field(default_factory=dict)
    #: The start of its puzzles' IDs; by default, of its name.
    prefix: str = ""


class _Kind(InSquares):
    name, overlaps = "clues", True

    def __init__(self, game: Game) -> None:
        values: list[Any] = checked([*game.values], list[int | str], "values")
        self.is_number = any(isinstance(value, int) for value in values)
        #: The designer's value for each of ours. A text's is negative, so that it is no number.
        self.own = {own if isinstance(own, int) else ~index: own for index, own in enumerate(values)}
        self.typed = {value: [str(own)] for value, own in self.own.items()}
        if strange := [own for own in values if not _TYPED.fullmatch(str(own))]:
            raise InputError(f"a value is up to three letters, digits, ? and +, not {quoted(strange[0])}")
        if not 0 < len(self.readings) == len(values) <= _MOST_VALUES:
            raise InputError(f"values must be 1 to {_MOST_VALUES} different ones, whatever their letter case")
        self._glyphs: dict[Any, str] = {own: str(own) for own in values}
        self._glyphs |= checked(dict(game.glyphs), dict[Any, str], "glyphs")
        for own, glyph in self._glyphs.items():
            if own not in values:
                raise InputError(f"glyphs has {quoted(own)}, which is not one of the values")
            # A player who cannot tell two clues apart has another puzzle than the one that was proved.
            if not re.fullmatch(r"\S{1,3}", glyph) or [*self._glyphs.values()].count(glyph) > 1:
                raise InputError(f"{quoted(own)} needs a glyph of its own, of 1 to 3 characters")
            if glyph[-1] in ARROWS:
                raise InputError(f"the glyph of {quoted(own)} is an arrow, but a clue cannot point anywhere")
        self._with_room = cache(self._fitting)
        self._ways = {value: _ways(game, own) for value, own in self.own.items()}
        #: Changes with the rule.
        self.stamp = crc32(repr([self.own, self._ways]).encode())

    def values(self, grid: Grid) -> list[int]:
        return self._with_room(grid)

    def _fitting(self, grid: Grid) -> list[int]:
        """The values that have room on a board."""
        ways = self._ways.items()
        return [value for value, each in ways if any(placements(grid, c, each).patterns for c in grid.cells)]

    def number(self, value: int) -> int | None:
        return value if value >= 0 else None

    def glyph(self, value: int) -> str:
        return self._glyphs[self.own[value]]

    def constraint(self, grid: Grid, clue: Clue) -> Placements:
        rule = placements(grid, clue.place, self._ways[clue.value])
        if rule.links.bit_count() > _MOST_LINKS:
            raise BrokenGame(f"the ways of {self.describe(grid, clue)} cover more than {_MOST_LINKS} links")
        return rule


def _ways(game: Game, value: int | str) -> list[str]:
    """Sorted, since a set would give them in another order on each worker."""
    found = game.ways(value)
    if isinstance(found, str) or not isinstance(found, Iterable):
        raise InputError(f"ways({value!r}) must give a list of texts, not {quoted(found)}")
    ways = sorted({*checked([*found], list[str], f"ways({value!r})")})
    if not 0 < len(ways) <= _MOST_WAYS:
        raise InputError(f"ways({value!r}) gives {len(ways)} ways; a value has 1 to {_MOST_WAYS}")
    with at(f"ways({value!r})"):
        for way in ways:
            walked(way)
    return ways


class _Rules(Rules):
    def __init__(self, path: Path, game: Game) -> None:
        self.name, self.title = path.stem.lower().replace("_", "-"), game.title
        if not re.fullmatch(r"[a-z]{2,}(-[a-z]+)*", self.name):
            raise InputError(
                "the file's name is the game's, so it is letters, with _ between words, and starts with two"
            )
        self.kinds = by_name(kind := _Kind(game))
        self.visits_all = checked(game.visits_all, bool, "visits_all")
        self.stamp = kind.stamp + self.visits_all

        def test(loop: list[tuple[int, int]], cell: tuple[int, int], value: int) -> bool:
            try:
                return bool(game.test(loop, cell, kind.own[value]))
            except Exception as error:
                raise _broken(path, error) from None

        self.crosscheck = CrossCheck(path, self, kind, test)

    def grid(self, width: object, height: object) -> Grid:
        """Nothing is done on any board until the rule's two statements have been found to agree."""
        self.crosscheck.before_work_on(grid := super().grid(width, height))
        return grid

    def impossible(self, puzzle: Puzzle) -> str | None:
        is_odd = self.visits_all and len(puzzle.grid.cells) % 2
        return "a loop cannot visit an odd number of cells" if is_odd else None

    def confirm(self, puzzle: Puzzle, loop: int, deadline: float | None) -> None:
        self.crosscheck.confirm(puzzle, loop, deadline)

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (registered(self.name), "rules")


@dataclass(frozen=True, eq=False, kw_only=True)
class _Genre(Genre):
    game: Game
    crosscheck: CrossCheck

    @property
    def players_html(self) -> str:
        def part(name: str, texts: Sequence[str]) -> str:
            return (
                f"<summary>{name}</summary><ul>{''.join(f'<li>{escape(each)}</li>' for each in texts)}</ul>"
            )

        tips = f"<details>{part('Tips', self.game.tips)}</details>" if self.game.tips else ""
        return f"<details open>{part('Rules', self.game.rules)}</details>{tips}"

    def verify(self, stored: Any, seconds: float) -> tuple[str, list[Problem]]:
        return self.crosscheck.verify(stored, seconds)

    def __reduce__(self) -> tuple[Any, ...]:
        return _on_worker, (self.name, self.grader)


def _on_worker(name: str, grader: int) -> Genre:
    if (genre := registered(name)).grader != grader:
        raise BrokenGame(f"a worker has another rule for {genre.title}; every machine needs the same file")
    return genre


def own_genres(taken: Iterable[Genre]) -> Iterator[Genre]:
    if not (folder := os.environ.get(VARIABLE)):
        return
    if not Path(folder).is_dir():
        raise BrokenGame(f"{VARIABLE} is {quoted(folder)}, which is not a folder")
    owners = {word: genre for genre in taken for word in genre.aliases}
    for path in sorted(Path(folder).glob("[!.]*.py")):
        try:
            genre = _genre_in(path)
            for word, remedy in zip(genre.aliases, ("rename the file", "give Game a prefix"), strict=True):
                if (owner := owners.setdefault(word, genre)) is not genre:
                    raise InputError(f"{word.upper()} already stands for {owner.title}; {remedy}")
        except (Exception, SystemExit) as error:
            raise _broken(path, error) from None
        yield genre


def _genre_in(path: Path) -> Genre:
    if not isinstance(game := run_path(str(path)).get("GAME"), Game):
        raise InputError("it must set GAME = Game(...)")
    for key, kind in (("title", str), ("rules", list[str]), ("tips", list[str]), ("prefix", str)):
        checked(getattr(game, key), kind, key)
    rules = _Rules(path, game)
    if not re.fullmatch("[A-Z]{2,4}", prefix := (game.prefix or rules.name[:2]).upper()):
        raise InputError(f"prefix must be 2 to 4 letters, not {quoted(prefix)}")
    grader = Genre.grader + rules.stamp  # so that grades under an earlier rule are known to be old
    return _Genre(
        prefix, "puzzle", rules, Presentation(), grader=grader, game=game, crosscheck=rules.crosscheck
    )


def _broken(path: Path, error: BaseException) -> BrokenGame:
    """An error, at the last line of the designer's file that it passed through."""
    lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == str(path)]
    cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError) and error.filename == str(path):
        lines, cause = [error.lineno], error.msg
    return BrokenGame(f"{path}{f', line {lines[-1]}' if lines else ''}: {cause}")
