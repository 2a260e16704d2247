"""The one global rule: the links form a single loop."""

from functools import cache, lru_cache

from loopdeck.deduce.engine.facts import BROKEN, Deduction, lowest
from loopdeck.deduce.engine.propagation import Engine
from loopdeck.model import Grid, bits, mask_of
from loopdeck.model.loop import STOP, follow, junctions, track


def closed_strand(engine: Engine, known: int, starts: int) -> int:
    """A loop through one of the `starts` links that can no longer grow, or 0."""
    darts = engine.darts
    while starts:
        # Both ways at once, since a new link is seldom far from a loose end.
        ahead = 2 * starts.bit_length() - 1
        behind, strand = ahead ^ 1, 0
        while ahead >= 0 and behind >= 0:
            scope, onward, link = darts[ahead]
            if strand & link:
                return strand
            ahead = onward[known & scope]
            scope, onward, other = darts[behind]
            behind = onward[known & scope]
            strand |= link | other
        starts &= ~strand
    return 0


def open_corners(engine: Engine, known: int) -> tuple[int, dict[int, int]]:
    """The facts that would stop a corner from becoming a crossing, and for each of them a corner's link."""
    corners: dict[int, int] = {}
    count = engine.grid.link_count
    off = known >> count
    for around, lane in junctions(engine.grid) if engine.may_cross else ():
        if (known & around).bit_count() == 2 and (known & lane).bit_count() == 1 and not off & around:
            for link in bits(around & ~known):
                corners[link + count] = corners.get(link + count, 0) | known & lane
    return mask_of(corners), corners


def too_soon(engine: Engine, known: int, strand: int, preferred: int) -> Deduction | None:
    """Why a closed strand cannot be the answer, if it cannot. It leans on `preferred` facts where it can."""
    grid, needs = engine.grid, strand
    for around, lane in junctions(grid) if engine.may_cross else ():
        if (strand & lane).bit_count() == 1:
            stops = known & around << grid.link_count  # what keeps a corner from being a crossing
            if not stops & needs:
                needs |= lowest(stops & preferred or stops)
    if outside := known & preferred & grid.all_links & ~strand:
        return Deduction(BROKEN, needs | lowest(outside), links=strand)
    may_miss = not (engine.rules.visits_all or grid.shades)
    if not may_miss and any(not strand & grid.around[cell] for cell in engine.puzzle.faulty_cells(strand)):
        return Deduction(BROKEN, needs, links=strand)
    if clue := min(engine.puzzle.unmet(strand), default=None):
        return Deduction(BROKEN, needs, (clue,), links=strand)
    outside = known & grid.all_links & ~strand
    return Deduction(BROKEN, needs | lowest(outside), links=strand) if outside else None


@lru_cache(maxsize=2)  # several techniques ask of the same position
def near_misses(grid: Grid, may_cross: bool, known: int) -> list[tuple[int, int, int]]:
    """The strands whose ends are at most two links apart: a link of each, and its two end cells."""
    darts, rest, found = track(grid, may_cross), known & grid.all_links, []
    reach = two_away(grid)
    while rest:
        start = 2 * rest.bit_length() - 1
        ahead, head = follow(darts, known, start)
        behind, tail = follow(darts, known, start ^ 1) if head != STOP else (0, STOP)
        rest &= ~(ahead | behind)
        a, b = grid.ends[head >> 1][head & 1], grid.ends[tail >> 1][tail & 1]
        if head != STOP and head >> 1 != tail >> 1 and reach[a] & grid.around[b]:
            found.append((1 << (start >> 1), a, b))
    return found


@cache
def two_away(grid: Grid) -> list[int]:
    """For each cell, the links of its neighbours."""
    return [
        mask_of(link for _, other in neighbours for link in bits(grid.around[other]))
        for neighbours in grid.neighbours
    ]
