"""The one drawing of a board, as SVG in points. Pictures, PDFs, the report and notebooks all use it."""

from typing import NamedTuple

from loopdeck.model import Grid, Ink, Puzzle, bits, mask_of
from loopdeck.model.grid import DOWN, LEFT, NO_LINK, RIGHT, UP, column_name

_STEP = {LEFT: (-1, 0), RIGHT: (1, 0), UP: (0, -1), DOWN: (0, 1)}
_STUB = 0.26  # how far a wrap link sticks out, in cells
_CLEAR = _STUB + 0.07  # and with its round end
_GLYPH = 0.68  # the width of a capital or digit, in ems


class Picture(NamedTuple):
    svg: str
    width: float
    height: float


class Frame:
    """Where everything goes, for a cell size and a smallest type size."""

    def __init__(self, grid: Grid, cell: float = 36, least_type: float = 6, totals: bool = True) -> None:
        self.grid, self.cell, self.totals = grid, cell, totals and grid.wrap
        self.label = max(least_type, min(10, 0.25 * cell))
        self.clue = max(least_type, min(14 if grid.wrap else 24, 0.5 * cell))
        digits = len(str(grid.height))
        #: Roomy cards name each cell; anything else has a ruler along the top and left.
        self.names_inside = grid.wrap and (1 + digits) * _GLYPH * self.label < 0.33 * cell
        if grid.wrap:
            self.side = _CLEAR * cell + (0.5 + (1 + digits) * _GLYPH) * self.label
            self.above = _CLEAR * cell + 1.5 * self.label
        else:
            self.side = (0.7 + len(str(grid.width)) * _GLYPH) * self.clue
            self.above = 1.45 * self.clue
        self.ruler_width = 0 if self.names_inside else (0.6 + digits * _GLYPH) * self.label
        self.ruler_height = 0 if self.names_inside else 1.45 * self.label
        self.left, self.top = self.ruler_width + self.side, self.ruler_height + self.above
        self.right, self.bottom = self.left + grid.width * cell, self.top + grid.height * cell
        self.width = self.right + self.side
        self.height = self.bottom + self.above + 1.6 * self.clue * self.totals

    @classmethod
    def fitting(
        cls, grid: Grid, width: float, height: float, most: float, least_type: float, totals: bool
    ) -> "Frame":
        """The largest frame, with cells up to `most`, that fits in a box."""
        cell = most
        while (frame := cls(grid, cell, least_type, totals)).width > width or frame.height > height:
            if (cell := cell - 0.5) < 4:
                break
        return frame

    def point(self, cell: int, way: int = LEFT, distance: float = 0) -> tuple[float, float]:
        """A cell's centre, or a point `distance` cells from it."""
        (y, x), (dx, dy) = divmod(cell, self.grid.width), _STEP[way]
        return self.left + (x + 0.5 + dx * distance) * self.cell, self.top + (
            y + 0.5 + dy * distance
        ) * self.cell

    def at(self, cell: int, way: int = LEFT, distance: float = 0) -> str:
        return " ".join(map(_n, self.point(cell, way, distance)))

    def reach(self, cell: int, way: int) -> float:
        """How far a cell's half of a link goes."""
        return 0.5 + _STUB * bool(self.grid.wrap_label(self.grid.exits[cell][way]))

    def halves(self, link: int) -> list[tuple[int, int]]:
        return [(cell, self.grid.exits[cell].index(link)) for cell in self.grid.ends[link]]

    def link_path(self, link: int) -> str:
        return "".join(f"M{self.at(c)}L{self.at(c, way, self.reach(c, way))}" for c, way in self.halves(link))

    def cross_path(self, link: int) -> str:
        """The small cross that rules a link out."""
        size, marks = 0.085 * self.cell, {self.point(cell, way, 0.5) for cell, way in self.halves(link)}
        return "".join(_cross(x, y, size) for x, y in sorted({(round(x, 2), round(y, 2)) for x, y in marks}))


def _n(value: float) -> str:
    return f"{round(value, 2):g}"


def _cross(x: float, y: float, size: float) -> str:
    side = _n(2 * size)
    return f"M{_n(x - size)} {_n(y - size)}l{side} {side}m0 -{side}l-{side} {side}"


def _path(data: str, width: float, extra: str = "") -> str:
    return f'<path d="{data}" stroke-width="{_n(width)}"{extra}/>' if data else ""


def _text(x: float, y: float, words: object, size: float, bold: bool = False) -> str:
    weight = ' font-weight="700"' if bold else ""
    return f'<text x="{_n(x)}" y="{_n(y + 0.36 * size)}" font-size="{_n(size)}"{weight}>{words}</text>'


def draw(puzzle: Puzzle, on: int = 0, off: int = 0, frame: Frame | None = None, new: int = 0) -> Picture:
    """A board with links `on` drawn and links `off` crossed out; `new` ones are haloed. Black on white."""
    grid, frame = puzzle.grid, frame or Frame(puzzle.grid)
    ink = puzzle.ink()
    fixed, blocked = ink.givens, ink.walls
    walled = mask_of(link for cell in blocked for link, _ in grid.neighbours[cell])
    cell, round_ends = frame.cell, ' stroke-linecap="round"'
    lines = [
        _path("".join(map(frame.link_path, bits(new))), 0.36 * cell, f' stroke="#fde7a9"{round_ends}'),
        *_board(frame, blocked, on | fixed, walled),
        _path("".join(map(frame.cross_path, bits(off & ~walled))), max(0.7, 0.03 * cell), round_ends),
        _path(
            _strands(frame, on, puzzle.rules.may_cross),
            (0.085 if puzzle.rules.may_cross else 0.06) * cell,
            round_ends,
        ),
        _path("".join(map(frame.link_path, bits(fixed))), 0.13 * cell, round_ends),
    ]
    width, height = _n(frame.width), _n(frame.height)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" '
        f'height="{height}pt" viewBox="0 0 {width} {height}">'
        f'<rect width="{width}" height="{height}" fill="#fff"/>'
        f'<g fill="none" stroke="#000" stroke-linejoin="round">{"".join(lines)}</g>'
        '<g font-family="Inter, Helvetica, Arial, '
        f'sans-serif" text-anchor="middle">{"".join(_labels(frame, ink))}</g>'
        "</svg>"
    )
    return Picture(svg, frame.width, frame.height)


