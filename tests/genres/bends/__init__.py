"""Bends, a genre for the tests: one loop visits every cell, and turns in each that is marked T."""

from types import MappingProxyType

from loopdeck.deduce import cells, closure, regions, what_if
from loopdeck.deduce.phrases import nearby
from loopdeck.deduce.technique import EASY, Counted, Counting
from loopdeck.genres.borderless_walk.tour import tour
from loopdeck.genres.clues import as_list
from loopdeck.genres.genre import Genre, Presentation
from loopdeck.genres.sampler import Sampler
from loopdeck.model import Clue, ClueKind, Count, Form, Rules, mask_of


def across(grid, cell):
    return grid.around[cell] & mask_of(grid.rows[cell // grid.width])


class Turn(ClueKind):
    name, form = "bend", Form.CELLS

    def read(self, grid, value):
        return [Clue(self.name, grid.cell(name)) for name in as_list(value)]

    def write(self, grid, clues):
        return [grid.cell_names[clue.place] for clue in clues]

    def of_loop(self, grid, loop):
        return [Clue(self.name, cell) for cell in grid.cells if (loop & across(grid, cell)).bit_count() == 1]

    def constraint(self, grid, clue):
        return Count(across(grid, clue.place), (1,))

    def moved(self, clue, symmetry):
        return Clue(self.name, symmetry.cells[clue.place])

    def draw(self, grid, clue, ink):
        ink.within[clue.place] = "T"

    def say(self, grid, clues):
        return f"The loop turns at {', '.join(self.write(grid, clues))}."

    def describe(self, grid, clue):
        return f"the turn at {grid.cell_names[clue.place]}"

    def complaint(self, grid, clue, loop):
        return f"the loop misses {self.describe(grid, clue)}"


class BendRules(Rules):
    name, title = "bends", "Bends"
    kinds = MappingProxyType({"bend": Turn()})

    def degrees(self, puzzle):
        return ((2,),) * len(puzzle.grid.cells)


class BendSampler(Sampler):
    default_size = (6, 5)

    def sample(self, grid, wishes, theme, rng, tried):
        return tour(grid, (), lambda links: 0, rng)


def turning(name, subject):
    return Counting(
        name,
        EASY,
        "A turn has one horizontal link.",
        "Look at a turn.",
        ("Look at the turn in {where}.",),
        lambda puzzle, finding: f"{puzzle.describe(finding.clues[0])} has one horizontal link",
        nearby,
        subject=subject,
    )


TECHNIQUES = (
    turning("turn-at-the-side", Counted.GIVEN),
    cells.FULL_CELL,
    cells.TWO_EXITS,
    turning("turn", Counted.TOTAL),
    closure.NO_EARLY_CLOSURE,
    regions.BOTTLENECK,
    *what_if.LOOKAHEAD,
)
GENRE = Genre("BN", "board", BendRules(), TECHNIQUES, BendSampler(), Presentation())
