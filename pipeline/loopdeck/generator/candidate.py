"""What the stages pass along."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from loopdeck.deck import Entry, Grade, Hints
from loopdeck.deduce.solve.insights import Insights, wants_variety
from loopdeck.model import LEVELS, Puzzle, clue_of
from loopdeck.model.theme import Place
from loopdeck.recipe.order import Order

#: A packed candidate, or a packed rejection.
Outcome = list[Any] | dict[str, Any]
#: The loop and the clues of a puzzle that came out too easy, as plain JSON values.
Leftover = list[Any]

# The rejections that a refusal explains in its own words.
UNFIT, UNSETTLED = "climb: cannot have the clues asked for", "climb: not solvable with every clue"
NO_PATTERN, TOO_EASY = "climb: no loop suits the pattern", "grade: too easy"
FAR_IN_DOUBT, FAR_TOO_MANY = "climb: mostly in doubt", "thin: far more clues than clue_count"
FAR_TURNS, NO_LOOP = "climb: far from the turns", "sample: no loop found"
FAR = {
    FAR_TURNS: "the loops that clues can settle come nowhere near the turns asked for",
    FAR_IN_DOUBT: "even with every clue that the theme allows, most of each loop stays in doubt",
    FAR_TOO_MANY: "each loop needs more than twice the clues that clue_count allows",
}


class Rejected(Exception):
    """An attempt that came to nothing: its reason begins with the stage that dropped it."""

    #: The loop that it had settled on, or 0.
    loop = 0
    leftover: Leftover | None = None

    def __init__(self, reason: str, places: Iterable[Place] = ()) -> None:
        super().__init__(reason)
        #: Those that are to blame, if it knows.
        self.places = sorted(places)

    def pack(self) -> Outcome:
        return {"reason": str(self), "loop": self.loop, "places": self.places, "leftover": self.leftover}


class TooEasy(Rejected):
    """A lower level may want it."""

    def __init__(self, puzzle: Puzzle, loop: int) -> None:
        super().__init__(TOO_EASY)
        self.leftover = [loop, [*map(list, puzzle.clues)]]


def puzzle_of(order: Order, packed: list[list[Any]]) -> Puzzle:
    return Puzzle(order.genre.rules, order.grid, tuple(clue_of(*clue) for clue in packed))


class Candidate(NamedTuple):
    """A proven, graded puzzle that may go into a deck."""

    puzzle: Puzzle
    loop: int
    grade: Grade
    hints: Hints
    insights: Insights
    shape: str
    family: str
    stall: str  # the technique that its chief hint is for, if it is medium

    @property
    def variety(self) -> int:
        """What it does for a shelf: 1 with insights of two techniques, -1 without, 0 if none is expected."""
        if not wants_variety(self.puzzle.grid, LEVELS.index(self.grade.level)):
            return 0
        return 1 if self.insights.is_varied else -1

    def entry(self, name: str, shelf: int | None) -> Entry:
        return Entry(name, self.puzzle, self.loop, self.grade, shelf=shelf).with_stock_hints(self.hints)

    def pack(self) -> list[Any]:
        """Plain JSON values, for a worker to send and a checkpoint to keep."""
        clues = [*map(list, self.puzzle.clues)]
        names = self.shape, self.family, self.stall
        return [clues, self.loop, [*self.grade], [*self.hints], [*self.insights], *names]

    @classmethod
    def unpack(cls, order: Order, packed: list[Any]) -> "Candidate":
        clues, loop, grade, hints, (steps, techniques, onset), *names = packed
        insights = Insights(tuple(steps), tuple(techniques), onset)
        return cls(puzzle_of(order, clues), loop, Grade(*grade), Hints(*hints), insights, *names)
