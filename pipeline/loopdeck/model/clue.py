"""A clue, and the declaration of a kind of clue."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, NamedTuple

from loopdeck.errors import at
from loopdeck.model.constraint import Constraint
from loopdeck.model.grid import Grid
from loopdeck.model.symmetry import Symmetry

#: Two glyphs that a picture shows as discs, and not as type.
HOLLOW, SOLID = "○", "●"
_REMEMBERED = 1 << 16  # drawings, among all of a kind's places


class Clue(NamedTuple):
    kind: str
    place: int  # a square, a row or column, or a link
    value: int = 0


#: `Clue`, but equal clues are one object: that is quicker, and a large pool of puzzles stays small.
clue_of: Callable[..., Clue] = cache(Clue)


@dataclass
class Ink:
    """What clues put on a board. Print, the terminal and the browser draw this, and know no kind of clue."""

    #: Text outside the board, by side ("top", "bottom", "left" or "right") and row or column.
    beside: dict[tuple[str, int], str] = field(default_factory=dict)
    #: A glyph in a square.
    within: dict[int, str] = field(default_factory=dict)
    #: Cells that are drawn as blocked.
    walls: list[int] = field(default_factory=list)
    #: The links that are drawn for the player.
    givens: int = 0
    #: Text under the board.
    captions: list[str] = field(default_factory=list)


class ClueKind(ABC):
    """A kind of clue is four things: where it stands, its values, its glyph and its constraint.

    Where it stands is its base class, from places.py, which knows how a clue is stored, turned, drawn and
    named. The constraint is the rule's only statement: all that judges or solves a board reads it.
    """

    name: str
    #: Whether the generator may leave such a clue out.
    optional = True
    #: Few puzzles have one. A fully clued loop has none, and a deck leaves the key out when there are none.
    rare = False
    #: Whether its value is a number that the player reads.
    is_number = False
    #: Whether it is part of the board's shape: the loop has no business in its cell.
    blocks = False
    #: Whether several of its values may be true of one place.
    overlaps = False

    def values(self, grid: Grid) -> Sequence[int]:
        """A clue that is simply there or not has 0."""
        return (0,)

    def glyph(self, value: int) -> str:
        """What is printed for a value."""
        return self.text(value)

    @abstractmethod
    def constraint(self, grid: Grid, clue: Clue) -> Constraint: ...

    # What follows from those. A kind may have better words of its own.

    def text(self, value: int) -> str:
        """What is typed for a value."""
        return str(value)

    def number(self, value: int) -> int | None:
        """The part of a value that a theme's `values` speaks of."""
        return value

    @property
    def is_counted(self) -> bool:
        """Whether a count of clues takes it in. Given links and the board's own shape stand apart."""
        return self.optional

    def clue_at(self, grid: Grid, place: int, loop: int) -> Clue | None:
        """The clue that is true of a loop in one place, if any is; the first, if several are."""
        truth = _truths(self, grid)[place]
        return truth[loop & truth.links]

    def of_loop(self, grid: Grid, loop: int) -> list[Clue]:
        """`clue_at` for every place."""
        return [clue for truth in _truths(self, grid) if (clue := truth[loop & truth.links])]

    def seen_from(self, grid: Grid, place: int) -> int:
        """The links on which a place's true clue depends."""
        return _truths(self, grid)[place].links

    def complaint(self, grid: Grid, clue: Clue, loop: int) -> str:
        """What to tell a player whose loop breaks the clue."""
        return f"the loop does not meet {self.describe(grid, clue)}"

    @property
    def keys(self) -> tuple[str, ...]:
        """Its keys in a deck's "clues", which are also its columns in a CSV."""
        return (self.name,)

    def read_keys(self, grid: Grid, fields: Mapping[str, object]) -> list[Clue]:
        with at(self.name):
            return self.read(grid, fields.get(self.name))

    def write_keys(self, grid: Grid, clues: Sequence[Clue]) -> dict[str, Any]:
        return {self.name: self.write(grid, clues)}

    # What its place supplies.

    @abstractmethod
    def places(self, grid: Grid) -> range: ...

    @abstractmethod
    def place_name(self, grid: Grid, place: int) -> str:
        """'C3', 'top:C', 'A1-B1' or 'h'."""

    @abstractmethod
    def read(self, grid: Grid, value: object) -> list[Clue]:
        """Clues from a JSON value, which is None if the key is absent."""

    @abstractmethod
    def write(self, grid: Grid, clues: Sequence[Clue]) -> Any: ...

    @abstractmethod
    def moved(self, clue: Clue, symmetry: Symmetry) -> Clue: ...

    @abstractmethod
    def draw(self, grid: Grid, clue: Clue, ink: Ink) -> None: ...

    @abstractmethod
    def describe(self, grid: Grid, clue: Clue) -> str:
        """A noun phrase, such as "row 2's left clue of 4"."""

    @abstractmethod
    def say(self, grid: Grid, clues: Sequence[Clue]) -> str:
        """A sentence that reads out all of a puzzle's clues of this kind; empty if none is needed."""


@lru_cache(maxsize=1 << 14)
def constraint_of(kind: ClueKind, grid: Grid, clue: Clue) -> Constraint:
    return kind.constraint(grid, clue)


class _Truth(dict[int, Clue | None]):
    """One place's true clue for each drawing of the `links` that it sees, as a table that fills itself in."""

    def __init__(self, kind: ClueKind, grid: Grid, place: int) -> None:
        clues = (clue_of(kind.name, place, value) for value in kind.values(grid))
        self.rules = {clue: constraint_of(kind, grid, clue) for clue in clues}
        self.links, self.room = 0, _REMEMBERED // len(kind.places(grid))
        for rule in self.rules.values():
            self.links |= rule.links

    def __missing__(self, drawn: int) -> Clue | None:
        if len(self) > self.room:
            self.clear()
        self[drawn] = true = next((clue for clue, rule in self.rules.items() if rule.holds(drawn)), None)
        return true


@lru_cache(maxsize=32)
def _truths(kind: ClueKind, grid: Grid) -> list[_Truth]:
    return [_Truth(kind, grid, place) for place in kind.places(grid)]
