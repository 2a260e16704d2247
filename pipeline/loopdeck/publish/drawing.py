"""The one drawing of a board, as SVG in points. Pictures, PDFs, the report and notebooks all use it."""

from collections.abc import Iterable
from functools import cached_property
from html import escape
from math import ceil
from typing import NamedTuple

from loopdeck.model import HOLLOW, SOLID, Ink, Puzzle, bits, mask_of
from loopdeck.model.grid import ARROWS, DOWN, LEFT, NO_LINK, RIGHT, UP
from loopdeck.model.loop import inside, is_one_loop
from loopdeck.publish.frame import DISC, GLYPH, STUB, Box, Frame, Point, cross, short

ROUND = ' stroke-linecap="round"'
HALO = "#fde7a9"
_INSIDE, _BLOCKED, _SHADED = "#e3e3e3", "#c4c4c4", "#444"
_BOLD = ' font-weight="700"'
_DISCS = {HOLLOW: "#fff", SOLID: "#000"}


class Picture(NamedTuple):
    svg: str
    width: float
    height: float


def draw(puzzle: Puzzle, on: int = 0, off: int = 0, frame: Frame | None = None, new: int = 0) -> Picture:
    """A board with links `on` drawn and links `off` crossed out; `new` ones are haloed. Black on white."""
    canvas = Canvas(puzzle, frame or Frame(puzzle.grid))
    grid, tint, tints = puzzle.grid, "", canvas.frame.style.tints
    if grid.on_dots and tints and is_one_loop(grid, on):
        tint = canvas.shade_squares(inside(grid, on), _INSIDE)
    elif grid.shades and is_one_loop(grid, on):
        tint = canvas.shading(grid.facts(puzzle.marked(on), 0), _SHADED if tints else "#000")
    return canvas.picture(on, [tint, canvas.halo(new, HALO)], [canvas.crosses(off), canvas.strands(on)])


def lettering(puzzle: Puzzle) -> set[str]:
    """Those of its glyphs that need a font. Discs and arrows are drawn."""
    return {glyph.rstrip(ARROWS) for glyph in puzzle.ink().within.values() if glyph not in _DISCS}


