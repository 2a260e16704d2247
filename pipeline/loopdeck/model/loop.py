"""Following links from cell to cell.

A dart is a link with a direction: dart `2 * link + end` travels into cell `grid.ends[link][end]`.
"""

from functools import cache

from loopdeck.model.grid import NO_LINK, Grid, mask_of

STOP = -1


class _Onward(dict[int, int]):
    """The dart that follows this one, for each state of the cell that it enters."""

    def __init__(self, grid: Grid, dart: int, cautious: bool) -> None:
        self.grid, self.cautious = grid, cautious
        self.link = dart >> 1
        self.cell = grid.ends[self.link][dart & 1]

    def __missing__(self, facts: int) -> int:
        grid, exits = self.grid, self.grid.exits[self.cell]
        on, off = grid.split(facts)
        ahead = exits[exits.index(self.link) ^ 1]
        others = on & ~(1 << self.link)
        could_cross = self.cautious and NO_LINK not in exits and not off
        if ahead != NO_LINK and on >> ahead & 1:
            link = ahead
        elif others.bit_count() == 1 and not could_cross:
            link = others.bit_length() - 1
        else:
            link = NO_LINK
        self[facts] = dart = STOP if link == NO_LINK else 2 * link + (grid.ends[link][0] == self.cell)
        return dart


Track = list[tuple[int, _Onward, int]]


@cache
def track(grid: Grid, cautious: bool) -> Track:
    """For each dart: the facts that matter in the next cell, the way on, and the dart's own link.

    A cautious track stops at a corner that could still become a crossing.
    """
    darts = []
    for dart in range(2 * grid.link_count):
        around = grid.around[grid.ends[dart >> 1][dart & 1]]
        scope = grid.facts(around, around) if cautious else around
        darts.append((scope, _Onward(grid, dart, cautious), 1 << (dart >> 1)))
    return darts


def follow(darts: Track, facts: int, start: int) -> tuple[int, int]:
    """The links met from dart `start`, and the last dart; that is STOP if the strand came back round."""
    strand, dart = 0, start
    while True:
        scope, onward, link = darts[dart]
        strand |= link
        after = onward[facts & scope]
        if after == start:
            return strand, STOP
        if after < 0:
            return strand, dart
        dart = after


def strands(grid: Grid, links: int) -> list[int]:
    """Split a drawing with 0, 2 or 4 links at every cell into its loops."""
    darts, found, rest = track(grid, False), [], links
    while rest:
        strand = follow(darts, links, 2 * rest.bit_length() - 1)[0]
        found.append(strand)
        rest &= ~strand
    return found


def is_one_loop(grid: Grid, links: int) -> bool:
    return links > 0 and follow(track(grid, False), links, 2 * links.bit_length() - 1) == (links, STOP)


def is_closed_loop(grid: Grid, links: int) -> bool:
    """`is_one_loop` for any drawing, even one that branches."""
    return all((links & around).bit_count() % 2 == 0 for around in grid.around) and is_one_loop(grid, links)


@cache
def outlines(grid: Grid) -> list[int]:
    """Every loop of a small flat board, crossing or not. Each is the outline of some faces."""
    found = [0]
    for face in map(mask_of, grid.sides):
        found += [outline ^ face for outline in found]
    return [outline for outline in found if is_one_loop(grid, outline)]


def route(grid: Grid, loop: int) -> list[int]:
    """A loop's cells in order, with the first repeated at the end."""
    darts, first = track(grid, False), (loop & -loop).bit_length() - 1
    cells, dart = [grid.ends[first][0]], 2 * first + 1
    for _ in range(loop.bit_count()):
        cells.append(grid.ends[dart >> 1][dart & 1])
        scope, onward, _link = darts[dart]
        dart = onward[loop & scope]
    return cells


def inside(grid: Grid, loop: int) -> list[int]:
    """The faces that a loop on a flat board encloses."""
    faces, is_inside = [], False
    for face, (left, *_) in enumerate(grid.sides):
        starts_row = face % (grid.width - 1) == 0
        is_inside = (is_inside and not starts_row) != bool(loop >> left & 1)
        if is_inside:
            faces.append(face)
    return faces


def corner_exits(grid: Grid, strand: int) -> int:
    """The links that would turn one of a strand's corners into a crossing."""
    exits = 0
    for around, lane in junctions(grid):
        if (strand & lane).bit_count() == 1:
            exits |= around
    return exits & ~strand


@cache
def junctions(grid: Grid) -> list[tuple[int, int]]:
    """All links, and the horizontal ones, of each cell that has four neighbours."""
    return [(across | down, across) for across, down in grid.axes if (across | down).bit_count() == 4]
