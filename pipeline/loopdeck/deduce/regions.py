"""Techniques that count the links over a region's border.

XOR the link sets of some cells, and the links inside cancel: what remains is the region's border. Doing
that up a spanning tree finds every border with only one or two links of interest.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import NamedTuple

from loopdeck.deduce.board import Board
from loopdeck.deduce.technique import BROKEN, HARD, Move, Reason, Technique, near, orders
from loopdeck.model import Grid, bits, mask_of
from loopdeck.words import capital, counted, listed

_NAMED_CELLS = 12


class Region(NamedTuple):
    cells: int
    border: int

    def without(self, other: "Region") -> "Region":
        return Region(self.cells ^ other.cells, self.border ^ other.border)


def _forest(grid: Grid, links: int, roots: list[int]) -> Iterator[tuple[Region, list[tuple[int, Region]]]]:
    """Each part that `links` hold together, with the branch below each link of its spanning tree."""
    seen = [False] * len(grid.cells)
    border, cells = list(grid.around), [1 << cell for cell in grid.cells]
    for root in roots:
        if seen[root]:
            continue
        seen[root] = True
        tree = [(root, root, 0)]
        for cell, _, _ in tree:
            for link, other in grid.neighbours[cell]:
                if not seen[other] and links >> link & 1:
                    seen[other] = True
                    tree.append((other, cell, link))
        branches = []
        for cell, parent, link in tree[:0:-1]:
            border[parent] ^= border[cell]
            cells[parent] |= cells[cell]
            branches.append((link, Region(cells[cell], border[cell])))
        yield Region(cells[root], border[root]), branches


def _smaller(region: Region, whole: Region) -> Region:
    return min(region, whole.without(region), key=lambda part: part.cells.bit_count())


def region_words(grid: Grid, cells: int) -> str:
    names = [grid.cell_names[cell] for cell in bits(cells)]
    if len(names) <= _NAMED_CELLS:
        return f"the region {' '.join(names)}"
    runs: list[list[int]] = []
    for cell in bits(cells):
        if runs and runs[-1][-1] == cell - 1 and cell % grid.width:
            runs[-1].append(cell)
        else:
            runs.append([cell])
    spans = (" to ".join(dict.fromkeys((grid.cell_names[run[0]], grid.cell_names[run[-1]]))) for run in runs)
    return f"the region made of {listed(spans)}"


def _why_even(grid: Grid, known: int, region: Region, wanted: int, _given: int) -> Reason:
    drawn = grid.names(known & region.border)
    count = f"{counted(len(drawn), 'drawn link')} ({', '.join(drawn)})" if drawn else "no drawn link"
    start = (
        f"the loop must leave {region_words(grid, region.cells)} as often as it enters. "
        f"Its border has {count}"
    )
    if wanted == BROKEN:
        text = f"But {start} and no undecided one."
    else:
        text = f"{capital(start)} and just one undecided link, so {orders(grid, wanted)}."
    needs = known & grid.facts(region.border, region.border)
    return Reason(text, needs, (), near(grid, region.border & grid.undecided(known) or region.border))


def _even_cuts(board: Board, known: int) -> Iterator[Move]:
    grid = board.grid
    undecided = grid.undecided(known)
    for whole, branches in _forest(grid, undecided, grid.used_cells(undecided)):
        if (whole.border & known).bit_count() % 2:
            yield Move(BROKEN, partial(_why_even, grid, known, whole))
            continue
        for link, branch in branches:
            if branch.border & undecided == 1 << link:
                odd = (branch.border & known).bit_count() % 2
                fact = 1 << link if odd else 1 << link + grid.link_count
                yield Move(fact, partial(_why_even, grid, known, _smaller(branch, whole)))


def _visited(board: Board, known: int) -> int:
    """The cells that the loop is sure to visit."""
    rules = board.puzzle.cell_rules
    return mask_of(cell for cell, rule in enumerate(rules) if known & rule.links or 0 not in rule.allowed)


def _witness(board: Board, known: int, cells: int) -> tuple[str, int]:
    """One of `cells` that the loop must visit, and the fact that shows it."""
    cell = bits(cells & _visited(board, known))[0]
    rule = board.puzzle.cell_rules[cell]
    drawn = known & rule.links if 0 in rule.allowed else 0
    return board.grid.cell_names[cell], drawn & -drawn


def _why_connected(board: Board, known: int, region: Region, wanted: int, _given: int) -> Reason:
    grid = board.grid
    doors = region.border & ~(known >> grid.link_count)
    needs = (region.border ^ doors) << grid.link_count
    outside, shown = _witness(board, known, ~region.cells)
    words = region_words(grid, region.cells)
    if doors or wanted == BROKEN:
        inside, shown_inside = _witness(board, known, region.cells)
        shown |= shown_inside
        text = f"the loop must visit both {inside}, in {words}, and {outside}, outside it"
        if doors:
            ways = listed(grid.names(doors))
            text = f"{capital(text)}. Only {ways} can take it in and out again, so {orders(grid, wanted)}."
        else:
            text = f"But {text}, and no link is left between them."
    else:
        text = (
            f"The loop visits {outside}, and no link is left from there into {words}, "
            f"so {orders(grid, wanted)}."
        )
    return Reason(text, needs | shown, (), near(grid, doors or region.border))


def _connections(board: Board, known: int) -> Iterator[Move]:
    grid, visited = board.grid, _visited(board, known)
    possible, undecided = grid.all_links & ~(known >> grid.link_count), grid.undecided(known)
    for whole, branches in _forest(grid, possible, grid.used_cells(possible)):
        if visited & ~whole.cells:
            inside = (
                mask_of(link for cell in bits(whole.cells) for link, _ in grid.neighbours[cell]) & undecided
            )
            if facts := BROKEN if visited & whole.cells else inside << grid.link_count:
                yield Move(facts, partial(_why_connected, board, known, whole))
            continue
        for side in _two_door_regions(possible, undecided, branches):
            if visited & side.cells and visited & ~side.cells:
                yield Move(
                    side.border & undecided, partial(_why_connected, board, known, _smaller(side, whole))
                )


def _two_door_regions(possible: int, undecided: int, branches: list[tuple[int, Region]]) -> Iterator[Region]:
    # Two tree links make a border by themselves exactly when the same other links span both.
    spanned_by: dict[int, list[Region]] = {}
    for link, branch in branches:
        if others := branch.border & possible ^ 1 << link:
            spanned_by.setdefault(others, []).append(branch)
    for others, regions in spanned_by.items():
        if others.bit_count() == 1:
            yield from (region for region in regions if region.border & undecided)
        for one, other in combinations(regions, 2):
            if (one.border ^ other.border) & undecided:
                yield one.without(other)


EVEN_CUT = Technique(
    "even-cut",
    HARD,
    "The loop crosses any region's border an even number of times, which settles the border's last link.",
    (
        "What goes in must come out. Fence off a region that ends in {where}, "
        "and count the lines over the fence.",
        "Count loose ends: they pair up. In {where}, two undecided patches touch at a single point.",
    ),
    find=_even_cuts,
)
STAY_CONNECTED = Technique(
    "stay-connected",
    HARD,
    "A region that the loop must visit, and that has only two ways in, "
    "uses both. One with no way in is empty.",
    (
        "Everything must join up. Part of the board is nearly cut off in {where}: "
        "how can the loop get there and back?",
        "Step back and look at the whole board. There is a narrow neck in {where}.",
    ),
    find=_connections,
)
BOTTLENECK = replace(STAY_CONNECTED, name="bottleneck", summary="A region with only two ways in uses both.")