class Canvas:
    """A puzzle in its frame, and the marks that can be put on it. Each method gives SVG elements."""

    def __init__(self, puzzle: Puzzle, frame: Frame) -> None:
        self.grid, self.ink, self.may_cross = puzzle.grid, puzzle.ink(), puzzle.rules.may_cross
        self.frame = frame.holding(self.ink.captions)
        #: The part of the frame that is printed.
        self.box = Box(0, 0, self.frame.width, self.frame.height)
        self.walls = puzzle.walls
        self.walled = mask_of(link for cell in puzzle.walls for link, _ in self.grid.neighbours[cell])
        least = (2 if self.grid.has_margin else 3) * frame.style.least_line
        self.line = max((0.06 if self.grid.wrap else 0.085) * frame.cell, least)

    def picture(
        self, drawn: int, under: Iterable[str] = (), lines: Iterable[str] = (), over: Iterable[str] = ()
    ) -> Picture:
        """The board, with marks under its grid, with lines on it, and with marks over its clues."""
        frame, givens = self.frame, self.ink.givens
        board = self._dots() if self.grid.on_dots else self._board(drawn | givens)
        marks = [*under, *board, *self._discs(), *lines]
        marks += [self.path(self.links(givens), max(0.15 * frame.cell, 2 * self.line), ROUND)]
        if not self.grid.on_dots:  # a line that ran through type would hide it
            typed = (
                at for at, glyph in self.ink.within.items() if glyph not in _DISCS and at not in self.walls
            )
            marks += [self.disc(frame.middle(square), 0.62 * frame.clue, "#fff") for square in typed]
        return self._svg(marks, [self._labels, *over])

    @cached_property
    def _labels(self) -> str:
        return "".join((*self._coordinates(), *self._clues(self.ink)))

    def emblem(self, loop: int) -> Picture:
        """A loop as an ornament, on tiles."""
        tiles = self.shade_squares(self.frame.view.squares, _INSIDE, 0.92)
        return self._svg([tiles, self.strands(loop, 0.14 * self.frame.cell)], [])

    def _svg(self, marks: list[str], texts: list[str]) -> Picture:
        lines = f'<g fill="none" stroke="#000" stroke-linejoin="round">{"".join(marks)}</g>'
        return self.finished(lines + "".join(texts))

    def finished(self, elements: str) -> Picture:
        return self.svg(elements, self.frame.width, self.frame.height)

    def svg(self, elements: str, wide: float, high: float) -> Picture:
        width, height, font = short(wide), short(high), self.frame.style.font
        fonts = escape(f'"{font}", ' if font else "")
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
            f'viewBox="0 0 {width} {height}" font-family="{fonts}Inter, Helvetica, Arial, sans-serif" '
            f'text-anchor="middle"><rect width="{width}" height="{height}" fill="#fff"/>{elements}</svg>'
        )
        return Picture(svg, wide, high)

    def path(self, data: str, width: float, extra: str = "") -> str:
        width = max(width, self.frame.style.least_line)
        return f'<path d="{data}" stroke-width="{short(width)}"{extra}/>' if data else ""

    def text(self, middle: Point, words: object, size: float, extra: str = "") -> str:
        place = f'x="{short(middle[0])}" y="{short(middle[1] + 0.36 * size)}"'
        return f'<text {place} font-size="{short(size)}"{extra}>{escape(str(words))}</text>'

    def disc(self, middle: Point, radius: float, fill: str, stroke: str = "none", line: float = 0.76) -> str:
        return (
            f'<circle cx="{short(middle[0])}" cy="{short(middle[1])}" r="{short(radius)}" '
            f'fill="{fill}" stroke="{stroke}" stroke-width="{short(line)}"/>'
        )

    def shade(self, cells: Iterable[int], colour: str, share: float = 1) -> str:
        """A tint behind some cells. A dot gets a round one."""
        if not self.grid.on_dots:
            return self.shade_squares(cells, colour, share)
        return "".join(
            self.disc(self.frame.point(dot), 0.3 * share * self.frame.cell, colour) for dot in cells
        )

    def shade_squares(self, squares: Iterable[int], colour: str, share: float = 1) -> str:
        size = share * self.frame.cell
        corners = ((x - size / 2, y - size / 2) for x, y in map(self.frame.middle, squares))
        data = "".join(f"M{short(x)} {short(y)} h{size:g} v{size:g} h-{size:g}Z" for x, y in corners)
        return f'<path d="{data}" fill="{colour}" stroke="none"/>' if data else ""

    def shading(self, facts: int, colour: str = _SHADED) -> str:
        """A block in each cell that is known to be shaded, and a dot in each that is on the loop."""
        shaded, on_loop = map(bits, self.grid.split_shading(facts))
        dots = (self.disc(self.frame.point(cell), 0.09 * self.frame.cell, colour) for cell in on_loop)
        return self.shade_squares(shaded, colour, 0.8) + "".join(dots)

    def links(self, links: int) -> str:
        return "".join(map(self.frame.link_path, bits(links)))

    def halo(self, links: int, colour: str) -> str:
        return self.path(self.links(links), 0.36 * self.frame.cell, f' stroke="{colour}"{ROUND}')

    def crosses(self, links: int, extra: str = "", weight: float = 1) -> str:
        data = "".join(map(self.frame.cross_path, bits(links & ~self.walled)))
        return self.path(data, weight * max(0.7, 0.03 * self.frame.cell), ROUND + extra)

    def strands(self, links: int, width: float = 0) -> str:
        """Corners are rounded and a crossing's upright lane may pass under, so the two never look alike."""
        frame, parts, givens = self.frame, [], self.ink.givens
        for cell, exits in enumerate(self.grid.exits):
            ways = [way for way, link in enumerate(exits) if link != NO_LINK and links >> link & 1]
            ends = [frame.at(cell, way, frame.reach(cell, way)) for way in ways]
            plain = givens & self.grid.around[cell]  # a given link is drawn right to the centre
            if len(ways) == 4 and frame.style.gapped and not plain:
                gaps = [frame.at(cell, way, 0.22) for way in (UP, DOWN)]
                parts.append(f"M{ends[LEFT]}L{ends[RIGHT]}M{ends[UP]}L{gaps[0]}M{ends[DOWN]}L{gaps[1]}")
            elif len(ways) == 2 and ways[0] ^ 1 == ways[1]:
                parts.append(f"M{ends[0]}L{ends[1]}")
            elif len(ways) == 2 and self.may_cross and not plain:
                start, stop = (frame.at(cell, way, 0.28) for way in ways)
                parts.append(f"M{ends[0]}L{start}Q{frame.at(cell)} {stop}L{ends[1]}")
            else:
                parts += [f"M{frame.at(cell)}L{end}" for end in ends]
        return self.path("".join(parts), width or self.line, ROUND)

    def _dots(self) -> list[str]:
        dots = "".join(f"M{self.frame.at(dot)}h0.01" for dot in self.grid.cells)
        return [self.path(dots, max(1.5, 0.12 * self.frame.cell), ROUND)]

    def _discs(self) -> list[str]:
        frame = self.frame
        line = max(0.04 * frame.cell, 0.6, frame.style.least_line)
        return [
            self.disc(frame.middle(square), DISC * frame.cell, _DISCS[glyph], "#000", line)
            for square, glyph in self.ink.within.items()
            if glyph in _DISCS and self.box.holds(frame.middle(square), 0)
        ]

    def _board(self, drawn: int) -> list[str]:
        frame, grid, cell, walls = self.frame, self.grid, self.frame.cell, self.ink.walls
        left, top, right, bottom = map(short, (frame.left, frame.top, frame.right, frame.bottom))
        inner = "".join(f"M{short(frame.left + x * cell)} {top}V{bottom}" for x in range(1, grid.width))
        inner += "".join(f"M{left} {short(frame.top + y * cell)}H{right}" for y in range(1, grid.height))
        # Where clues stand in the squares, a dot in each would pass for one.
        bare = (c for c in grid.cells if grid.has_margin and c not in walls and not drawn & grid.around[c])
        stubs = "".join(
            f"M{frame.at(c, way, 0.5)}L{frame.at(c, way, 0.5 + STUB)}"
            for link in bits((grid.row_wraps | grid.column_wraps) & ~drawn & ~self.walled)
            for c, way in frame.halves(link)
        )
        # A press that needs thick lines gets grey ones, so that a pencil still stands out.
        is_pale = frame.style.tints and (frame.style.least_line > 0.5 or not grid.has_margin)
        thickness = 0.6 if is_pale and not grid.has_margin else 0.35
        # Filled cells show a plain board's shape, but in a game with shading they would pass for shaded.
        is_filled = frame.style.tints and not (grid.has_margin or grid.shades)
        return [
            self.shade_squares(walls if is_filled else (), _BLOCKED),
            self.path(inner, thickness, ' stroke="#aaa"' * is_pale),
            self.path(f"M{left} {top}H{right}V{bottom}H{left}Z", 0.8 if grid.wrap else 1.2),
            self.path(stubs, 0.6, ' stroke-dasharray="1.2 1.8"'),
            self.path("".join(f"M{frame.at(c)}h0.01" for c in bare), max(1.6, 0.055 * cell), ROUND),
            self.path("".join(cross(frame.point(c), 0.2 * cell) for c in walls), 0.06 * cell),
        ]

    def _coordinates(self) -> list[str]:
        frame, grid, size = self.frame, self.grid, self.frame.label
        if not frame.style.coordinates:
            return []
        letters = dict(enumerate(frame.view.column_names))
        numbers = {row[0]: str(n) for n, row in enumerate(frame.view.rows, 1)}
        if frame.ruled:
            return self._rulers(letters, numbers)
        names = dict(enumerate(grid.cell_names)) if frame.names_inside else letters | numbers | {0: "A1"}
        inset, texts = frame.cell / 2 - min(0.3 * size, 0.06 * frame.cell), []
        for cell, name in names.items():
            x, y = frame.point(cell)
            corner = x - inset + len(name) * 0.9 * GLYPH * size / 2, y - inset + 0.45 * size
            texts.append(self.text(corner, name, size, ' fill="#666"'))
        return texts

    def _rulers(self, letters: dict[int, str], numbers: dict[int, str]) -> list[str]:
        """The names of the columns and rows, each given by its first square."""
        frame, size = self.frame, self.frame.label
        if frame.names_rows:
            numbers = {square: frame.view.square_names[square] for square in numbers}
        # Where names of two letters would touch, only some are printed.
        every = ceil((1.3 * len(frame.view.column_names[-1]) - 0.3) * GLYPH * size / frame.cell)
        places = [((frame.middle(x)[0], 0.65 * size), name) for x, name in letters.items() if x % every == 0]
        places += [((frame.ruler_width / 2, frame.middle(first)[1]), name) for first, name in numbers.items()]
        grey = "" if self.grid.has_margin else ' fill="#666"'
        return [self.text(place, name, size, grey) for place, name in places]

    def _clues(self, ink: Ink) -> list[str]:
        frame, grid = self.frame, self.grid
        sides = {"top": grid.columns, "bottom": grid.columns, "left": grid.rows, "right": grid.rows}
        marks = [
            (frame.beside(side, n), mark, frame.label if grid.wrap else frame.clue)
            for side, lines in sides.items()
            for n, line in enumerate(lines)
            if (mark := ink.beside.get((side, n), grid.wrap_label(line[-1])))
        ]
        marks += [
            (frame.middle(at), mark, frame.clue * min(1, 2.2 / len(mark)))  # three characters must fit too
            for at, mark in ink.within.items()
            if mark not in _DISCS and mark[-1] not in ARROWS
        ]
        if frame.totals:
            marks += [(frame.caption(n, ink.captions)[0], t, frame.clue) for n, t in enumerate(ink.captions)]
        arrows = (self._arrow(at, mark) for at, mark in ink.within.items() if mark[-1] in ARROWS)
        return [*(self.text(*mark, _BOLD) for mark in marks), *arrows]

    def _arrow(self, square: int, glyph: str) -> str:
        """A number, with its arrow over it or on its right. The arrow is drawn, as not every font has one."""
        frame, number, way = self.frame, glyph[:-1], ARROWS.index(glyph[-1])
        (x, y), cell, sign = frame.middle(square), frame.cell, 1 if way in (RIGHT, DOWN) else -1
        shaft = max(0.02, frame.style.least_line / 2 / cell)
        half = [(-0.26, shaft), (0.1, shaft), (0.08, 0.09)]
        outline = [*half, (0.28, 0), *((along, -across) for along, across in reversed(half))]
        if way in (UP, DOWN):
            middle, size = (x - 0.11 * cell, y), frame.clue / len(number) ** 0.4
            points = [(0.23 + across, sign * along) for along, across in outline]
        else:
            middle, size = (x, y + 0.11 * cell), frame.clue
            points = [(sign * along, across - 0.25) for along, across in outline]
        data = "L".join(f"{short(x + right * cell)} {short(y + down * cell)}" for right, down in points)
        return self.text(middle, number, size, _BOLD) + f'<path d="M{data}Z"/>'
