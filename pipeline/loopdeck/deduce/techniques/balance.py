"""Checkerboard balance.

Every open cell has two link ends. Within a band of rows or columns, a link between a dark and a light
cell gives each colour one end. So the links that leave the band, and any wrap that joins two cells of one
colour, must make up the difference between its dark and light cells.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from loopdeck.deduce.engine import BROKEN, Deduction, Engine
from loopdeck.deduce.techniques.phrases import stated
from loopdeck.deduce.techniques.technique import HARD, Search, Shade, Shading
from loopdeck.model import Count, Grid, Puzzle, bits, mask_of
from loopdeck.model.checkerboard import is_dark
from loopdeck.model.grid import column_name
from loopdeck.words import counted, listed


class _Band(NamedTuple):
    name: str
    dark: int
    light: int
    #: Links by the dark ends less the light ends that they have in the band, where that is not 0.
    weights: dict[int, int]

    def forced(self, grid: Grid, known: int) -> int:
        undecided = grid.undecided(known)
        least = most = 2 * (self.light - self.dark)
        for weight, links in self.weights.items():
            drawn, free = weight * (links & known).bit_count(), weight * (links & undecided).bit_count()
            least, most = least + drawn + min(free, 0), most + drawn + max(free, 0)
        if least > 0 or most < 0:
            return BROKEN
        facts = 0
        for weight, links in self.weights.items():
            spare_if_off, spare_if_on = (most, -least) if weight > 0 else (-least, most)
            free = links & undecided
            on = free if spare_if_off < abs(weight) else 0
            off = free if spare_if_on < abs(weight) else 0
            facts |= grid.facts(on, off)
        return facts


@lru_cache(maxsize=16)
def _bands(grid: Grid, rules: tuple[Count, ...]) -> dict[int, _Band]:
    """By their cells."""
    regions = [("the whole board", list(grid.cells))]
    for noun, lines, label in (
        ("row", grid.row_cells, lambda y: y + 1),
        ("column", grid.column_cells, column_name),
    ):
        for first, line in enumerate(lines):
            second = (first + 1) % len(lines)
            regions.append((f"{noun} {label(first)}", list(line)))
            if second or grid.wrap:
                regions.append((f"{noun}s {label(first)} and {label(second)}", [*line, *lines[second]]))
    bands = {}
    for name, cells in regions:
        signs = {cell: 1 if is_dark(grid, cell) else -1 for cell in cells if rules[cell].allowed == (2,)}
        weights: dict[int, int] = {}
        for link in {
            link for cell in signs for link, other in grid.neighbours[cell] if rules[other].allowed == (2,)
        }:
            if weight := sum(signs.get(cell, 0) for cell in grid.ends[link]):
                weights[weight] = weights.get(weight, 0) | 1 << link
        dark = sum(sign > 0 for sign in signs.values())
        bands[mask_of(cells)] = _Band(name, dark, len(signs) - dark, weights)
    return bands


def _balance(engine: Engine, known: int) -> Iterator[Deduction]:
    grid = engine.grid
    for cells, band in _bands(grid, engine.cell_rules).items():
        if facts := band.forced(grid, known):
            links = sum(band.weights.values())
            needs = known & engine.layout.about(links)
            for bit in bits(needs):
                if band.forced(grid, needs ^ 1 << bit) & facts == facts:
                    needs ^= 1 << bit
            near = engine.layout.cells_of(
                mask_of(link for cell in bits(cells) for link in bits(grid.around[cell]))
            )
            blocked = (clue for cell, clue in engine.puzzle.walls.items() if near >> cell & 1)
            yield Deduction(facts, needs, tuple(sorted(blocked)), (cells,), links)


def _band(puzzle: Puzzle, deduction: Deduction) -> _Band:
    return _bands(puzzle.grid, puzzle.cell_rules)[deduction.cells[0]]


def _say(puzzle: Puzzle, deduction: Deduction) -> str:
    grid, band = puzzle.grid, _band(puzzle, deduction)
    dark, light = (
        listed(
            f"{name} (twice)" if abs(weight) == 2 else name
            for weight, group in sorted(band.weights.items())
            if weight * sign > 0
            for name in grid.labelled(group)
        )
        or "none"
        for sign in (1, -1)
    )
    gap = 2 * (band.dark - band.light)
    need = (
        f"{abs(gap)} more from the {'first' if gap > 0 else 'second'} list"
        if gap
        else "equally many from each list"
    )
    since = f"As {stated(grid, deduction.needs)}, that" if deduction.needs else "That"
    return (
        f"shade the board like a checkerboard, with A1 dark. In {band.name} there are {band.dark} dark and "
        f"{counted(band.light, 'light open cell')}, each needing two links. Links within serve both "
        "colours alike. "
        f"The others serve only dark ({dark}) or only light ({light}), and the loop must use {need}. "
        f"{since} {'cannot be done' if deduction.facts == BROKEN else 'leaves no slack'}"
    )


def _checkerboard(puzzle: Puzzle, deduction: Deduction) -> Shading:
    return ((Shade.DARK, mask_of(cell for cell in bits(deduction.cells[0]) if is_dark(puzzle.grid, cell))),)


BALANCE = Search(
    "checkerboard-balance",
    HARD,
    "The links that leave a band of one or two lines must make up for its spare dark or light cells.",
    "Shade the board like a checkerboard. One band of lines has barely enough ways out from one colour.",
    (
        "Shade the board like a checkerboard, and compare the dark and light cells of {where}.",
        "The loop steps from dark to light and back. Does {where} have enough ways out from each colour?",
    ),
    _say,
    lambda puzzle, deduction: _band(puzzle, deduction).name,
    find=_balance,
    shading=_checkerboard,
)
