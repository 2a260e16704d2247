"""Techniques that look at one cell, or at one printed link or blocked cell."""

from collections.abc import Iterator

from loopdeck.deduce.technique import EASY, Technique, Unit
from loopdeck.model import Clue, Count, Grid, Rules
from loopdeck.model.clue import constraint_of
from loopdeck.words import counted, listed


class _Cell(Unit):
    def __init__(self, grid: Grid, cell: int, rule: Count) -> None:
        self.rule, self.name = rule, grid.cell_names[cell]
        super().__init__(grid, rule.links, (), f"the area around {self.name}")

    def force(self, on: int, off: int) -> tuple[int, int] | None:
        return self.rule.narrow(on, off)

    def complain(self, on: int, off: int) -> str:
        if on.bit_count() > 2:
            return f"{self.name} has {on.bit_count()} links ({listed(self.grid.names(on))})"
        if on:
            return f"the line along {self.grid.names(on)[0]} has no way out of {self.name}"
        return f"{self.name} has {counted((self.rule.links & ~off).bit_count(), 'exit')} left and needs two"


class _EvenCell(_Cell):
    def say(self, on: int, off: int, wanted: int) -> str:
        drawn = listed(self.grid.names(on))
        why_not = f"{listed(self.grid.names(off))} is ruled out" if off else "it lies on the edge"
        return (
            f"{self.name} has just one possible link left, which would be a dead end",
            f"The line along {drawn} has only one way out of {self.name}",
            f"{self.name} has two links, {drawn}, and cannot be a crossing as {why_not}",
            f"{self.name} has three links, and must be a crossing",
        )[on.bit_count()]


class _FullCell(_Cell):
    def force(self, on: int, off: int) -> tuple[int, int] | None:
        forced = self.rule.narrow(on, off)
        return forced and (0, forced[1])

    def say(self, on: int, off: int, wanted: int) -> str:
        return f"{self.name} already has its two links, {listed(self.grid.names(on))}"


class _TwoExits(_Cell):
    def force(self, on: int, off: int) -> tuple[int, int] | None:
        forced = self.rule.narrow(on, off)
        return forced and (forced[0], 0)

    def say(self, on: int, off: int, wanted: int) -> str:
        exits = listed(self.grid.names(self.rule.links & ~off))
        return f"{self.name} needs two links and has only two exits left, {exits}"


class _Given(Unit):
    def __init__(self, rules: Rules, grid: Grid, clue: Clue) -> None:
        kind = rules.kinds[clue.kind]
        self.rule, self.name = constraint_of(kind, grid, clue), kind.describe(grid, clue)
        super().__init__(grid, self.rule.links, (clue,), "what is printed on the board")

    def force(self, on: int, off: int) -> tuple[int, int] | None:
        return self.rule.narrow(on, off)

    def say(self, on: int, off: int, wanted: int) -> str:
        return "This link is fixed" if wanted & self.grid.all_links else f"The loop never enters {self.name}"

    def complain(self, on: int, off: int) -> str:
        return f"the loop does not respect {self.name}"


def _givens(rules: Rules, grid: Grid, clues: tuple[Clue, ...]) -> Iterator[Unit]:
    return (_Given(rules, grid, clue) for clue in clues if clue.kind in ("blocked", "fixed"))


GIVENS = Technique(
    "givens",
    EASY,
    "Fixed links are drawn, and the links of a blocked cell are ruled out.",
    ("Start by marking {where}.",),
    for_clues=_givens,
    given=True,
)
EVEN_CELL = Technique(
    "cell-rule",
    EASY,
    "A cell has 0, 2 or 4 links, so its last undecided link is forced.",
    (
        "A line can never just stop. Count the ways in and out of each cell in {where}.",
        "Every cell has 0, 2 or 4 links. In {where}, one cell has run out of choices.",
        "Leave the clues for a moment, and check {where} for dead ends.",
    ),
    for_cell=lambda grid, cell, rule: [_EvenCell(grid, cell, rule)],
)
FULL_CELL = Technique(
    "full-cell",
    EASY,
    "A cell that has two links can take no more.",
    (
        "A cell with two links is finished. See what that shuts off in {where}.",
        "In {where}, cross out the exits of any cell that the loop has already passed through.",
    ),
    for_cell=lambda grid, cell, rule: [_FullCell(grid, cell, rule)] * (rule.allowed == (2,)),
)
TWO_EXITS = Technique(
    "two-exits",
    EASY,
    "An open cell with only two exits left uses both.",
    (
        "Count the exits that each cell has left in {where}. One of them has none to spare.",
        "Every open cell needs a way in and a way out. Which cell in {where} is hemmed in?",
        "Blocked and finished cells act as walls. Look for a tight corner in {where}.",
    ),
    for_cell=lambda grid, cell, rule: [_TwoExits(grid, cell, rule)] * (rule.allowed == (2,)),
)
