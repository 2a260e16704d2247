"""Arrows, a genre for the tests. A clue blocks its cell, and counts the shaded cells that it points at."""

from dataclasses import replace
from functools import partial

from loopdeck.deduce.engine import Counted
from loopdeck.deduce.techniques import cells, closure, lookahead, regions
from loopdeck.deduce.techniques.phrases import nearby
from loopdeck.deduce.techniques.technique import EASY, Counting
from loopdeck.genres.genre import Genre, Presentation
from loopdeck.model import WALL, Count, InSquares, Rules, by_name

BARE = -1  # any other value is four times its number, plus its way
TYPED = {
    4 * number + way: [text for arrow in arrows for text in (f"{number}{arrow}", f"{arrow}{number}")]
    for number in range(13)
    for way, arrows in enumerate(("<←l", ">→r", "^↑u", "v↓d"))
}


class Arrow(InSquares):
    name, is_number, blocks, optional = "arrows", True, True, False
    typed = TYPED | {BARE: [WALL]}

    def glyph(self, value):
        return WALL if value == BARE else self.typed[value][2]

    def number(self, value):
        return None if value == BARE else value // 4

    def turned(self, value, symmetry):
        return value if value == BARE else value - value % 4 + symmetry.move_way(value % 4)

    def constraint(self, grid, clue):
        if clue.value == BARE:
            return Count(0, (0,))
        (number, way), (y, x) = divmod(clue.value, 4), divmod(clue.place, grid.width)
        row, column = grid.row_cells[y], grid.column_cells[x]
        return Count(grid.shading((row[:x], row[x + 1 :], column[:y], column[y + 1 :])[way]), (number,))


class ArrowRules(Rules):
    name, title, kinds = "arrows", "Arrows", by_name(Arrow())
    shades = True


def _arrow(puzzle, deduction):
    return f"count the shaded cells for {puzzle.describe(deduction.clues[0])}"


cell_rule = partial(replace, cells.NO_FORK, draws=False, rules_out=False, shades=False, unshades=False)
GENRE = Genre("AR", "puzzle", ArrowRules(), Presentation())
vars(GENRE)["techniques"] = (
    cell_rule(name="lines", draws=True, rules_out=True),
    cell_rule(name="dead-end", shades=True),
    cell_rule(name="on-the-loop", unshades=True),
    Counting("count", EASY, "", "", ("Count {where}.",), _arrow, nearby, subject=Counted.TOTAL),
    closure.FINISHED_LOOP,
    closure.NO_EARLY_CLOSURE,
    regions.EVEN_CUT,
    regions.STAY_CONNECTED,
    *lookahead.LOOKAHEAD,
)
