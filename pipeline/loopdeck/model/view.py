"""The board as a player sees it: its size, its squares, and what its parts are called.

The solvers see every board as cells joined by links. Most loops do run through the squares that are printed,
and then a square is a cell. A loop on dots runs round the squares: there a cell is a dot, a link is an edge,
and a square is a face. Data names a dot after the square whose top left corner it is, but a player never
reads that name, so sentences take their names from here.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import groupby

from loopdeck.errors import InputError, quoted
from loopdeck.model.grid import DOWN, LEFT, RIGHT, UP, Grid, bits, column_name
from loopdeck.model.symmetry import Symmetry
from loopdeck.words import listed

_NAMED_CELLS = 8  # a larger region is told in runs
_SIDES = {UP: "top", DOWN: "bottom", LEFT: "left", RIGHT: "right"}


class View:
    """A board whose loop runs through its squares. Get one from `view_of`."""

    #: What a player calls a cell and a link.
    cell_noun, link_noun = "cell", "link"
    #: How far a cell lies from the top left corner of the square of its name, in squares, each way.
    inset = 0.5

    def __init__(self, grid: Grid) -> None:
        self.grid, self.size = grid, grid.size
        self.width, self.height = grid.width - grid.on_dots, grid.height - grid.on_dots
        self.squares = range(self.width * self.height)
        self.rows = [self.squares[y * self.width : (y + 1) * self.width] for y in range(self.height)]
        self.column_names = [column_name(x) for x in range(self.width)]
        self.square_names = [f"{x}{y + 1}" for y in range(self.height) for x in self.column_names]
        self._square_by_name = {name: square for square, name in enumerate(self.square_names)}

    def square(self, name: object) -> int:
        """The square with a name such as 'B2'."""
        if isinstance(name, str) and name.upper() in self._square_by_name:
            return self._square_by_name[name.upper()]
        raise InputError(
            f"{quoted(name)} is not a cell of a {self.size} board (A1 to {self.square_names[-1]})"
        )

    def square_at(self, square: int) -> tuple[float, float]:
        """A square's middle, in squares across and down from the board's top left corner."""
        y, x = divmod(square, self.width)
        return x + 0.5, y + 0.5

    def cell_at(self, cell: int) -> tuple[float, float]:
        """Where the loop passes through a cell, in the same measure."""
        y, x = divmod(cell, self.grid.width)
        return x + self.inset, y + self.inset

    @cached_property
    def link_at(self) -> dict[tuple[float, float], int]:
        """Each link of a flat board, as a set, by where its middle is."""
        ends = (map(self.cell_at, cells) for cells in self.grid.ends)
        return {((a + x) / 2, (b + y) / 2): 1 << link for link, ((a, b), (x, y)) in enumerate(ends)}

    def moved(self, square: int, symmetry: Symmetry) -> int:
        return symmetry.move_within(square, self.width, self.height)

    # The words. Sets of cells and of links are ints.

    def cell_words(self, cell: int) -> str:
        """'B2', or 'the top left corner of B2'."""
        return self.cells_words(1 << cell)

    def cells_words(self, cells: int, last: str = "and") -> str:
        return listed((self.grid.cell_names[cell] for cell in bits(cells)), last)

    def links_words(self, links: int, near: Sequence[int] = ()) -> str:
        """A wrap has its label too. An edge is named from one of the `near` squares beside it, if any is."""
        return listed(self.grid.labelled(links))

    def run_words(self, links: int) -> str:
        """A straight run of links, by its ends: 'B2 to E2', or 'the top of B2 to D2'."""
        grid, run = self.grid, bits(links)
        return f"{grid.cell_names[grid.ends[run[0]][0]]} to {grid.cell_names[grid.ends[run[-1]][1]]}"

    def region_words(self, cells: int) -> str:
        if cells.bit_count() <= _NAMED_CELLS:
            return f"the region {' '.join(self.square_names[cell] for cell in bits(cells))}"
        return f"the region made of {self.squares_words(bits(cells))}"

    def squares_words(self, squares: Iterable[int], *, down: bool = False) -> str:
        """In runs along the rows, as in 'A1 to C1 and A2', or down the columns."""
        runs: list[list[str]] = []
        chosen = set(squares)
        for line in zip(*self.rows, strict=True) if down else self.rows:
            for is_chosen, run in groupby(line, chosen.__contains__):
                if is_chosen:
                    runs.append([self.square_names[square] for square in run])
        return listed(run[0] if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs)


class DotView(View):
    """A board whose loop runs round its squares, from dot to dot."""

    cell_noun, link_noun = "dot", "edge"
    inset = 0

    def cells_words(self, cells: int, last: str = "and") -> str:
        parts = []
        for corner, squares in self._corners(cells).items():
            noun = "corner" if len(squares) == 1 or last == "or" else "corners"
            names = listed((self.square_names[square] for square in squares), last)
            parts.append(f"the {corner} {noun} of {names}")
        return listed(parts, last)

    def links_words(self, links: int, near: Sequence[int] = ()) -> str:
        # Edges that share a square are named from it, as in "the top and right sides of C2".
        shared = Counter(square for link in bits(links) for square in self.grid.faces_beside[link])
        preferred = [*near, *(square for square, count in shared.most_common() if count > 1)]
        ways: dict[int, list[int]] = {}
        for link in bits(links):
            square, way = self._side(link, preferred)
            ways.setdefault(square, []).append(way)
        return listed(f"{_sides(ways[square])} of {self.square_names[square]}" for square in sorted(ways))

    def run_words(self, links: int) -> str:
        sides = [self._side(link, ()) for link in bits(links)]
        names = [self.square_names[square] for square, _ in sides]
        span = names[0] if len(names) == 1 else f"{names[0]} to {names[-1]}"
        return f"{_sides([sides[0][1]])} of {span}"

    def region_words(self, cells: int) -> str:
        parts = (
            f"the {corner} {'corner' if len(squares) == 1 else 'corners'} of {self.squares_words(squares)}"
            for corner, squares in self._corners(cells).items()
        )
        return f"the group of dots at {listed(parts)}"

    def _corners(self, cells: int) -> dict[str, list[int]]:
        """The squares that name some dots, by corner: the top left one, but on the board's far sides."""
        corners: dict[str, list[int]] = {}
        for cell in bits(cells):
            y, x = divmod(cell, self.grid.width)
            corner = f"{'top' if y < self.height else 'bottom'} {'left' if x < self.width else 'right'}"
            corners.setdefault(corner, []).append(self.rows[min(y, self.height - 1)][min(x, self.width - 1)])
        return corners

    def _side(self, link: int, near: Sequence[int]) -> tuple[int, int]:
        """The square that names an edge, and which of its sides that is."""
        beside = self.grid.faces_beside[link]
        square = next((square for square in near if square in beside), beside[-1])
        return square, self.grid.sides[square].index(link)


def _sides(ways: list[int]) -> str:
    """'the top', 'the left side', 'the top and left sides'."""
    if len(ways) == len(_SIDES):
        return "all four sides"
    names = listed(name for way, name in _SIDES.items() if way in ways)
    if len(ways) > 1:
        return f"the {names} sides"
    return f"the {names}" if ways[0] in (UP, DOWN) else f"the {names} side"


@cache
def view_of(grid: Grid) -> View:
    return DotView(grid) if grid.on_dots else View(grid)
