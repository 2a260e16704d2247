"""Masyu's rules: one loop through white and black pearls."""

from loopdeck.model import HOLLOW, SOLID, Clue, Grid, ListedSquares, Placements, Rules, by_name
from loopdeck.model.routes import placements

WHITE, BLACK = 1, 2  # as puzz.link numbers them
COLOURS = {BLACK: "black", WHITE: "white"}
#: Black is a corner with two straight legs. A line through white turns next on both sides, or on one.
_WAYS = {BLACK: ["LL UU"], WHITE: ["Ll Rr", "LL Rr"]}
_ASKS = {
    BLACK: "turn at {}, and go straight through both cells beside it",
    WHITE: "go straight through {}, and turn in a cell beside it",
}


class Pearl(ListedSquares):
    name, lists = "pearl", COLOURS
    typed = {WHITE: f"W{HOLLOW}◯〇⚪O", BLACK: f"B{SOLID}⬤⚫"}

    def glyph(self, value: int) -> str:
        return SOLID if value == BLACK else HOLLOW

    def constraint(self, grid: Grid, clue: Clue) -> Placements:
        return placements(grid, clue.place, _WAYS[clue.value])

    def noun(self, value: int) -> str:
        return f"{COLOURS[value]} pearl"

    def describe(self, grid: Grid, clue: Clue) -> str:
        return f"the {self.noun(clue.value)} at {grid.cell_names[clue.place]}"

    def complaint(self, grid: Grid, clue: Clue, loop: int) -> str:
        pearl = self.describe(grid, clue)
        if loop & grid.around[clue.place]:
            return f"the loop must {_ASKS[clue.value].format(pearl)}"
        return f"the loop misses {pearl}"


PEARL = Pearl()


class MasyuRules(Rules):
    name, title, kinds = "masyu", "Masyu", by_name(PEARL)
    max_side = 60
