"""The geometry of a board, as tables made once for each size."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import compress, count
from typing import Any, TypeVar

from loopdeck.errors import InputError, quoted

Item = TypeVar("Item")

MAX_SIDE = 26  # unless a genre says otherwise
LEFT, RIGHT, UP, DOWN = range(4)  # `way ^ 1` is the opposite way
ARROWS = "←→↑↓"  # for each way; a glyph that ends in one is a number with an arrow
NO_LINK = -1
_FEW = 10  # members; with more, scanning the binary digits is quicker than picking them off
_DIGITS = bytes.maketrans(b"01", b"\0\1")


def pick(items: Iterable[Item], mask: int) -> Iterator[Item]:
    """The items whose positions are in a set."""
    return compress(items, bin(mask)[:1:-1].encode().translate(_DIGITS))


def bits(mask: int) -> list[int]:
    """The members of a set held as an int, lowest first."""
    if mask.bit_count() > _FEW:
        return list(pick(count(), mask))
    members = []
    while mask:
        lowest = mask & -mask
        members.append(lowest.bit_length() - 1)
        mask ^= lowest
    return members


def mask_of(members: Iterable[int]) -> int:
    mask = 0
    for member in members:
        mask |= 1 << member
    return mask


def column_name(column: int) -> str:
    """A to Z, then AA, AB."""
    laps, letter = divmod(column, 26)
    return (column_name(laps - 1) if laps else "") + chr(ord("A") + letter)


class Grid:
    """A board's cells and links. Get one from `grid_of`, so that equal grids are one object.

    `on_dots` says that the cells are printed as dots, at the corners of the squares, and `has_margin` that
    clues or labels stand round the board. Neither matters to a solver; `view.py` has what a player sees.
    """

    shades = False

    def __init__(self, width: int, height: int, wrap: bool, on_dots: bool, has_margin: bool) -> None:
        self.width, self.height, self.wrap = width, height, wrap
        self.on_dots, self.has_margin = on_dots, has_margin
        #: As it is printed and typed, in squares.
        self.size = f"{width - on_dots}x{height - on_dots}"
        self.cells = range(width * height)
        self.cell_names = [f"{column_name(cell % width)}{cell // width + 1}" for cell in self.cells]

        row_cells = [self.cells[row * width : (row + 1) * width] for row in range(height)]
        column_cells = [self.cells[column::width] for column in range(width)]
        self.row_cells, self.column_cells = row_cells, column_cells
        across, down = [self._pairs(line) for line in row_cells], [self._pairs(line) for line in column_cells]

        #: The two cells of each link, upper or left first.
        self.ends = sorted((min(pair), max(pair)) for line in across + down for pair in line)
        self.link_count = len(self.ends)
        self.all_links = (1 << self.link_count) - 1
        self.link_names = [f"{self.cell_names[a]}-{self.cell_names[b]}" for a, b in self.ends]
        self.between = {pair: link for link, (a, b) in enumerate(self.ends) for pair in ((a, b), (b, a))}

        #: The links along each row or column, in reading order; a wrap link comes last.
        self.rows = [tuple(self.between[pair] for pair in line) for line in across]
        self.columns = [tuple(self.between[pair] for pair in line) for line in down]
        self.row_wraps = mask_of(line[-1] for line in self.rows) if wrap else 0
        self.column_wraps = mask_of(line[-1] for line in self.columns) if wrap else 0

        #: Each cell's link to the left, right, up and down, or NO_LINK.
        self.exits = [[NO_LINK] * 4 for _ in self.cells]
        for lines, forward in ((across, RIGHT), (down, DOWN)):
            for a, b in (pair for line in lines for pair in line):
                self.exits[a][forward] = self.exits[b][forward ^ 1] = self.between[a, b]
        #: Each cell's links as a set, and as (link, neighbour) pairs.
        self.around = [mask_of(link for link in exits if link != NO_LINK) for exits in self.exits]
        self.neighbours = [
            [(link, sum(self.ends[link]) - cell) for link in bits(self.around[cell])] for cell in self.cells
        ]
        #: Each cell's horizontal links and its vertical ones.
        self.axes = [[mask_of({*pair} - {NO_LINK}) for pair in (each[:2], each[2:])] for each in self.exits]
        self._link_by_name = {name: link for link, name in enumerate(self.link_names)}
        self._cell_by_name = {name: cell for cell, name in enumerate(self.cell_names)}

    def _pairs(self, line: range) -> list[tuple[int, int]]:
        return list(zip(line, [*line[1:], line[0]] if self.wrap else line[1:], strict=False))

    def __reduce__(self) -> tuple[Any, ...]:
        return grid_of, (self.width, self.height, self.wrap, self.on_dots, self.has_margin, self.shades)

    def transposed(self) -> "Grid":
        return grid_of(self.height, self.width, self.wrap, self.on_dots, self.has_margin, self.shades)

    @cached_property
    def sides(self) -> list[tuple[int, int, int, int]]:
        """Each face's link on the left, right, top and bottom. No face lies over a wrap."""
        return [
            (self.columns[x][y], self.columns[x + 1][y], self.rows[y][x], self.rows[y + 1][x])
            for y in range(self.height - 1)
            for x in range(self.width - 1)
        ]

    @cached_property
    def beside(self) -> list[int]:
        """Each cell's neighbours, as a set."""
        return [mask_of(other for _, other in neighbours) for neighbours in self.neighbours]

    @cached_property
    def faces_beside(self) -> list[list[int]]:
        """Each link's faces, upper or left first. A link on the board's rim has one."""
        faces: list[list[int]] = [[] for _ in self.ends]
        for face, sides in enumerate(self.sides):
            for link in sides:
                faces[link].append(face)
        return faces

    def cell(self, name: object) -> int:
        """The cell with a name such as 'B2'."""
        if isinstance(name, str) and (cell := self._cell_by_name.get(name.upper())) is not None:
            return cell
        noun, last = "dot" if self.on_dots else "cell", self.cell_names[-1]
        raise InputError(f"{quoted(name)} is not a {noun} of a {self.size} board (A1 to {last})")

    def link(self, name: object) -> int:
        """The link with a name such as 'A1-B1', in either order."""
        if isinstance(name, str) and name in self._link_by_name:  # as we write it, which halves a deck's load
            return self._link_by_name[name]
        if not isinstance(name, str) or name.count("-") != 1:
            raise InputError(f"{quoted(name)} is not a link; write two cells with a dash, such as A1-B1")
        a, b = (self.cell(part) for part in name.split("-"))
        if (a, b) not in self.between:
            raise InputError(f"{name.upper()} is not a link: its cells are not neighbours")
        return self.between[a, b]

    def names(self, links: int) -> list[str]:
        return list(pick(self.link_names, links))

    def labelled(self, links: int) -> list[str]:
        """Link names, with each wrap's label: 'A1-D1 (H1)'."""
        labels = ((self.link_names[link], self.wrap_label(link)) for link in bits(links))
        return [f"{name} ({label})" if label else name for name, label in labels]

    def used_cells(self, links: int) -> list[int]:
        return [cell for cell, around in enumerate(self.around) if links & around]

    def turns(self, loop: int) -> float:
        """The share of the cells that a loop uses at which it turns."""
        corners = sum((loop & across).bit_count() == 1 for across, _ in self.axes)
        return corners / len(self.used_cells(loop))

    def crossings(self, loop: int) -> list[int]:
        return [cell for cell, around in enumerate(self.around) if (loop & around).bit_count() == 4]

    def wrap_label(self, link: int) -> str:
        """The label on a wrap link's two stubs, such as H2 or VB; empty for any other link."""
        row, column = divmod(self.ends[link][0], self.width)
        if self.row_wraps >> link & 1:
            # Where the board has a column H, "H2" is a cell.
            return f"H{row + 1}" if self.width < 8 else f"HR{row + 1}"
        return f"V{column_name(column)}" if self.column_wraps >> link & 1 else ""

    def shading(self, cells: Iterable[int]) -> int:
        """The marks that say these cells are shaded. A constraint counts them as it does links."""
        return mask_of(cells) << self.link_count

    def links_showing(self, marks: int) -> int:
        """Some links, and those that show whether some cells are shaded."""
        cells = bits(marks >> self.link_count)
        return marks & self.all_links | mask_of(link for cell in cells for link, _ in self.neighbours[cell])

    def facts(self, on: int, off: int) -> int:
        return on | off << self.link_count

    def split(self, facts: int) -> tuple[int, int]:
        """The links that are on, and those that are off."""
        return facts & self.all_links, facts >> self.link_count

    def split_shading(self, facts: int) -> tuple[int, int]:
        """The cells that are shaded, and those that are on the loop."""
        return 0, 0

    def marks(self, facts: int) -> tuple[int, int]:
        """What `facts` was given: `split`, with the shading."""
        return self.split(facts)

    def opposite(self, facts: int) -> int:
        return facts >> self.link_count | (facts & self.all_links) << self.link_count

    def undecided(self, facts: int) -> int:
        return self.all_links & ~(facts | facts >> self.link_count)


