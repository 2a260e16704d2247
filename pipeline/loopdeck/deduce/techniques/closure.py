"""Techniques from the one global rule: the links form a single loop."""

from collections.abc import Iterator

from loopdeck.deduce.engine import (
    BROKEN,
    Deduction,
    Engine,
    closed_strand,
    lowest,
    near_misses,
    too_soon,
    two_away,
)
from loopdeck.deduce.techniques.phrases import nearby
from loopdeck.deduce.techniques.technique import EASY, MEDIUM, Search
from loopdeck.model import Grid, Puzzle, bits
from loopdeck.model.loop import STOP, follow, inside, route

_NAMED_CORNERS, _NAMED_SQUARES = 8, 6


def _early_closures(engine: Engine, known: int) -> Iterator[Deduction]:
    grid, undecided = engine.grid, engine.grid.undecided(known)
    for start, a, b in near_misses(grid, engine.may_cross, known):
        free = grid.around[a] & grid.around[b] & undecided
        # The ends are one link apart, or meet in a corner that could still become a crossing.
        closing = free if a != b else free << grid.link_count
        strand = free and closed_strand(engine, known | closing, start)
        if strand and (fault := too_soon(engine, known | closing, strand, known)):
            yield fault._replace(
                facts=grid.opposite(closing), needs=fault.needs & known, cells=(1 << a | 1 << b,)
            )


def _forced_closures(engine: Engine, known: int) -> Iterator[Deduction]:
    grid, undecided, reach = engine.grid, engine.grid.undecided(known), two_away(engine.grid)
    links = known & engine.layout.of_links
    for start, a, b in near_misses(grid, engine.may_cross, known):
        for link in bits(undecided & (grid.around[a] & reach[b] | grid.around[b] & reach[a])):
            drawn = links | 1 << link
            for cell in grid.ends[link]:
                forced = engine.cells[cell].gives(drawn, 0)
                if forced == BROKEN or not forced & grid.all_links:
                    continue
                after = drawn | forced & engine.layout.of_links
                strand = closed_strand(engine, after, start)
                if strand >> link & 1 and (fault := too_soon(engine, after, strand, known)):
                    turn = engine.cells[cell].reason(drawn, 0, forced & engine.layout.of_links, ())
                    needs = (fault.needs | turn.needs) & known
                    yield fault._replace(facts=1 << link + grid.link_count, needs=needs, cells=(1 << cell,))


def _finished_loop(engine: Engine, known: int) -> Iterator[Deduction]:
    grid = engine.grid
    drawn, undecided = known & grid.all_links, grid.undecided(known)
    if drawn and undecided and follow(engine.darts, known, 2 * drawn.bit_length() - 1) == (drawn, STOP):
        yield Deduction(undecided << grid.link_count, known & engine.layout.of_links, links=drawn)


def loop_words(puzzle: Puzzle, deduction: Deduction) -> str:
    """The loop that closes, and what is wrong with it."""
    grid, view, strand = puzzle.grid, puzzle.view, deduction.links
    loop = _round_squares(puzzle, strand) if grid.on_dots else _through_cells(grid, strand)
    if outside := deduction.needs & grid.all_links & ~strand:
        return f"{loop}, leaving out {view.links_words(lowest(outside))}"
    if deduction.clues:
        return f"{loop}, which does not meet {puzzle.describe(deduction.clues[0])}"
    missed = next(puzzle.faulty_cells(strand))
    return f"{loop}, leaving out {view.cell_words(missed)}"


def _round_squares(puzzle: Puzzle, strand: int) -> str:
    squares = inside(puzzle.grid, strand)
    if len(squares) <= _NAMED_SQUARES:
        return f"a loop round {puzzle.view.squares_words(squares)}"
    return f"a loop of {strand.bit_count()} edges"


def _through_cells(grid: Grid, strand: int) -> str:
    cells = route(grid, strand)[:-1]
    corners = [grid.cell_names[cell] for cell in cells if (strand & grid.axes[cell][0]).bit_count() == 1]
    around = (strand & grid.row_wraps).bit_count() % 2 or (strand & grid.column_wraps).bit_count() % 2
    if around or grid.wrap:
        corners = [grid.cell_names[cell] for cell in cells]
    kind = "ring" if around else "loop"
    short = len(corners) <= _NAMED_CORNERS
    return (
        f"the {kind} {' '.join(corners)}" if short else f"a {kind} of {len(cells)} links through {corners[0]}"
    )


def _say_closure(puzzle: Puzzle, deduction: Deduction) -> str:
    grid = puzzle.grid
    if deduction.facts == BROKEN:
        return (
            f"that closes {loop_words(puzzle, deduction)}"
            if deduction.links
            else f"no {puzzle.view.link_noun} is left for the loop"
        )
    if deduction.facts & grid.all_links:
        corner = puzzle.view.cells_words(deduction.cells[0])
        return f"unless {corner} is a crossing, it closes {loop_words(puzzle, deduction)}"
    link = puzzle.view.links_words(deduction.facts >> grid.link_count)
    return f"{link} would close {loop_words(puzzle, deduction)}"


def _say_forced(puzzle: Puzzle, deduction: Deduction) -> str:
    view, link = puzzle.view, deduction.facts >> puzzle.grid.link_count
    if forced := deduction.links & ~(deduction.needs | link):
        then = f"force {view.links_words(forced)}"
    else:
        then = f"make {view.cells_words(deduction.cells[0])} a crossing"
    return f"{view.links_words(link)} would {then} and close {loop_words(puzzle, deduction)}"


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
