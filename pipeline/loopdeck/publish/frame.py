"""Where everything goes in the drawing of a board, in points."""

from functools import lru_cache
from typing import NamedTuple

from loopdeck.model import HOLLOW, SOLID, Grid, view_of
from loopdeck.model.grid import ARROWS, DOWN, LEFT, RIGHT, UP

Point = tuple[float, float]

STUB = 0.26  # how far a wrap link sticks out, in cells
DISC = 0.32  # the radius of a glyph that is a disc, in cells
GLYPH = 0.66  # the width of a capital or digit, in ems
_STEP = {LEFT: (-1, 0), RIGHT: (1, 0), UP: (0, -1), DOWN: (0, 1)}
_CLEAR = STUB + 0.07  # a stub with its round end
_LEAST_CELL = 4


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, middle: Point, radius: float) -> bool:
        """Whether a disc is wholly within it."""
        x, y = middle
        return min(x - self.left, self.right - x, y - self.top, self.bottom - y) >= radius


class Style(NamedTuple):
    """A publisher's choices."""

    coordinates: bool = True
    #: Whether one lane of a crossing passes under the other.
    gapped: bool = True
    least_line: float = 0.35
    font: str = ""
    #: Without tints there is only solid black: newsprint's coarse screen breaks up a grey line.
    tints: bool = True


_PLAIN = Style()


