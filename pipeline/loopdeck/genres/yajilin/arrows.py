"""Yajilin's rules. A clue blocks its cell, and counts the shaded cells that its arrow points at."""

import re
from collections.abc import Sequence

from loopdeck.model import WALL, Clue, Count, Grid, InSquares, Rules, Symmetry, by_name
from loopdeck.model.grid import ARROWS
from loopdeck.words import counted

MOST = 30  # shaded cells, in the longest line
#: A clue cell with nothing in it. Any other value is four times its number, plus its way.
BARE = -1
#: All that may be typed for each way. The first is the one that is written.
_SIGNS = ("<←lw", ">→re", "^↑un", "v↓ds")
_SIDES = ("to the left of", "to the right of", "above", "below")


def arrow(number: int, way: int) -> int:
    return 4 * number + way


def ray(grid: Grid, cell: int, way: int) -> Sequence[int]:
    """The cells from beside one to the edge, the nearest first."""
    y, x = divmod(cell, grid.width)
    row, column = grid.row_cells[y], grid.column_cells[x]
    return (row[:x][::-1], row[x + 1 :], column[:y][::-1], column[y + 1 :])[way]


def _spellings(number: object, way: int) -> list[str]:
    return [text for sign in _SIGNS[way] for text in (f"{number}{sign}", f"{sign}{number}")]


class Arrow(InSquares):
    name = "arrows"
    is_number = blocks = is_counted = True
    optional = False
    typed = {
        **{arrow(number, way): _spellings(number, way) for number in range(MOST + 1) for way in range(4)},
        BARE: [WALL, "?", *(text for way in range(4) for text in _spellings("?", way))],
    }

    def values(self, grid: Grid) -> range:
        return range(BARE, arrow(max(grid.width, grid.height) // 2 + 1, 0))

    def glyph(self, value: int) -> str:
        return WALL if value == BARE else f"{value // 4}{ARROWS[value % 4]}"

    def noun(self, value: int) -> str:
        return "bare clue" if value == BARE else self.glyph(value)

    def number(self, value: int) -> int | None:
        return None if value == BARE else value // 4

    def turned(self, value: int, symmetry: Symmetry) -> int:
        return value if value == BARE else arrow(value // 4, symmetry.move_way(value % 4))

    def constraint(self, grid: Grid, clue: Clue) -> Count:
        if clue.value == BARE:
            return Count(0, (0,))
        number, way = divmod(clue.value, 4)
        return Count(grid.shading(ray(grid, clue.place, way)), (number,))

    def seen_from(self, grid: Grid, place: int) -> int:
        return grid.around[place]

    def clue_at(self, grid: Grid, place: int, loop: int) -> Clue | None:
        """A loop does not say which of the cells that it misses are shaded, so only a bare clue is sure."""
        return None if loop & grid.around[place] else Clue(self.name, place, BARE)

    def of_loop(self, grid: Grid, loop: int) -> list[Clue]:
        return [clue for cell in grid.cells if (clue := self.clue_at(grid, cell, loop))]

    def refusal(self, grid: Grid, text: str) -> str:
        digits = re.sub(r"[^0-9]", "", text)
        if text == digits:
            return f"a number needs an arrow (^ v < >), as in {digits[:2]}>"
        if len(text) == 1 and text.lower() in "".join(_SIGNS):
            return f"an arrow needs a number, as in 2{text.lower()}"
        if digits and re.sub(r"[0-9]+", "0", text) in self.readings:
            return f"an arrow's number runs from 0 to {MOST}"
        return f"expected a number with an arrow, such as 2>, or {WALL} for a bare clue, or . for no clue"

    def complaint(self, grid: Grid, clue: Clue, loop: int) -> str:
        shaded = counted((loop & self.constraint(grid, clue).links).bit_count(), "shaded cell")
        return f"the loop leaves {shaded} {_SIDES[clue.value % 4]} {self.describe(grid, clue)}"


ARROW = Arrow()


class YajilinRules(Rules):
    name, title = "yajilin", "Yajilin"
    kinds = by_name(ARROW)
    shades = True
    max_side = 60
