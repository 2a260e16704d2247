"""A puzzle, its clues, and what a genre must supply."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from random import Random
from types import MappingProxyType
from typing import Any, NamedTuple

from loopdeck.errors import InputError, at, quoted, suggestion
from loopdeck.model.constraint import Constraint, Count
from loopdeck.model.grid import MAX_SIDE, Grid, grid_of, mask_of
from loopdeck.model.symmetry import Symmetry


class Clue(NamedTuple):
    kind: str  # its key in a deck's "clues"
    place: int  # a row, column, cell or link, as the kind has it
    value: int = 0


#: `Clue`, but equal clues are one object: that is quicker, and a large pool of puzzles stays small.
clue_of: Callable[..., Clue] = cache(Clue)


class Wish(NamedTuple):
    """The values that a designer accepts for one measure of a loop, such as its crossings."""

    low: float = 0
    high: float = float("inf")
    only: tuple[int, ...] = ()

    def allows(self, value: float) -> bool:
        return self.low <= value <= self.high and (not self.only or value in self.only)

    def among(self, values: Iterable[int]) -> list[int]:
        return [value for value in values if self.allows(value)]


Wishes = Mapping[str, Wish]


class ClueKind(ABC):
    """One key of a deck's "clues": how it is read, written, turned, enforced and spoken of."""

    name: str
    #: What board text gives for it: "slots", "cells", "links" or "number".
    form: str
    #: Whether the generator may leave such a clue out.
    optional = True

    @abstractmethod
    def read(self, grid: Grid, value: object) -> list[Clue]:
        """Clues from a JSON value, which is None if the key is absent."""

    @abstractmethod
    def write(self, grid: Grid, clues: Sequence[Clue]) -> Any: ...

    @abstractmethod
    def of_loop(self, grid: Grid, loop: int) -> list[Clue]:
        """Every clue of this kind that is true of a loop."""

    @abstractmethod
    def constraint(self, grid: Grid, clue: Clue) -> Constraint: ...

    @abstractmethod
    def moved(self, clue: Clue, symmetry: Symmetry) -> Clue: ...

    @abstractmethod
    def describe(self, grid: Grid, clue: Clue) -> str:
        """A noun phrase, such as "row 2's left clue of 4"."""

    @abstractmethod
    def complaint(self, grid: Grid, clue: Clue, loop: int) -> str:
        """What to tell a player whose loop breaks the clue."""


class Genre(ABC):
    """A cell rule, kinds of clue, a sampler and techniques. The stages know nothing else of a game."""

    name: str
    title: str
    prefix: str  # of its IDs
    noun: str  # what one puzzle is called
    kinds: Mapping[str, ClueKind]
    wrap = False
    may_cross = False
    min_side = 2
    default_size: tuple[int, int]
    default_count = 12
    #: What the worked example in the printed rules and the atlas should show.
    example: Wishes = MappingProxyType({})
    #: The measures that a recipe may set.
    wishes: tuple[str, ...] = ()
    #: A generated puzzle must be ambiguous without its clues of these kinds.
    essential: tuple[str, ...] = ()
    #: False where the full set of clues would simply be the answer.
    may_show_all_clues = False
    #: Played by a group at a table, so print gives each puzzle a page, and its facts and answer in words.
    played_aloud = False

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self)

    def __hash__(self) -> int:
        return hash(self.name)

    def grid(self, width: object, height: object) -> Grid:
        if type(width) is not int or type(height) is not int:
            raise InputError(
                f"width and height must be whole numbers, not {quoted(width)} and {quoted(height)}"
            )
        if not self.min_side <= min(width, height) <= max(width, height) <= MAX_SIDE:
            raise InputError(
                f"size {quoted(width)}x{quoted(height)} is past the limits: "
                f"the sides of a {self.title} board run from {self.min_side} to {MAX_SIDE}"
            )
        return grid_of(width, height, self.wrap)

    def read(self, grid: Grid, fields: object) -> "Puzzle":
        """A puzzle from the "clues" of a deck entry."""
        if not isinstance(fields, dict):
            raise InputError(f"clues must be an object with the keys {', '.join(self.kinds)}")
        for key in fields:
            if key not in self.kinds:
                raise InputError(f"{self.title} has no clue {quoted(key)}; {suggestion(key, self.kinds)}")
        clues = []
        for name, kind in self.kinds.items():
            with at(name):
                clues += kind.read(grid, fields.get(name))
        puzzle = Puzzle.of(self, grid, clues)
        self.validate(puzzle)
        return puzzle

    def fully_clued(self, grid: Grid, loop: int) -> "Puzzle":
        return Puzzle.of(
            self, grid, (clue for kind in self.kinds.values() for clue in kind.of_loop(grid, loop))
        )

    @abstractmethod
    def degrees(self, puzzle: "Puzzle") -> tuple[tuple[int, ...], ...]:
        """The cell rule: how many links each cell may have."""

    @abstractmethod
    def techniques(self) -> Sequence[Any]:
        """The genre's `deduce.Technique`s, cheapest first."""

    @abstractmethod
    def sample(self, grid: Grid, wishes: Wishes, rng: Random, tried: int) -> int | None:
        """A random loop that is likely to meet the wishes, or None. `tried` counts earlier tries."""

    # The rest have defaults that suit a plain genre.

    def validate(self, puzzle: "Puzzle") -> None:
        """Raise InputError for clues that make no sense together."""
        return None

    def impossible(self, puzzle: "Puzzle") -> str | None:
        """A counting argument that there is no loop; SAT takes exponential time over these."""
        return None

    def obstacle(self, grid: Grid, wishes: Wishes) -> str | None:
        """Why no loop can meet the wishes, if that is plain without a search."""
        return None

    def default_wishes(self, grid: Grid) -> Wishes:
        return {}

    def wishes_like(self, puzzle: "Puzzle") -> Wishes:
        """What a replacement for this puzzle keeps from it."""
        return {}

    def reshape(self, grid: Grid, loop: int, doubt: int, rng: Random) -> int | None:
        """A loop that differs near the `doubt` links, which even all the clues leave open; None if the
        genre cannot reshape."""
        return None

    def measures(self, grid: Grid, loop: int) -> dict[str, float]:
        return {"coverage": len(grid.used_cells(loop)) / len(grid.cells)}

    def flaw(self, grid: Grid, loop: int, wishes: Wishes) -> str | None:
        """Why a sampled loop will not do, in a few words."""
        measures = self.measures(grid, loop)
        return next((f"wrong {key}" for key, wish in wishes.items() if not wish.allows(measures[key])), None)

    def charm(self, grid: Grid, loop: int) -> float:
        """How handsome a loop is, from 0 to about 1."""
        return 0.0

    def flavour(self, puzzle: "Puzzle") -> object:
        """A trait that curation varies across a deck."""
        return None

    def opening_rank(self, puzzle: "Puzzle") -> int:
        """Among equally gentle puzzles, those of lowest rank open the first game."""
        return 0

    def games(self, count: int) -> list[list[int]]:
        """Puzzle numbers grouped into games, gentlest first; empty if the genre is not played in games."""
        return []