class Frame:
    """A board's geometry, for a cell size and a smallest type size. `totals` leaves room for captions."""

    def __init__(
        self, grid: Grid, cell: float = 36, least_type: float = 6, totals: bool = True, style: Style = _PLAIN
    ) -> None:
        self.grid, self.cell, self.style, self.totals = grid, cell, style, totals
        self.least_type, self.view = least_type, view_of(grid)
        view = self.view
        self.label = max(least_type, min(10, 0.22 * cell))
        self.clue = max(least_type, min(14 if grid.wrap else 24, (0.58 if grid.on_dots else 0.5) * cell))
        digits = len(str(view.height))
        #: Roomy cards name each cell.
        self.names_inside = grid.wrap and (1 + digits) * GLYPH * self.label < 0.33 * cell
        #: Otherwise names stand within the first row and column, where no clue does, if there is room.
        corner = (2 if grid.wrap else 0.9 * digits) * GLYPH * self.label + 1.5
        is_cramped = max(corner, 0.95 * self.label) > 0.48 * cell
        self.ruled = style.coordinates and (is_cramped or not grid.has_margin)
        if grid.wrap:
            letters = len(grid.wrap_label(grid.rows[-1][-1]))
            self.side = _CLEAR * cell + (0.5 + letters * GLYPH) * self.label
            self.above = _CLEAR * cell + 1.5 * self.label
        elif not grid.has_margin:
            self.side = self.above = max(2, (0.22 if grid.on_dots else 0.08) * cell)
        else:
            self.side = (0.8 + len(str(grid.width)) * 0.6) * self.clue
            self.above = 1.45 * self.clue
        #: A bare number beside a row could be taken for a clue there, so the row's first cell is named.
        self.names_rows = grid.has_margin and not grid.wrap
        self.ruler_width = (0.6 + (digits + self.names_rows) * GLYPH) * self.label * self.ruled
        self.ruler_height = 1.45 * self.label * self.ruled
        self.left, self.top = self.ruler_width + self.side, self.ruler_height + self.above
        self.right, self.bottom = self.left + view.width * cell, self.top + view.height * cell
        self.width = self.right + self.side
        self.height = self.bottom + self.above + 1.7 * self.clue * totals

    def holding(self, captions: list[str]) -> "Frame":
        """Without the room for captions, if there are none."""
        if self.totals and not captions:
            return Frame(self.grid, self.cell, self.least_type, False, self.style)
        return self

    @classmethod
    def fitting(
        cls,
        grid: Grid,
        width: float,
        height: float,
        most: float,
        least_type: float,
        totals: bool,
        style: Style = _PLAIN,
    ) -> "Frame":
        """The largest frame, with cells up to `most`, that fits in a box."""
        view = view_of(grid)
        cell = max(_LEAST_CELL, min(most, width // view.width, height // view.height))
        while (frame := cls(grid, cell, least_type, totals, style)).width > width or frame.height > height:
            if (cell := cell - 0.25) < _LEAST_CELL:
                break
        return frame

    def point(self, cell: int, way: int = LEFT, distance: float = 0) -> Point:
        """Where the loop passes through a cell, or a point `distance` cells from there."""
        (x, y), (dx, dy) = self.view.cell_at(cell), _STEP[way]
        return self.left + (x + dx * distance) * self.cell, self.top + (y + dy * distance) * self.cell

    def middle(self, square: int) -> Point:
        x, y = self.view.square_at(square)
        return self.left + x * self.cell, self.top + y * self.cell

    def ring(self, glyph: str) -> float:
        """The width of a ring that goes round a glyph in a square."""
        if glyph[-1] in ARROWS:
            return 0.96 * self.cell
        return (2 * DISC + 0.22) * self.cell if glyph in (HOLLOW, SOLID) else 1.25 * self.clue

    @property
    def board(self) -> Box:
        """The grid, without its margins."""
        return Box(self.left, self.top, self.right, self.bottom)

    def beside(self, side: str, line: int) -> Point:
        """The middle of what is written outside the board, at one end of a row or column."""
        stub = _CLEAR * self.cell * self.grid.wrap
        across, down, along = (self.side + stub) / 2, (self.above + stub) / 2, (line + 0.5) * self.cell
        return {
            "top": (self.left + along, self.top - down),
            "bottom": (self.left + along, self.bottom + down),
            "left": (self.left - across, self.top + along),
            "right": (self.right + across, self.top + along),
        }[side]

    def caption(self, place: int, captions: list[str]) -> tuple[Point, float]:
        """The middle of one of the captions under the board, and its width."""
        widths = [(0.56 * len(text) + 0.7) * self.clue for text in captions]
        start = (self.left + self.right - sum(widths)) / 2 + sum(widths[:place])
        return (start + widths[place] / 2, self.height - 0.85 * self.clue), widths[place]

    def at(self, cell: int, way: int = LEFT, distance: float = 0) -> str:
        return " ".join(map(short, self.point(cell, way, distance)))

    def reach(self, cell: int, way: int) -> float:
        """How far a cell's half of a link goes."""
        wraps = self.grid.row_wraps | self.grid.column_wraps
        return 0.5 + STUB * (wraps >> self.grid.exits[cell][way] & 1)

    def halves(self, link: int) -> list[tuple[int, int]]:
        return [(cell, self.grid.exits[cell].index(link)) for cell in self.grid.ends[link]]

    def link_path(self, link: int) -> str:
        (first, way), (second, _) = halves = self.halves(link)
        if self.reach(first, way) == 0.5:
            return f"M{self.at(first)}L{self.at(second)}"
        return "".join(f"M{self.at(c)}L{self.at(c, way, self.reach(c, way))}" for c, way in halves)

    def middles(self, link: int) -> list[Point]:
        """Where a link leaves its cells: one point, or two for a wrap."""
        points = (self.point(cell, way, 0.5) for cell, way in self.halves(link))
        return sorted({(round(x, 2), round(y, 2)) for x, y in points})

    def cross_path(self, link: int) -> str:
        """The small cross that rules a link out."""
        return "".join(cross(point, max(2, 0.085 * self.cell)) for point in self.middles(link))


@lru_cache(maxsize=1 << 12)
def short(value: float) -> str:
    return f"{round(value, 2):g}"


def cross(middle: Point, size: float) -> str:
    side = short(2 * size)
    return f"M{short(middle[0] - size)} {short(middle[1] - size)}l{side} {side}m0 -{side}l-{side} {side}"
