"""Round Trip: 0, 2 or 4 links at each cell, the fixed links, and each clue's nearest section."""

from functools import lru_cache
from itertools import combinations
from typing import Any

from ..grid import EAST, NORTH, SOUTH, WEST, Cell, Grid, name
from ..rule import Rule, tally

TORUS = False
MIN_SIDE = 2
_SIDES = ("top", "bottom", "left", "right")
KINDS = (*_SIDES, "fixed")


class _OneOf(Rule):
    #: Each way to meet the rule: what it has on, and off.
    ways: list[tuple[int, int]]

    def implied(self, on: int, off: int) -> tuple[int, int] | None:
        always = None
        for drawn, empty in self.ways:
            if not drawn & off and not empty & on:
                always = (always[0] & drawn, always[1] & empty) if always else (drawn, empty)
        return always


class _Cell(_OneOf):
    def __init__(self, grid: Grid, cell: Cell) -> None:
        super().__init__(f"{name(cell)} needs 0, 2 or 4 links", grid.at[cell] | grid.turn[cell])
        self.around = grid.at[cell]
        exits = [link for link in self.members if link & self.around]
        drawings = [sum(links) for count in (0, 2, 4) for links in combinations(exits, count)]
        marked = [drawing | grid.turns(drawing, [cell]) for drawing in drawings]
        self.ways = [(on, self.links ^ on) for on in marked]

    def holds(self, drawing: int) -> bool:
        return (drawing & self.around).bit_count() in (0, 2, 4)


class _Clue(_OneOf):
    def __init__(self, label: str, sight: list[int], turns: list[int], cells: int) -> None:
        super().__init__(label, sum(sight + turns))
        self.sight, self.cells = sight, cells
        # A gap, the section, then one more gap unless the line has ended. Only the section's ends turn.
        self.ways = [] if cells else [(0, self.links)]
        for first in range(len(turns) - cells + 1 if cells else 0):
            last = first + cells - 1
            on = sum(sight[first:last]) | turns[first] | turns[last]
            self.ways.append((on, sum(sight[: last + 1] + turns[: last + 1]) ^ on))

    def holds(self, drawing: int) -> bool:
        sections = "".join("#" if drawing & link else " " for link in self.sight).split()
        return self.cells == (len(sections[0]) + 1 if sections else 0)


@lru_cache(maxsize=4096)
def _clue(grid: Grid, side: str, index: int, cells: int) -> Rule:
    cell, way = {
        "left": ((0, index), EAST),
        "right": ((grid.width - 1, index), WEST),
        "top": ((index, 0), SOUTH),
        "bottom": ((index, grid.height - 1), NORTH),
    }[side]
    label, sight, turns = f"the {side} clue at {name(cell)} is {cells}", [], [grid.turn[cell]]
    while (cell, way) in grid.exit:
        sight.append(grid.exit[cell, way])
        cell = cell[0] + way[0], cell[1] + way[1]
        turns.append(grid.turn[cell])
    if not sight or cells < 0 or cells == 1 or cells > len(sight) + 1:
        raise ValueError(f"{label}, which is impossible")
    return _Clue(label, sight, turns, cells)


@lru_cache(maxsize=32)
def _cells(grid: Grid) -> list[Rule]:
    return [_Cell(grid, cell) for cell in grid.cells]


def rules(grid: Grid, clues: dict[str, Any]) -> list[Rule]:
    given = [tally(f"{text} is a fixed link", grid.link(text), 1) for text in clues.get("fixed") or ()]
    return (
        _cells(grid)
        + given
        + [
            _clue(grid, side, index, cells)
            for side in _SIDES
            for index, cells in enumerate(clues.get(side) or ())
            if cells is not None
        ]
    )
