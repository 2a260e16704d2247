"""What follows from Yajilin's rules, as tables: the room along an arrow, and a cell with two ways out.

A set of cells is an int. `techniques.py` has the names and the words.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, islice, permutations

from loopdeck.deduce.engine import BROKEN, Corollaries, Corollary, layout_of, lowest
from loopdeck.model import Clue, Count, Grid, Puzzle, bits, mask_of

_MOST_WAYS = 100  # that are worth listing for the quick solver


class Room(Corollary):
    """So many of some cells in a line are shaded, with gaps between them. A `narrow` cell has too few ways
    out of the line to be a gap by itself."""

    def __init__(
        self, grid: Grid, subject: Corollaries, clues: tuple[Clue, ...], cells: int, number: int, narrow: int
    ) -> None:
        super().__init__(layout_of(grid), Count(grid.shading(bits(cells)), (number,)), None, clues)
        self.subject, self.line, self.number = subject, cells, number
        self._beside = {1 << cell: grid.beside[cell] & cells for cell in bits(cells)}
        #: The cells that cannot be shaded once one is, itself among them.
        self._shuts = {cell: cell | beside for cell, beside in self._beside.items()}
        for gap in bits(narrow):
            for cell in bits(sides := self._beside[1 << gap]):
                self._shuts[1 << cell] |= sides

    def left(self, known: int) -> tuple[int, int]:
        """The cells that may still be shaded, and how many of them are."""
        shaded, on_loop = self.layout.grid.split_shading(known & self.scope)
        free = self.line & ~on_loop
        for cell in bits(shaded):
            free &= ~self._shuts[1 << cell]
        return free, self.number - shaded.bit_count()

    def most(self, free: int) -> int:
        """How many fit. Taking the first cell always leaves the most room."""
        count = 0
        while free:
            free, count = free & ~self._shuts[free & -free], count + 1
        return count

    def _forced(self, known: int) -> int:
        grid, (free, wanted) = self.layout.grid, self.left(known)
        if not 0 <= wanted <= (room := self.most(free)):
            return BROKEN
        if not wanted:
            return grid.facts(0, grid.shading(bits(free)))
        cells = bits(free) if wanted == room else []
        shaded = (cell for cell in cells if self.most(free ^ 1 << cell) < wanted)
        gaps = (cell for cell in cells if 1 + self.most(free & ~self._shuts[1 << cell]) < wanted)
        return grid.facts(grid.shading(shaded), grid.shading(gaps))

    def _shadings(self, free: int, wanted: int) -> Iterator[int]:
        if not wanted:
            yield 0
        while 0 < wanted <= self.most(free):
            first = lowest(free)
            yield from (first | rest for rest in self._shadings(free & ~self._shuts[first], wanted - 1))
            free ^= first

    def _gives(self, shading: int, facts: int) -> int:
        """What one way to shade the line shows, given its facts."""
        return facts

    def ways(self) -> list[tuple[int, int]] | None:
        grid, shadings = self.layout.grid, [*islice(self._shadings(self.line, self.number), _MOST_WAYS + 1)]
        if len(shadings) > _MOST_WAYS:
            return None
        marks = ((each, each << grid.link_count) for each in shadings)
        ways = ((each, grid.facts(on, self.rule.links ^ on)) for each, on in marks)
        return [(facts, self._gives(each, facts)) for each, facts in ways]


class Pairs(Room):
    """Where one of two neighbours must be shaded, no link joins them."""

    def __init__(self, grid: Grid, clue: Clue, cells: int, number: int) -> None:
        super().__init__(grid, pairs, (clue,), cells, number, 0)
        #: The two cells of each link along the line.
        self._ends = {
            link: 1 << cell | 1 << other
            for cell in bits(cells)
            for link, other in grid.neighbours[cell]
            if cells >> other & 1
        }
        self.scope |= self.layout.about(mask_of(self._ends))

    def _forced(self, known: int) -> int:
        free, wanted = self.left(known)
        if wanted != self.most(free):
            return 0
        tight = (link for link, ends in self._ends.items() if self.most(free & ~ends) < wanted)
        return self.layout.grid.facts(0, mask_of(tight)) & ~known

    def _gives(self, shading: int, facts: int) -> int:
        return self.layout.grid.facts(0, mask_of(link for link, ends in self._ends.items() if ends & shading))


class TwoWaysOut(Corollary):
    """Either the cell is shaded, or it uses both of its exits. So its two neighbours are on the loop."""

    def __init__(self, grid: Grid, subject: Corollaries, cell: int, beside: int) -> None:
        """It is given the open cells `beside` it."""
        self._exits = [(link, other) for link, other in grid.neighbours[cell] if beside >> other & 1]
        super().__init__(layout_of(grid), Count(mask_of(link for link, _ in self._exits), (0, 2)), cell)
        self.subject = subject
        self.scope |= self.layout.about(grid.shading(bits(beside)))

    def _on_loop(self, links: int) -> int:
        """The facts that the cells to which some of its links lead are on the loop."""
        grid = self.layout.grid
        return grid.facts(0, grid.shading(other for link, other in self._exits if links >> link & 1))

    def _forced(self, known: int) -> int:
        exits = self.rule.links & ~self.layout.split_links(known)[1]
        return self._on_loop(exits) & ~known if exits.bit_count() == 2 else 0

    def ways(self) -> list[tuple[int, int]]:
        grid, links = self.layout.grid, self.rule.links
        drawings = [0, *map(mask_of, combinations(bits(links), 2))]
        return [(grid.facts(on, links ^ on), self._on_loop(on or links)) for on in drawings]


@lru_cache(maxsize=4)
def _counts(puzzle: Puzzle) -> list[tuple[Clue, int, int]]:
    """Each arrow that points at some open cells, with those cells and its number."""
    rules = puzzle.constraints.items()
    return [
        (clue, rule.links >> puzzle.grid.link_count, clue.value // 4) for clue, rule in rules if rule.links
    ]


_room, _pairs = lru_cache(maxsize=1 << 13)(Room), lru_cache(maxsize=1 << 12)(Pairs)
_two_ways_out = lru_cache(maxsize=1 << 12)(TwoWaysOut)


def gaps(puzzle: Puzzle) -> Iterator[Room]:
    for clue, cells, number in _counts(puzzle):
        if number > 1:
            yield _room(puzzle.grid, gaps, (clue,), cells, number, 0)


def wide_gaps(puzzle: Puzzle) -> Iterator[Room]:
    """For arrows that run along the edge, or past the side of a clue."""
    beside, walls = puzzle.grid.beside, mask_of(puzzle.walls)
    for clue, cells, number in _counts(puzzle):
        inner = (cell for cell in bits(cells) if (beside[cell] & cells).bit_count() == 2)
        if number > 1 and (narrow := mask_of(c for c in inner if (beside[c] & ~walls).bit_count() < 4)):
            yield _room(puzzle.grid, wide_gaps, (clue,), cells, number, narrow)


def pairs(puzzle: Puzzle) -> Iterator[Room]:
    for clue, cells, number in _counts(puzzle):
        if number and cells.bit_count() > 1:
            yield _pairs(puzzle.grid, clue, cells, number)


def differences(puzzle: Puzzle) -> Iterator[Room]:
    """For an arrow that sees all that another in its line does, and more."""
    lines: dict[tuple[int, int], list[tuple[Clue, int, int]]] = {}
    for count in _counts(puzzle):
        is_upright = count[0].value % 4 // 2
        lines.setdefault((is_upright, divmod(count[0].place, puzzle.grid.width)[is_upright]), []).append(
            count
        )
    for counts in lines.values():
        for (outer, cells, number), (inner, part, less) in permutations(counts, 2):
            if part != cells and not part & ~cells:
                yield _room(puzzle.grid, differences, (outer, inner), cells ^ part, number - less, 0)


def corners(puzzle: Puzzle) -> Iterator[TwoWaysOut]:
    """For the cells that have only two ways out from the start."""
    cells = _open_cells(puzzle.grid, mask_of(puzzle.walls))
    return (_two_ways_out(puzzle.grid, corners, *cell) for cell in cells if cell[1].bit_count() == 2)


def new_corners(puzzle: Puzzle) -> Iterator[TwoWaysOut]:
    """For those that may come to."""
    cells = _open_cells(puzzle.grid, mask_of(puzzle.walls))
    return (_two_ways_out(puzzle.grid, new_corners, *cell) for cell in cells if cell[1].bit_count() > 2)


@lru_cache(maxsize=4)
def _open_cells(grid: Grid, walls: int) -> list[tuple[int, int]]:
    """Each with its open neighbours."""
    return [(cell, beside & ~walls) for cell, beside in enumerate(grid.beside) if not walls >> cell & 1]
