"""One loop that never touches itself, and passes through every pearl."""

from types import MappingProxyType

from loopdeck.genres.masyu.pearls import PEARL
from loopdeck.model import Puzzle, Rules


class MasyuRules(Rules):
    name, title = "masyu", "Masyu"
    kinds = MappingProxyType({PEARL.name: PEARL})
    max_side = 60

    def degrees(self, puzzle: Puzzle) -> tuple[tuple[int, ...], ...]:
        # A pearl's own constraint says that it is visited, so every puzzle of a size shares these.
        return ((0, 2),) * len(puzzle.grid.cells)


RULES = MasyuRules()
