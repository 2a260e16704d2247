"""A clue, and all that a kind of clue must know about itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache, lru_cache
from typing import Any, NamedTuple

from loopdeck.model.constraint import Constraint
from loopdeck.model.grid import Grid
from loopdeck.model.symmetry import Symmetry


class Clue(NamedTuple):
    kind: str  # its key in a deck's "clues"
    place: int  # a row, column, cell or link, as the kind has it
    value: int = 0


#: `Clue`, but equal clues are one object: that is quicker, and a large pool of puzzles stays small.
clue_of: Callable[..., Clue] = cache(Clue)


class Form(IntEnum):
    """How a kind of clue is typed, in board text and CSV. CSV columns stand in this order."""

    SLOTS = 1  # a number or a blank for each row or column
    CELLS = 2
    LINKS = 3
    NUMBER = 4


@dataclass
class Ink:
    """What clues put on a board. Print, the terminal and the browser draw this, and know no kind of clue."""

    #: Text outside the board, by side ("top", "bottom", "left" or "right") and row or column.
    beside: dict[tuple[str, int], str] = field(default_factory=dict)
    #: A character or two in a cell.
    within: dict[int, str] = field(default_factory=dict)
    #: Cells that the loop cannot enter.
    walls: list[int] = field(default_factory=list)
    #: The links that are drawn for the player.
    givens: int = 0
    #: Text under the board.
    captions: list[str] = field(default_factory=list)


class ClueKind(ABC):
    """One key of a deck's "clues": how it is typed, turned, enforced, drawn and said."""

    name: str
    form: Form
    #: Whether the generator may leave such a clue out.
    optional = True
    #: Few puzzles have one. A fully clued loop has none, and a deck leaves the key out when there are none.
    rare = False

    @abstractmethod
    def read(self, grid: Grid, value: object) -> list[Clue]:
        """Clues from a JSON value, which is None if the key is absent."""

    @abstractmethod
    def write(self, grid: Grid, clues: Sequence[Clue]) -> Any: ...

    @abstractmethod
    def of_loop(self, grid: Grid, loop: int) -> list[Clue]:
        """Every clue of this kind that is true of a loop."""

    def values(self, grid: Grid) -> Sequence[int]:
        """The numbers that a slot may hold."""
        return range(max(grid.width, grid.height) + 1)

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
