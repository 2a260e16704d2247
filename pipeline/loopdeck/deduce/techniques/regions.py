"""Techniques that count the links over a region's border.

XOR the link sets of some cells, and the links inside cancel: what remains is the region's border. Doing
that up a spanning tree finds every border with only one or two links of interest.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from loopdeck.deduce.engine import BROKEN, Deduction, Engine, layout_of, lowest
from loopdeck.deduce.techniques.phrases import nearby
from loopdeck.deduce.techniques.technique import HARD, Search
from loopdeck.model import Grid, Puzzle, bits, mask_of
from loopdeck.words import counted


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


def _even_cuts(engine: Engine, known: int) -> Iterator[Deduction]:
    grid = engine.grid
    undecided = grid.undecided(known)

    def deduction(facts: int, region: Region) -> Deduction:
        needs = known & engine.layout.about(region.border)
        return Deduction(facts, needs, (), (region.cells,), region.border)

    for whole, branches in _forest(grid, undecided, grid.used_cells(undecided)):
        if (whole.border & known).bit_count() % 2:
            yield deduction(BROKEN, whole)
            continue
        for link, branch in branches:
            if branch.border & undecided == 1 << link:
                odd = (branch.border & known).bit_count() % 2
                yield deduction(1 << link if odd else 1 << link + grid.link_count, _smaller(branch, whole))


def _say_even(puzzle: Puzzle, deduction: Deduction) -> str:
    grid = puzzle.grid
    drawn = grid.names(deduction.needs & grid.all_links)
    count = f"{counted(len(drawn), 'drawn link')} ({', '.join(drawn)})" if drawn else "no drawn link"
    region = puzzle.view.region_words(deduction.cells[0])
    return (
        f"the loop must leave {region} as often as it enters. Its border has "
        f"{count} and {'no' if deduction.facts == BROKEN else 'just one'} undecided link"
    )


def _connections(engine: Engine, known: int) -> Iterator[Deduction]:
    grid, rules = engine.grid, engine.cell_rules
    visited = mask_of(cell for cell, rule in enumerate(rules) if known & rule.links or 0 not in rule.allowed)
    visited |= grid.split_shading(known)[1]
    possible, undecided = grid.all_links & ~(known >> grid.link_count), grid.undecided(known)

    def deduction(facts: int, region: Region) -> Deduction:
        """Its cells are the region, and a cell outside and one inside that the loop must visit."""
        needs = (region.border & ~possible) << grid.link_count
        witnesses = lowest(visited & ~region.cells), lowest(visited & region.cells)
        for cell in bits(sum(witnesses)):
            shown_by = rules[cell].links | grid.facts(0, grid.shading([cell])) * grid.shades
            needs |= lowest(known & shown_by) if 0 in rules[cell].allowed else 0
        return Deduction(facts, needs, (), (region.cells, *witnesses), region.border & possible)

    for whole, branches in _forest(grid, possible, grid.used_cells(possible)):
        if visited & ~whole.cells:
            inside = mask_of(link for cell in bits(whole.cells) for link, _ in grid.neighbours[cell])
            if facts := BROKEN if visited & whole.cells else (inside & undecided) << grid.link_count:
                yield deduction(facts, whole)
            continue
        for side in _two_door_regions(possible, undecided, branches):
            if visited & side.cells and visited & ~side.cells:
                yield deduction(side.border & undecided, _smaller(side, whole))


def _two_door_regions(possible: int, undecided: int, branches: list[tuple[int, Region]]) -> Iterator[Region]:
    # Two tree links make a border by themselves exactly when the same other links span both.
    spanned_by: dict[int, list[Region]] = {}
    for link, branch in branches:
        if others := branch.border & possible ^ 1 << link:
            spanned_by.setdefault(others, []).append(branch)
    for others, regions in spanned_by.items():
        if not any(region.border & undecided for region in regions):
            continue  # a line that is drawn already, whose pairs of links would be many
        if others.bit_count() == 1:
            yield from (region for region in regions if region.border & undecided)
        for one, other in combinations(regions, 2):
            if (one.border ^ other.border) & undecided:
                yield one.without(other)


def _say_connected(puzzle: Puzzle, deduction: Deduction) -> str:
    cells, outside, inside = deduction.cells
    region, there = puzzle.view.region_words(cells), puzzle.view.cells_words(outside)
    if puzzle.grid.on_dots:
        return _say_dots_connected(puzzle, deduction)
    if not inside:
        return f"the loop visits {there}, and no link is left from there into {region}"
    both = f"the loop must visit both {puzzle.view.cells_words(inside)}, in {region}, and {there}, outside it"
    if deduction.facts == BROKEN:
        return f"{both}, and no link is left between them"
    return f"{both}. Only {puzzle.view.links_words(deduction.links)} can take it in and out again"


def _say_dots_connected(puzzle: Puzzle, deduction: Deduction) -> str:
    """It does not list the region, since that many dots would be hard to follow."""
    view, (_, outside, inside) = puzzle.view, deduction.cells
    if not inside:
        return f"some dots are shut off from the line at {view.cells_words(outside)}"
    both = f"the line at {view.cells_words(inside)} must join the one at {view.cells_words(outside)}"
    if deduction.facts == BROKEN:
        return f"{both}, and no way is left between them"
    return f"{both}. Only {view.links_words(deduction.links)} can take the loop there and back"


def _at_the_border(puzzle: Puzzle, deduction: Deduction) -> int:
    return nearby(puzzle, Deduction(lowest(layout_of(puzzle.grid).links_in(deduction.facts))))


EVEN_CUT = Search(
    "even-cut",
    HARD,
    "The loop crosses any region's border an even number of times, which settles the border's last link.",
    "What goes in must come out. Fence off an unfinished region, and count the lines over the fence.",
    (
        "What goes in must come out. Fence off a region that ends in {where}, "
        "and count the lines over the fence.",
        "Count loose ends: they pair up. In {where}, two undecided patches touch at a single point.",
    ),
    _say_even,
    _at_the_border,
    find=_even_cuts,
    singly=True,
)
STAY_CONNECTED = Search(
    "stay-connected",
    HARD,
    "A region that the loop must visit, and that has only two ways in, "
    "uses both. One with no way in is empty.",
    "Everything must join up. Look for a part of the board that is nearly cut off.",
    (
        "Everything must join up. Part of the board is nearly cut off in {where}: "
        "how can the loop get there and back?",
        "Step back and look at the whole board. There is a narrow neck in {where}.",
    ),
    _say_connected,
    _at_the_border,
    find=_connections,
    singly=True,
)
BOTTLENECK = replace(STAY_CONNECTED, name="bottleneck", summary="A region with only two ways in uses both.")
