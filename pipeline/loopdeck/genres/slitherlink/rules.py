"""One loop from dot to dot that never touches itself, with numbers in the squares."""

from types import MappingProxyType

from loopdeck.genres.slitherlink.numbers import NUMBERS
from loopdeck.model import Puzzle, Rules


class SlitherRules(Rules):
    name, title = "slitherlink", "Slitherlink"
    kinds = MappingProxyType({NUMBERS.name: NUMBERS})
    on_dots = True
    min_side, max_side = 1, 60

    def degrees(self, puzzle: Puzzle) -> tuple[tuple[int, ...], ...]:
        return ((0, 2),) * len(puzzle.grid.cells)


RULES = SlitherRules()
