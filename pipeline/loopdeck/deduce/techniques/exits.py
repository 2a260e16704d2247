"""A cell between the two ends of one line, which must be visited without joining them."""

from collections.abc import Iterator

from loopdeck.deduce.engine import Deduction, Engine, closed_strand, near_misses, too_soon
from loopdeck.deduce.techniques.closure import loop_words
from loopdeck.deduce.techniques.phrases import nearby
from loopdeck.deduce.techniques.technique import MEDIUM, Search
from loopdeck.model import Puzzle
from loopdeck.words import listed


def _third_exits(engine: Engine, known: int) -> Iterator[Deduction]:
    grid, undecided = engine.grid, engine.grid.undecided(known)
    for start, a, b in near_misses(grid, engine.may_cross, known):
        for _, cell in grid.neighbours[a]:
            around = grid.around[cell]
            exits = around & undecided
            joining = exits & (grid.around[a] | grid.around[b])
            if known & around or (exits.bit_count(), joining.bit_count()) != (3, 2):
                continue
            strand = closed_strand(engine, known | joining, start)
            if strand and (fault := too_soon(engine, known | joining, strand, known)):
                needs = known & (fault.needs | engine.layout.about(around))
                yield fault._replace(facts=exits ^ joining, needs=needs, cells=(1 << cell,))


def _say(puzzle: Puzzle, deduction: Deduction) -> str:
    grid = puzzle.grid
    joining = listed(grid.labelled(deduction.links & ~deduction.needs))
    return (
        f"{puzzle.view.cells_words(deduction.cells[0])} needs two of its three exits. "
        f"Together, {joining} would close {loop_words(puzzle, deduction)}"
    )


THIRD_EXIT = Search(
    "third-exit",
    MEDIUM,
    "If two of a cell's three exits lead to the two ends of one line, it uses the third.",
    "A cell with three exits lies between the two ends of one line. It cannot take both.",
    (
        "In {where}, a cell lies between the two ends of one line. Can it take both?",
        "A cell in {where} has three exits left, and one pair of them would finish the loop too soon.",
    ),
    _say,
    nearby,
    find=_third_exits,
)
