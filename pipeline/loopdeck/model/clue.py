"""A clue, and all that a kind of clue must know about itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache, lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple

from loopdeck.errors import at
from loopdeck.model.constraint import Constraint
from loopdeck.model.grid import Grid
from loopdeck.model.symmetry import Symmetry
from loopdeck.model.view import view_of

#: Two glyphs that a picture shows as discs, and not as type.
HOLLOW, SOLID = "○", "●"


class Clue(NamedTuple):
    kind: str
    place: int  # a row, column, cell, face or link, as the kind's form has it
    value: int = 0


#: `Clue`, but equal clues are one object: that is quicker, and a large pool of puzzles stays small.
clue_of: Callable[..., Clue] = cache(Clue)


class Form(IntEnum):
    """Where a kind of clue stands, and so how a deck holds it."""

    SLOTS = 1  # in the margin: a number or a blank for each row or column
    CELLS = 2  # on cells: a list of their names
    LINKS = 3  # on links: a list of their names
    NUMBER = 4  # under the board: one number
    FACES = 5  # in faces: a text for each row


@dataclass
class Ink:
    """What clues put on a board. Print, the terminal and the browser draw this, and know no kind of clue."""

    #: Text outside the board, by side ("top", "bottom", "left" or "right") and row or column.
    beside: dict[tuple[str, int], str] = field(default_factory=dict)
    #: A glyph in a square.
    within: dict[int, str] = field(default_factory=dict)
    #: Cells that the loop cannot enter.
    walls: list[int] = field(default_factory=list)
    #: The links that are drawn for the player.
    givens: int = 0
    #: Text under the board.
    captions: list[str] = field(default_factory=list)


class ClueKind(ABC):
    """Where a clue stands, its values and its glyph; and how it is typed, turned, enforced and said."""

    name: str
    form: Form
    #: Whether the generator may leave such a clue out.
    optional = True
    #: Few puzzles have one. A fully clued loop has none, and a deck leaves the key out when there are none.
    rare = False
    #: Whether its value is a number that the player reads.
    is_number = False
    #: If it is typed as a picture of the squares: the value of each character. A value's first is written.
    letters: Mapping[str, int] = MappingProxyType({})

    @property
    def is_counted(self) -> bool:
        """Whether a count of clues takes it in. Given links and the board's own shape stand apart."""
        return self.optional and self.form is not Form.LINKS

    def places(self, grid: Grid) -> range:
        if self.form is Form.SLOTS:
            return range(len(self.write(grid, [])))
        counts = {Form.CELLS: len(grid.cells), Form.LINKS: grid.link_count, Form.FACES: len(grid.sides)}
        return range(counts.get(self.form, 1))

    def place_name(self, grid: Grid, place: int) -> str:
        """As it stands in a sketch."""
        if self.form in (Form.CELLS, Form.FACES):
            return view_of(grid).square_names[place]
        return f"place {place + 1} of {self.name}"

    def values(self, grid: Grid) -> Sequence[int]:
        """Those that a clue may have. A clue that is simply there or not has 0."""
        return range(max(grid.width, grid.height) + 1) if self.form in (Form.SLOTS, Form.NUMBER) else (0,)

    def glyph(self, value: int) -> str:
        """What is printed for a value."""
        return str(value)

    @property
    def keys(self) -> tuple[str, ...]:
        """Its keys in a deck's "clues", which are also its columns in a CSV."""
        return (self.name,)

    def read_keys(self, grid: Grid, fields: Mapping[str, object]) -> list[Clue]:
        with at(self.name):
            return self.read(grid, fields.get(self.name))

    def write_keys(self, grid: Grid, clues: Sequence[Clue]) -> dict[str, Any]:
        return {self.name: self.write(grid, clues)}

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
    def draw(self, grid: Grid, clue: Clue, ink: Ink) -> None: ...

    @abstractmethod
    def say(self, grid: Grid, clues: Sequence[Clue]) -> str:
        """A sentence that reads out all of a puzzle's clues of this kind; empty if none is needed."""

    @abstractmethod
    def describe(self, grid: Grid, clue: Clue) -> str:
        """A noun phrase, such as "row 2's left clue of 4"."""

    @abstractmethod
    def complaint(self, grid: Grid, clue: Clue, loop: int) -> str:
        """What to tell a player whose loop breaks the clue."""


@lru_cache(maxsize=1 << 14)
def constraint_of(kind: ClueKind, grid: Grid, clue: Clue) -> Constraint:
    return kind.constraint(grid, clue)
