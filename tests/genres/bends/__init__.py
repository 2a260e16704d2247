"""Bends, a genre for the tests: one loop visits every cell, and turns in each that is marked T."""

from types import MappingProxyType

from loopdeck.genres.clues import as_list
from loopdeck.genres.genre import Genre, Presentation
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


GENRE = Genre("BN", "board", BendRules(), Presentation())