@dataclass(frozen=True)
class Puzzle:
    genre: Genre
    grid: Grid
    clues: tuple[Clue, ...]

    @classmethod
    def of(cls, genre: Genre, grid: Grid, clues: Iterable[Clue]) -> "Puzzle":
        return cls(genre, grid, tuple(sorted(set(clues))))

    def with_clues(self, clues: Iterable[Clue]) -> "Puzzle":
        return Puzzle.of(self.genre, self.grid, clues)

    def of_kind(self, kind: str) -> list[Clue]:
        return [clue for clue in self.clues if clue.kind == kind]

    def places(self, kind: str) -> int:
        """Where the clues of one kind are, as a set: the fixed links, say."""
        return mask_of(clue.place for clue in self.of_kind(kind))

    def fields(self) -> dict[str, Any]:
        """The "clues" of a deck entry."""
        return {name: kind.write(self.grid, self.of_kind(name)) for name, kind in self.genre.kinds.items()}

    def describe(self, clue: Clue) -> str:
        return self.genre.kinds[clue.kind].describe(self.grid, clue)

    def moved(self, symmetry: Symmetry) -> "Puzzle":
        kinds = self.genre.kinds
        return Puzzle.of(self.genre, symmetry.target, (kinds[c.kind].moved(c, symmetry) for c in self.clues))

    @cached_property
    def cell_rules(self) -> tuple[Count, ...]:
        return _cell_rules(self.grid, self.genre.degrees(self))

    @cached_property
    def constraints(self) -> dict[Clue, Constraint]:
        return {clue: constraint_of(self.genre.kinds[clue.kind], self.grid, clue) for clue in self.clues}

    def accepts(self, loop: int) -> bool:
        """Whether a drawing already known to be one loop obeys every clue and cell."""
        return all(rule.holds(loop) for rule in (*self.constraints.values(), *self.cell_rules))


@lru_cache(maxsize=64)
def _cell_rules(grid: Grid, degrees: tuple[tuple[int, ...], ...]) -> tuple[Count, ...]:
    return tuple(map(_cell_rule, grid.around, degrees))


# Equal rules are one object, so that whatever is derived from a rule can be cached on it.
_cell_rule = lru_cache(maxsize=1 << 14)(Count)


@lru_cache(maxsize=1 << 14)
def constraint_of(kind: ClueKind, grid: Grid, clue: Clue) -> Constraint:
    return kind.constraint(grid, clue)
