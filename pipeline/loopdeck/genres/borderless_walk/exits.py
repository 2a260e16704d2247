"""A cell between the two ends of one line, which must be visited without joining them."""

from collections.abc import Iterator

from loopdeck.deduce.closure import closed_strand, loop_words, near_misses, too_soon
from loopdeck.deduce.phrases import cells_words, nearby
from loopdeck.deduce.technique import MEDIUM, Scene, Search
from loopdeck.deduce.units import Finding
from loopdeck.model import Puzzle
from loopdeck.words import listed


def _third_exits(scene: Scene, known: int) -> Iterator[Finding]:
    grid, undecided = scene.grid, scene.grid.undecided(known)
    for start, a, b in near_misses(grid, scene.may_cross, known):
        for _, cell in grid.neighbours[a]:
            around = grid.around[cell]
            exits = around & undecided
            joining = exits & (grid.around[a] | grid.around[b])
            if known & around or (exits.bit_count(), joining.bit_count()) != (3, 2):
                continue
            strand = closed_strand(scene, known | joining, start)
            if strand and (fault := too_soon(scene, known | joining, strand, known)):
                needs = known & (fault.needs | scene.facts.about(around))
                yield fault._replace(facts=exits ^ joining, needs=needs, cells=(1 << cell,))


def _say(puzzle: Puzzle, finding: Finding) -> str:
    grid = puzzle.grid
    joining = listed(grid.names(finding.links & ~finding.needs))
    return (
        f"{cells_words(grid, finding.cells[0])} needs two of its three exits. "
        f"Together, {joining} would close {loop_words(puzzle, finding)}"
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
