"""What a solver knows, as one int.

The lowest bits are the grid's own facts: links that are drawn, then links that are ruled out. Above them
stand the cells where the loop turns, then the cells where it does not. With 0, 2 or 4 links, a cell is a
turn exactly when it has one horizontal link, and then it has one vertical link too. In a game that
shades cells, the shaded cells and those on the loop stand there instead, and are kept as links are.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from loopdeck.model import Clue, Grid, Puzzle, Symmetry, bits, mask_of

#: In place of facts: there is no loop. Being -1, it survives any `|`.
BROKEN = -1
_MEMO_LIMIT = 500  # entries; keeps a long run's memory flat


class Layout:
    """Where each fact of one grid has its bit. Get one from `layout_of`."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self._turn = grid, 2 * grid.link_count
        self._cells = (1 << len(grid.cells)) - 1
        self.of_cells = self.turns(self._cells, self._cells)
        self.of_turns = 0 if grid.shades else self.of_cells
        #: The facts that a player writes down: links, and any shading.
        self.of_links = (1 << self.of_cells.bit_length()) - 1 ^ self.of_turns
        #: Each fact alone, at its `bit_length()`, since that is the quickest way to take one from a set.
        self.single = [0] + [1 << bit for bit in range(self.of_cells.bit_length())]

    def about(self, links: int) -> int:
        """Both facts of each link."""
        return self.grid.facts(links, links)

    def turns(self, turning: int, not_turning: int) -> int:
        return (turning | not_turning << len(self.grid.cells)) << self._turn

    def split_links(self, facts: int) -> tuple[int, int]:
        return self.grid.split(facts & self.of_links)

    def split_turns(self, facts: int) -> tuple[int, int]:
        return facts >> self._turn & self._cells, facts >> self._turn + len(self.grid.cells) & self._cells

    def links_in(self, facts: int) -> int:
        on, off = self.grid.marks(facts & self.of_links)
        return on | off

    def opposite(self, facts: int) -> int:
        turning, not_turning = self.split_turns(facts)
        return self.grid.opposite(facts & self.of_links) | self.turns(not_turning, turning)

    def turn_shown(self, cell: int, on: int, off: int) -> int:
        """Whether the loop turns in a cell, if the links along one of its axes are all settled."""
        for axis in self.grid.axes[cell]:
            if not axis & ~(on | off):
                return self.turns(1 << cell, 0) if (axis & on).bit_count() == 1 else self.turns(0, 1 << cell)
        return 0

    def cells_of(self, links: int) -> int:
        ends = mask_of(cell for link in bits(links & self.grid.all_links) for cell in self.grid.ends[link])
        return ends | links >> self.grid.link_count

    def moved(self, facts: int, symmetry: Symmetry) -> int:
        if facts == BROKEN:
            return facts
        target = layout_of(symmetry.target)
        links = target.grid.facts(*map(symmetry.move, self.split_links(facts)))
        if not facts & self.of_cells:
            return links
        return links | target.turns(*(moved_cells(cells, symmetry) for cells in self.split_turns(facts)))


layout_of = cache(Layout)


def moved_cells(cells: int, symmetry: Symmetry) -> int:
    return mask_of(symmetry.cells[cell] for cell in bits(cells))


def lowest(mask: int) -> int:
    return mask & -mask


class Deduction(NamedTuple):
    """Some facts, or BROKEN, and all that they rest on."""

    facts: int
    needs: int = 0
    clues: tuple[Clue, ...] = ()
    #: Sets of cells, in roles that the technique chooses; a player should look at the first.
    cells: tuple[int, ...] = ()
    #: Links that it is about: a loop, say, or a border.
    links: int = 0
    #: Placements that failed in an earlier split, each as its clue and its facts.
    recalled: tuple[tuple[Clue, int], ...] = ()

    def moved(self, puzzle: Puzzle, symmetry: Symmetry) -> "Deduction":
        layout, kinds = layout_of(puzzle.grid), puzzle.rules.kinds
        return Deduction(
            layout.moved(self.facts, symmetry),
            layout.moved(self.needs, symmetry),
            tuple(kinds[clue.kind].moved(clue, symmetry) for clue in self.clues),
            tuple(moved_cells(cells, symmetry) for cells in self.cells),
            symmetry.move(self.links),
            tuple((kinds[c.kind].moved(c, symmetry), layout.moved(at, symmetry)) for c, at in self.recalled),
        )


class Memo(dict[int, int]):
    """A function as a table that fills itself in."""

    def __init__(self, function: Callable[[int], int]) -> None:
        self.function = function

    def __missing__(self, key: int) -> int:
        if len(self) > _MEMO_LIMIT:
            self.clear()
        self[key] = value = self.function(key)
        return value
