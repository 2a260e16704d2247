"""Patterns of clues round a corner of the board.

If the loop uses a corner, both edge sections start there. Each ends in a turn, which starts the nearest
section of another line; and those two head for one cell, the far corner of a box.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from loopdeck.deduce.engine import Deduction, Engine, lowest
from loopdeck.deduce.techniques.phrases import nearby
from loopdeck.deduce.techniques.technique import MEDIUM, Search
from loopdeck.genres.round_trip.lines import short_name
from loopdeck.model import Clue, Grid, Puzzle, mask_of
from loopdeck.words import listed


class _Corner(NamedTuple):
    """Seen so that one edge runs along it and the lines of one side come in from that edge."""

    cell: int
    #: The clues' slots, from the corner on: of the lines that come in, and of those parallel to the edge.
    inward: list[tuple[str, int]]
    along: list[tuple[str, int]]
    #: From one cell to the next along the edge, and inwards.
    onward: int
    deeper: int

    def box(self, grid: Grid, length: int, depth: int) -> int:
        steps = [self.onward] * (length - 1) + [self.deeper] * (depth - 1)
        links, cell = [], self.cell
        for step in steps + [-step for step in steps]:
            links.append(grid.between[cell, cell + step])
            cell += step
        return mask_of(links)


@cache
def _corners(grid: Grid) -> list[_Corner]:
    corners = []
    for (end, down), (side, right) in product((("top", 1), ("bottom", -1)), (("left", 1), ("right", -1))):
        columns = [(end, column) for column in range(grid.width)[::right]]
        rows = [(side, row) for row in range(grid.height)[::down]]
        cell = rows[0][1] * grid.width + columns[0][1]
        corners += [
            _Corner(cell, columns, rows, right, down * grid.width),
            _Corner(cell, rows, columns, down * grid.width, right),
        ]
    return corners


def _closed_box(
    engine: Engine, facts: int, needs: int, clues: tuple[Clue, ...], corner: _Corner, *size: int
) -> Iterator[Deduction]:
    """The deduction's last clue is one that the box alone does not meet."""
    box = corner.box(engine.grid, *size)
    if unmet := [clue for clue, rule in engine.constraints.items() if not rule.holds(box)]:
        yield Deduction(facts, needs, (*clues, min(unmet)), (1 << corner.cell,), box)


def _neighbours(engine: Engine, known: int) -> Iterator[Deduction]:
    grid, slots = engine.grid, {clue[:2]: clue for clue in engine.constraints}
    for corner in _corners(grid):
        first, second = slots.get(corner.inward[0]), slots.get(corner.inward[1])
        if not (first and second and first.value == second.value > 0):
            continue
        beside, edge = corner.cell + corner.onward, slots.get(corner.along[0])
        used, turned = grid.around[corner.cell], 1 << grid.between[beside, beside + corner.deeper]
        clues: tuple[Clue, ...] = (first, second)
        if known & used:
            off, needs = turned, lowest(known & used)
        elif edge and edge.value == 2:
            off, needs, clues = used, 0, (*clues, edge)
        else:
            off, needs = used if known & turned else 0, turned
        if off := off & grid.undecided(known):
            yield from _closed_box(engine, grid.facts(0, off), needs, clues, corner, 2, first.value)


def _say_neighbours(puzzle: Puzzle, deduction: Deduction) -> str:
    grid, (first, second, *edge, unmet) = puzzle.grid, deduction.clues
    corner = puzzle.view.cells_words(deduction.cells[0])
    pair = f"{short_name(first)} and {short_name(second)}"
    if edge:
        start = f"if the loop used the corner {corner}, {short_name(edge[0])} would turn it back at once"
    elif deduction.needs & grid.around[deduction.cells[0].bit_length() - 1]:
        link = puzzle.view.links_words(deduction.facts >> grid.link_count)
        start = f"the loop uses the corner {corner}. With {link} it would turn back at once"
    else:
        link = puzzle.view.links_words(deduction.needs)
        start = f"as {link} is drawn, a line round the corner {corner} would turn back at once"
    clue = puzzle.describe(unmet)
    return f"{start}. Then {pair} would end side by side and close a loop that does not meet {clue}"


def _corner_clues(engine: Engine, known: int) -> Iterator[Deduction]:
    grid = engine.grid
    slots = {clue[:2]: clue for clue in engine.constraints}
    undecided = engine.grid.undecided(known)
    for corner in _corners(grid):
        off = grid.around[corner.cell] & undecided
        edge = slots.get(corner.along[0])
        side = slots.get(corner.inward[0])
        if not (off and edge and side and edge.value and side.value):
            continue
        ending, other = slots.get(corner.inward[edge.value - 1]), slots.get(corner.along[side.value - 1])
        if ending and other and ending.value == side.value and other.value >= edge.value:
            facts, clues = grid.facts(0, off), (edge, side, ending, other)
            if other.value == edge.value:
                yield from _closed_box(engine, facts, 0, clues, corner, edge.value, side.value)
            else:
                far = corner.cell + (edge.value - 1) * corner.onward + (side.value - 1) * corner.deeper
                yield Deduction(facts, 0, clues, (1 << corner.cell, 1 << far))


def _say_corner(puzzle: Puzzle, deduction: Deduction) -> str:
    edge, side, ending, other = map(short_name, deduction.clues[:4])
    corner = puzzle.view.cells_words(deduction.cells[0])
    start = f"if the loop used the corner {corner}, {edge} and {side} would start there"
    if deduction.links:
        unmet = puzzle.describe(deduction.clues[4])
        return f"{start}. Then {listed((ending, other))} would close a box that does not meet {unmet}"
    far = puzzle.view.cells_words(deduction.cells[1])
    return f"{start}. Then {ending} would turn at {far}, where {other} runs straight through"


NEIGHBOURING_CLUES = Search(
    "neighbouring-clues",
    MEDIUM,
    "Where the two clues beside a corner are equal, the loop cannot go round the corner and straight back: "
    "their sections would close a loop.",
    "Look for two equal clues side by side at a corner. What if both sections started at the edge?",
    (
        "Two equal clues stand side by side in {where}. What if both of their sections started at the edge?",
        "In {where}, twin clues are next to the corner. Beware of a narrow loop.",
    ),
    _say_neighbours,
    nearby,
    find=_neighbours,
)
CORNER_CLUES = Search(
    "corner-clues",
    MEDIUM,
    "A corner is unused if its two clues lead to two more whose sections would close a box, or collide.",
    "Follow the two clues at a corner to the two lines where they would end. Do those four fit together?",
    (
        "Suppose that the loop uses the corner in {where}. Four clues would then draw a box: does it work?",
        "Follow the two corner clues in {where} to the lines where they would end, and read those clues too.",
    ),
    _say_corner,
    nearby,
    find=_corner_clues,
)
