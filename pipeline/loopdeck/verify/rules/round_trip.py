"""Round Trip: 0, 2 or 4 links at each cell, the fixed links, and each clue's nearest section."""

from functools import lru_cache
from typing import Any

from ..grid import CELL_BITS, EAST, EAST_BIT, NORTH, SOUTH, SOUTH_BIT, TURN_BIT, WEST, Grid, name, off
from ..rule import Clash, OneOf, Rule, tally

TORUS = False
MIN_SIDE = 2
_SIDES = ("top", "bottom", "left", "right")
KINDS = (*_SIDES, "fixed")


class _Cells(Rule):
    """All cells at once. One has 0, 2 or 4 links when its row and its column agree on whether it is a turn:
    along each, its two links and its turn are an even number."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self.turns = grid, sum(grid.turn.values())
        super().__init__(grid.everything | self.turns)
        #: For rows and columns: how far below a cell's turn are the bits of its two links. A link beyond
        #: the edge is a bit that is never on and never undecided.
        east, south = TURN_BIT - EAST_BIT, TURN_BIT - SOUTH_BIT
        self.lanes = (east, east + CELL_BITS), (south, south + CELL_BITS * grid.width)
        self._last = -1

    def faults(self, drawing: int) -> list[str]:
        odd = [cell for cell, links in self.grid.at.items() if (drawing & links).bit_count() % 2]
        return [f"{name(cell)} needs 0, 2 or 4 links" for cell in odd]

    def implied(self, facts: int) -> int:
        if facts == self._last:  # most often the search only brings back this rule's own news
            return facts
        links, turns, (lane, other) = self.links, self.turns, self.lanes
        on, idle = facts & links, 0
        undecided = links ^ on ^ facts >> 1 & links
        while idle < 2:  # rows and columns by turns, until neither has news
            near, far = lane
            odd = (on ^ on << near ^ on << far) & turns
            a, b, c = undecided & turns, undecided << near, undecided << far
            # Where just one of the three is undecided, it makes the number even.
            if last := (a ^ b ^ c ^ a & b & c) & turns:
                if odd := odd & last:
                    on |= (odd | odd >> near | odd >> far) & undecided
                undecided ^= (last | last >> near | last >> far) & undecided
                idle = 0
            elif odd and (stuck := odd ^ odd & (a | b | c)):
                raise Clash((stuck | stuck >> near | stuck >> far) & links)
            else:
                idle += 1
            lane, other = other, lane
        self._last = found = on | off(links ^ on ^ undecided)
        return found


class _Clue(OneOf):
    def __init__(self, label: str, sight: list[int], turns: list[int], cells: int) -> None:
        self.sight, self.cells, links = sight, cells, sum(sight + turns)
        # A gap, the section, then one more gap unless the line has ended. Only the section's ends turn.
        ways = [] if cells else [(0, links)]
        for first in range(len(turns) - cells + 1 if cells else 0):
            last = first + cells - 1
            on = sum(sight[first:last]) | turns[first] | turns[last]
            ways.append((on, sum(sight[: last + 1] + turns[: last + 1]) ^ on))
        super().__init__(label, links, ways)

    def faults(self, drawing: int) -> list[str]:
        length = 0
        for link in self.sight:
            if drawing & link:
                length += 1
            elif length:
                break
        return [] if self.cells == (length and length + 1) else [self.label]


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


_cells = lru_cache(maxsize=32)(_Cells)


def rules(grid: Grid, clues: dict[str, Any]) -> list[Rule]:
    given = [tally(f"{text} is a fixed link", grid.link(text), 1) for text in clues.get("fixed") or ()]
    outside = [
        _clue(grid, side, index, cells)
        for side in _SIDES
        for index, cells in enumerate(clues.get(side) or ())
        if cells is not None
    ]
    return [_cells(grid), *given, *outside]
