"""Techniques from the one global rule: the links form a single loop."""

from collections.abc import Iterator
from functools import cache, lru_cache

from loopdeck.deduce.facts import BROKEN, facts_of, lowest
from loopdeck.deduce.phrases import cells_words, nearby
from loopdeck.deduce.technique import EASY, MEDIUM, Scene, Search
from loopdeck.deduce.units import Finding
from loopdeck.model import Grid, Puzzle, bits, mask_of
from loopdeck.model.loop import STOP, follow, junctions, route, track
from loopdeck.words import listed

_NAMED_CORNERS = 8


def closed_strand(scene: Scene, known: int, starts: int) -> int:
    """A loop through one of the `starts` links that can no longer grow, or 0."""
    darts = scene.darts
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


def open_corners(scene: Scene, known: int) -> tuple[int, dict[int, int]]:
    """The facts that would stop a corner from becoming a crossing, and for each of them a corner's link."""
    corners: dict[int, int] = {}
    count = scene.grid.link_count
    off = known >> count
    for around, lane in junctions(scene.grid) if scene.may_cross else ():
        if (known & around).bit_count() == 2 and (known & lane).bit_count() == 1 and not off & around:
            for link in bits(around & ~known):
                corners[link + count] = corners.get(link + count, 0) | known & lane
    return mask_of(corners), corners


def too_soon(scene: Scene, known: int, strand: int, cheap: int) -> Finding | None:
    """Why a closed strand cannot be the answer, if it cannot. It leans on `cheap` facts where it can."""
    grid, needs = scene.grid, strand
    for around, lane in junctions(grid) if scene.may_cross else ():
        if (strand & lane).bit_count() == 1 and not (stops := known & around << grid.link_count) & needs:
            needs |= lowest(stops & cheap or stops)
    if outside := known & cheap & grid.all_links & ~strand:
        return Finding(BROKEN, needs | lowest(outside), links=strand)
    if any(not strand & rule.links and 0 not in rule.allowed for rule in scene.cell_rules):
        return Finding(BROKEN, needs, links=strand)
    if broken := [clue for clue, rule in scene.constraints.items() if not rule.holds(strand)]:
        return Finding(BROKEN, needs, (min(broken),), links=strand)
    outside = known & grid.all_links & ~strand
    return Finding(BROKEN, needs | lowest(outside), links=strand) if outside else None


@lru_cache(maxsize=2)  # several techniques ask of the same position
def near_misses(grid: Grid, may_cross: bool, known: int) -> list[tuple[int, int, int]]:
    """The strands whose ends are at most two links apart: a link of each, and its two end cells."""
    darts, rest, found = track(grid, may_cross), known & grid.all_links, []
    reach = _reach(grid)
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
def _reach(grid: Grid) -> list[int]:
    """For each cell, the links of its neighbours."""
    return [
        mask_of(link for _, other in neighbours for link in bits(grid.around[other]))
        for neighbours in grid.neighbours
    ]


def _early_closures(scene: Scene, known: int) -> Iterator[Finding]:
    grid, undecided = scene.grid, scene.grid.undecided(known)
    for start, a, b in near_misses(grid, scene.may_cross, known):
        free = grid.around[a] & grid.around[b] & undecided
        # The ends are one link apart, or meet in a corner that could still become a crossing.
        closing = free if a != b else free << grid.link_count
        strand = free and closed_strand(scene, known | closing, start)
        if strand and (fault := too_soon(scene, known | closing, strand, known)):
            yield fault._replace(
                facts=grid.opposite(closing), needs=fault.needs & known, cells=(1 << a | 1 << b,)
            )


def _forced_closures(scene: Scene, known: int) -> Iterator[Finding]:
    grid, undecided, reach = scene.grid, scene.grid.undecided(known), _reach(scene.grid)
    links = known & scene.facts.of_links
    for start, a, b in near_misses(grid, scene.may_cross, known):
        for link in bits(undecided & (grid.around[a] & reach[b] | grid.around[b] & reach[a])):
            drawn = links | 1 << link
            for cell in grid.ends[link]:
                forced = scene.cells[cell].gives(drawn, 0)
                if forced == BROKEN or not forced & grid.all_links:
                    continue
                after = drawn | forced & scene.facts.of_links
                strand = closed_strand(scene, after, start)
                if strand >> link & 1 and (fault := too_soon(scene, after, strand, known)):
                    turn = scene.cells[cell].reason(drawn, 0, forced & scene.facts.of_links, ())
                    needs = (fault.needs | turn.needs) & known
                    yield fault._replace(facts=1 << link + grid.link_count, needs=needs, cells=(1 << cell,))


