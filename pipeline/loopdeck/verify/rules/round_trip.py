"""Round Trip: 0, 2 or 4 links at each cell, the fixed links, and each clue's nearest section."""

from functools import lru_cache
from typing import Any

from ..grid import EAST, NORTH, SOUTH, WEST, Grid, name
from ..rule import Rule, tally

TORUS = False
MIN_SIDE = 2
_SIDES = ("top", "bottom", "left", "right")
KINDS = (*_SIDES, "fixed")


class _Clue(Rule):
    def __init__(self, label: str, sight: list[int], cells: int) -> None:
        super().__init__(label, sum(sight))
        self.sight, self.cells = sight, cells
        # Each way to meet it: a gap, the section, then one more gap unless the line has ended.
        texts = ["-" * gap + "#" * (cells - 1) + "-" for gap in range(len(sight) - cells + 2)]
        self.ways = [
            tuple(sum(link for link, mark in zip(sight, text, strict=False) if mark == kind) for kind in "#-")
            for text in (texts if cells else ["-" * len(sight)])
        ]

    def holds(self, drawing: int) -> bool:
        sections = "".join("#" if drawing & link else " " for link in self.sight).split()
        return self.cells == (len(sections[0]) + 1 if sections else 0)

    def implied(self, on: int, off: int) -> tuple[int, int] | None:
        always = None
        for drawn, empty in self.ways:
            if not drawn & off and not empty & on:
                always = (always[0] & drawn, always[1] & empty) if always else (drawn, empty)
        return always


@lru_cache(maxsize=4096)
def _clue(grid: Grid, side: str, index: int, cells: int) -> Rule:
    cell, way = {
        "left": ((0, index), EAST),
        "right": ((grid.width - 1, index), WEST),
        "top": ((index, 0), SOUTH),
        "bottom": ((index, grid.height - 1), NORTH),
    }[side]
    label, sight = f"the {side} clue at {name(cell)} is {cells}", []
    while (cell, way) in grid.exit:
        sight.append(grid.exit[cell, way])
        cell = cell[0] + way[0], cell[1] + way[1]
    if not sight or cells < 0 or cells == 1 or cells > len(sight) + 1:
        raise ValueError(f"{label}, which is impossible")
    return _Clue(label, sight, cells)


@lru_cache(maxsize=32)
def _cells(grid: Grid) -> list[Rule]:
    return [tally(f"{name(cell)} needs 0, 2 or 4 links", links, 0, 2, 4) for cell, links in grid.at.items()]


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