def _board(frame: Frame, blocked: list[int], drawn: int, walled: int) -> list[str]:
    grid, cell = frame.grid, frame.cell
    left, top, right, bottom = map(_n, (frame.left, frame.top, frame.right, frame.bottom))
    inner = "".join(f"M{_n(frame.left + x * cell)} {top}V{bottom}" for x in range(1, grid.width))
    inner += "".join(f"M{left} {_n(frame.top + y * cell)}H{right}" for y in range(1, grid.height))
    dots = "".join(
        f"M{frame.at(c)}h0.01" for c in grid.cells if c not in blocked and not drawn & grid.around[c]
    )
    stubs = "".join(
        f"M{frame.at(c, way, 0.5)}L{frame.at(c, way, 0.5 + _STUB)}"
        for link in bits((grid.row_wraps | grid.column_wraps) & ~drawn & ~walled)
        for c, way in frame.halves(link)
    )
    ruler = f"M{left} {_n(frame.ruler_height)}H{right}M{_n(frame.ruler_width)} {top}V{bottom}"
    return [
        _path(inner, 0.35),
        _path(f"M{left} {top}H{right}V{bottom}H{left}Z", 0.8 if grid.wrap else 1.2),
        _path("" if frame.names_inside else ruler, 0.35, ' stroke-dasharray="1 2"'),
        _path(stubs, 0.6, ' stroke-dasharray="1.2 1.8"'),
        _path(dots, max(1.6, 0.055 * cell), ' stroke-linecap="round"'),
        _path("".join(_cross(*frame.point(c), 0.2 * cell) for c in blocked), 0.06 * cell),
    ]


def _strands(frame: Frame, links: int, rounded: bool) -> str:
    """Corners are rounded and the upright lane of a crossing passes under, so the two never look alike."""
    parts = []
    for cell, exits in enumerate(frame.grid.exits):
        ways = [way for way, link in enumerate(exits) if link != NO_LINK and links >> link & 1]
        ends = [frame.at(cell, way, frame.reach(cell, way)) for way in ways]
        if len(ways) == 4:
            gaps = [frame.at(cell, way, 0.19) for way in (UP, DOWN)]
            parts.append(f"M{ends[LEFT]}L{ends[RIGHT]}M{ends[UP]}L{gaps[0]}M{ends[DOWN]}L{gaps[1]}")
        elif len(ways) == 2 and ways[0] ^ 1 == ways[1]:
            parts.append(f"M{ends[0]}L{ends[1]}")
        elif len(ways) == 2 and rounded:
            start, stop = (frame.at(cell, way, 0.28) for way in ways)
            parts.append(f"M{ends[0]}L{start}Q{frame.at(cell)} {stop}L{ends[1]}")
        else:
            parts += [f"M{frame.at(cell)}L{end}" for end in ends]
    return "".join(parts)


def _labels(frame: Frame, ink: Ink) -> list[str]:
    grid, size = frame.grid, frame.label
    xs = [frame.point(cell)[0] for cell in grid.row_cells[0]]
    ys = [frame.point(cell)[1] for cell in grid.column_cells[0]]
    if frame.names_inside:
        inset = frame.cell / 2 - 0.3 * size
        texts = [
            _text(x - inset + len(name) * _GLYPH * size / 2, y - inset + 0.45 * size, name, size)
            for name, (x, y) in zip(grid.cell_names, map(frame.point, grid.cells), strict=True)
        ]
    else:
        texts = [_text(x, 0.65 * size, column_name(n), size) for n, x in enumerate(xs)]
        texts += [_text(frame.ruler_width / 2 - 0.1 * size, y, n + 1, size) for n, y in enumerate(ys)]
    stub = _CLEAR * frame.cell * grid.wrap
    beside, beyond = (frame.side + stub) / 2, (frame.above + stub) / 2
    margins = {
        "top": [(x, frame.top - beyond) for x in xs],
        "bottom": [(x, frame.bottom + beyond) for x in xs],
        "left": [(frame.left - beside, y) for y in ys],
        "right": [(frame.right + beside, y) for y in ys],
    }
    for side, places in margins.items():
        lines = grid.rows if side in ("left", "right") else grid.columns
        marks = [grid.wrap_label(line[-1]) or ink.beside.get((side, n)) for n, line in enumerate(lines)]
        texts += [
            _text(*place, mark, size if grid.wrap else frame.clue, bold=True)
            for place, mark in zip(places, marks, strict=False)
            if mark is not None
        ]
    texts += [_text(*frame.point(cell), mark, frame.clue, True) for cell, mark in ink.within.items()]
    if frame.totals:
        totals = "\u2002\u2002".join(ink.captions)
        texts.append(
            _text((frame.left + frame.right) / 2, frame.height - 0.75 * frame.clue, totals, frame.clue, True)
        )
    return texts