class ShadedGrid(Grid):
    """A board on which a player shades cells too. The facts about that stand above those about links."""

    shades = True

    def facts(self, on: int, off: int) -> int:
        links, count = self.all_links, self.link_count
        return (
            super().facts(on & links, off & links)
            | (on >> count | off >> count << len(self.cells)) << 2 * count
        )

    def split(self, facts: int) -> tuple[int, int]:
        return facts & self.all_links, facts >> self.link_count & self.all_links

    def split_shading(self, facts: int) -> tuple[int, int]:
        on_loop, shaded = divmod(facts >> 2 * self.link_count, 1 << len(self.cells))
        return shaded, on_loop

    def marks(self, facts: int) -> tuple[int, int]:
        (on, off), (shaded, on_loop) = self.split(facts), self.split_shading(facts)
        return on | shaded << self.link_count, off | on_loop << self.link_count

    def opposite(self, facts: int) -> int:
        return self.facts(*self.marks(facts)[::-1])


_grids = {False: cache(Grid), True: cache(ShadedGrid)}


def grid_of(
    width: int, height: int, wrap: bool, on_dots: bool = False, has_margin: bool = True, shades: bool = False
) -> Grid:
    """The sides count cells. `Rules.grid` takes the size that is printed."""
    return _grids[shades](width, height, wrap, on_dots, has_margin)


def parse_size(text: str) -> tuple[int, int]:
    """Columns and rows from '6x5', '6 X 5', '6×5', '6*5' or '6 by 5'."""
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[x×✕*]|by)\s*([0-9]{1,9})\s*", text, re.IGNORECASE)
    if not match:
        raise InputError(f"{quoted(text)} is not a size; write columns x rows, such as 6x5")
    return int(match[1]), int(match[2])
