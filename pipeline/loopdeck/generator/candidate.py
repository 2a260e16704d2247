"""What the stages pass along."""

from typing import Any, NamedTuple

from loopdeck.deck import Entry, Grade, Hints
from loopdeck.model import Puzzle, clue_of
from loopdeck.recipe.order import Order

#: A packed candidate, or the reason for a rejection.
Outcome = list[Any] | str


class Rejected(Exception):
    """An attempt that came to nothing: the stage that dropped it, and why."""

    def __init__(self, stage: str, reason: str) -> None:
        super().__init__(f"{stage}: {reason}")


class Candidate(NamedTuple):
    """A proven, graded puzzle that may go into a deck."""

    puzzle: Puzzle
    loop: int
    grade: Grade
    hints: Hints
    shape: str
    family: str

    def entry(self, name: str, shelf: int | None) -> Entry:
        return Entry(name, self.puzzle, self.loop, self.grade, self.hints, shelf)

    def pack(self) -> list[Any]:
        """Plain JSON values, for a worker to send and a checkpoint to keep."""
        return [
            [*map(list, self.puzzle.clues)],
            self.loop,
            [*self.grade],
            [*self.hints],
            self.shape,
            self.family,
        ]

    @classmethod
    def unpack(cls, order: Order, packed: list[Any]) -> "Candidate":
        clues, loop, grade, hints, shape, family = packed
        puzzle = Puzzle(order.genre.rules, order.grid, tuple(clue_of(*clue) for clue in clues))
        return cls(puzzle, loop, Grade(*grade), Hints(*hints), shape, family)