def _finished_loop(scene: Scene, known: int) -> Iterator[Finding]:
    grid = scene.grid
    drawn, undecided = known & grid.all_links, grid.undecided(known)
    if drawn and undecided and follow(scene.darts, known, 2 * drawn.bit_length() - 1) == (drawn, STOP):
        yield Finding(undecided << grid.link_count, known & scene.facts.of_links, links=drawn)


def loop_words(puzzle: Puzzle, finding: Finding) -> str:
    """The loop that closes, and what is wrong with it."""
    grid, strand, axes = puzzle.grid, finding.links, facts_of(puzzle.grid).axes
    cells = route(grid, strand)[:-1]
    corners = [grid.cell_names[cell] for cell in cells if (strand & axes[cell][0]).bit_count() == 1]
    around = (strand & grid.row_wraps).bit_count() % 2 or (strand & grid.column_wraps).bit_count() % 2
    if around or grid.wrap:
        corners = [grid.cell_names[cell] for cell in cells]
    kind = "ring" if around else "loop"
    short = len(corners) <= _NAMED_CORNERS
    loop = (
        f"the {kind} {' '.join(corners)}" if short else f"a {kind} of {len(cells)} links through {corners[0]}"
    )
    if outside := finding.needs & grid.all_links & ~strand:
        return f"{loop}, leaving out {grid.names(outside)[0]}"
    if finding.clues:
        return f"{loop}, which does not meet {puzzle.describe(finding.clues[0])}"
    missed = next(cell for cell, rule in enumerate(puzzle.cell_rules) if not rule.holds(strand))
    return f"{loop}, leaving out {grid.cell_names[missed]}"


def _say_closure(puzzle: Puzzle, finding: Finding) -> str:
    grid = puzzle.grid
    if finding.facts == BROKEN:
        return (
            f"that closes {loop_words(puzzle, finding)}" if finding.links else "no link is left for the loop"
        )
    if finding.facts & grid.all_links:
        corner = cells_words(grid, finding.cells[0])
        return f"unless {corner} is a crossing, it closes {loop_words(puzzle, finding)}"
    return f"{grid.names(finding.facts >> grid.link_count)[0]} would close {loop_words(puzzle, finding)}"


def _say_forced(puzzle: Puzzle, finding: Finding) -> str:
    grid, link = puzzle.grid, finding.facts >> puzzle.grid.link_count
    forced, cell = grid.names(finding.links & ~(finding.needs | link)), cells_words(grid, finding.cells[0])
    then = f"force {listed(forced)}" if forced else f"make {cell} a crossing"
    return f"{grid.names(link)[0]} would {then} and close {loop_words(puzzle, finding)}"


FINISHED_LOOP = Search(
    "finished-loop",
    EASY,
    "Once the loop is closed, no other link is drawn.",
    "Follow the line that you have drawn. You may be nearer the end than you think.",
    ("Follow {where}. You may be nearer the end than you think.",),
    lambda *_: "the loop is closed, and nothing can be added to it",
    lambda *_: "the line that you have drawn",
    find=_finished_loop,
)
NO_EARLY_CLOSURE = Search(
    "no-early-closure",
    MEDIUM,
    "A link that would close a loop too soon is ruled out.",
    "There is only one loop. Look for two loose ends that must not meet yet.",
    (
        "There is only one loop. In {where}, follow each loose end back to its other end.",
        "Two loose ends in {where} look as if they should meet. What would be left out if they did?",
        "Beware of a short cut in {where}: it would finish the loop before its work is done.",
        "Trace the line that passes through {where}. Its ends are close, but must they stay apart?",
        "Nothing in {where} breaks a clue outright. Think about whether everything could still join up.",
    ),
    _say_closure,
    nearby,
    find=_early_closures,
)
FORCED_CORNER = Search(
    "forced-corner",
    MEDIUM,
    "A link is ruled out if the line would then have only one way on, and that closes a loop too soon.",
    "Two ends of one line are nearly touching. One step would leave them no choice but to meet.",
    (
        "Two ends of one line are close in {where}. Which step would leave them no choice but to meet?",
        "There is a trap in {where}: a way in whose only way out closes the loop too soon.",
    ),
    _say_forced,
    nearby,
    find=_forced_closures,
)
