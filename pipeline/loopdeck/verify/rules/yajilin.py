"""Yajilin: an open cell has two links or is shaded, shaded cells stand apart, and arrows count them."""

import re
from itertools import combinations
from typing import Any

from ..grid import EAST, NORTH, SOUTH, WAYS, WEST, Cell, Grid, members, name
from ..rule import OneOf, Rule, tally

TORUS = False
LEARNS = True
MIN_SIDE, MAX_SIDE = 2, 60
KINDS = ("arrows",)
_ARROWS = {"^": NORTH, "v": SOUTH, "<": WEST, ">": EAST}


class _AboutShading(Rule):
    """A rule that reads some cells' shading too. A finished drawing shades those that it misses."""

    def __init__(self, rule: Rule, grid: Grid, cells: list[Cell]) -> None:
        super().__init__(rule.links)
        self.rule, self.grid, self.cells = rule, grid, cells

    def faults(self, drawing: int) -> list[str]:
        missed = [cell for cell in self.cells if not drawing & self.grid.at[cell]]
        return self.rule.faults(drawing | _shading(self.grid, missed))

    def implied(self, facts: int) -> int:
        return self.rule.implied(facts)

    def packed(self) -> Rule:
        return self.rule.packed()


def _shading(grid: Grid, cells: list[Cell]) -> int:
    return sum(grid.shade[cell] for cell in cells)


def _open_cell(grid: Grid, cell: Cell, beside: list[Cell]) -> Rule:
    links, shade = grid.at[cell], grid.shade[cell]
    ways = [(a | b, links ^ a ^ b | shade) for a, b in combinations(members(links), 2)]
    ways.append((shade, links | _shading(grid, beside)))
    label = f"{name(cell)} needs 2 links, or none and no shaded neighbour"
    return _AboutShading(OneOf(label, links, ways), grid, [cell, *beside])


def rules(grid: Grid, clues: dict[str, Any]) -> list[Rule]:
    rows = clues.get("arrows") or [". " * grid.width] * grid.height
    if not isinstance(rows, list) or [len(row.split()) for row in rows] != [grid.width] * grid.height:
        raise ValueError("the arrows do not fill the board")
    texts = dict(zip(grid.cells, " ".join(rows).split(), strict=True))
    empty = {cell for cell, text in texts.items() if text == "."}
    found, counts = [], []
    for (x, y), text in texts.items():
        if text == ".":
            beside = [(x + dx, y + dy) for dx, dy in WAYS]
            found.append(_open_cell(grid, (x, y), [cell for cell in beside if cell in empty]))
            continue
        found.append(tally(f"{name((x, y))} is a clue cell", grid.at[x, y], 0))
        if text != "X":
            if not re.fullmatch(r"[0-9]{1,2}[\^v<>]", text):
                raise ValueError(f"{text!r} is not a number with an arrow")
            dx, dy = _ARROWS[text[-1]]
            seen = [cell for n in range(1, MAX_SIDE) if (cell := (x + n * dx, y + n * dy)) in empty]
            counted = _shading(grid, seen) or grid.at[x, y]  # a rule must read something, and these are off
            count = tally(f"{name((x, y))} is {text}", counted, int(text[:-1]))
            counts.append(_AboutShading(count, grid, seen))
    return found + counts
