"""A picture of an argument, cropped to the part of the board that it speaks of."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from loopdeck.deduce.engine import layout_of
from loopdeck.model import Puzzle, bits
from loopdeck.publish.argument import Panel
from loopdeck.publish.drawing import Canvas, Picture
from loopdeck.publish.frame import GLYPH, Box, Frame, Point

_LEAST = 2  # squares each way
_STEPS = [(x / 2, y / 2) for x in range(-2, 3) for y in range(-2, 3) if abs(x) + abs(y) <= 2]
_BEYOND = 0.3  # how much shows of the squares at a side that is cut


class Window(NamedTuple):
    """Some of a board's squares."""

    columns: range
    rows: range
    #: The margins in which it needs a clue: "top", "bottom", "left" or "right".
    margins: frozenset[str]


def window(puzzle: Puzzle, panel: Panel, named: bool) -> Window:
    """All of the panel's argument. Unless its lines are `named`, it reaches a corner to count from."""
    view, ink = puzzle.view, puzzle.with_clues(panel.clues).ink()
    if ink.captions or puzzle.grid.wrap:
        margins = {side for side, _ in ink.beside} | ({"bottom"} if ink.captions else set())
        return Window(range(view.width), range(view.height), frozenset(margins))
    marked = set(_ends(puzzle, panel.supposed | panel.found))
    marked.update(map(view.cell_at, bits(panel.turning | panel.straight)))
    marked.update(view.square_at(square) for _, squares in panel.shading for square in bits(squares))
    cited = {*_ends(puzzle, panel.needs | ink.givens), *map(view.cell_at, ink.walls)}
    cited.update(map(view.square_at, ink.within))
    # What stands apart from every move only shows that the loop is unfinished.
    moves = {view.cell_at(cell) for line in panel.lines for cell in bits(line.cells)}
    moves.update(map(view.cell_at, panel.shaded))
    if puzzle.grid.shades:  # a count of shaded cells also speaks of those that are still open
        marked |= moves
    shown = (marked | cited & _joined_to(marked | moves, cited)) or moves
    margins = set()
    for side, line in ink.beside:
        is_row = side in ("left", "right")
        if any((y if is_row else x) == line + 0.5 for x, y in marked | moves):
            edge = {"bottom": view.height - 0.5, "right": view.width - 0.5}.get(side, 0.5)
            shown.add((edge, line + 0.5) if is_row else (line + 0.5, edge))
            margins.add(side)
    across, down = zip(*shown, strict=True)
    return Window(_span(across, view.width, named), _span(down, view.height, named), frozenset(margins))


def _ends(puzzle: Puzzle, facts: int) -> Iterator[Point]:
    """In squares from the board's top left corner."""
    layout = layout_of(puzzle.grid)
    shaded, on_loop = puzzle.grid.split_shading(facts)
    return map(puzzle.view.cell_at, bits(layout.cells_of(layout.links_in(facts)) | shaded | on_loop))


def _joined_to(places: set[Point], others: set[Point]) -> set[Point]:
    """With those of the others that can be reached from them, a square at a time."""
    reached, queue = set(places), list(places)
    for x, y in queue:
        near = {(x + across, y + down) for across, down in _STEPS} & others
        near -= reached
        reached |= near
        queue += near
    return reached


def _span(places: Sequence[float], size: int, named: bool) -> range:
    start, stop = max(0, math.floor(min(places))), min(size, math.ceil(max(places)))
    start = max(0, min(start, size - _LEAST))
    stop = min(size, max(stop, start + _LEAST))
    if stop - start >= size - 1:
        return range(size)  # a cut would save next to nothing
    if named:
        return range(start, stop)
    return range(stop) if start <= size - stop else range(start, size)


class Excerpt(Canvas):
    """A canvas of which only a window is printed. Its lines have their names round it, if `named`."""

    def __init__(self, puzzle: Puzzle, frame: Frame, window: Window, named: bool) -> None:
        super().__init__(puzzle, frame)
        frame, (columns, rows, margins) = self.frame, window
        view, cell = frame.view, frame.cell
        self.window, self.named = window, named

        def beyond(side: str, is_cut: bool, margin: float) -> float:
            """How much is printed past one side. Wraps need their labels."""
            if is_cut:
                return _BEYOND * cell
            return margin if side in margins or puzzle.grid.wrap else min(margin, _BEYOND * cell)

        below = frame.height - frame.bottom if "bottom" in margins else frame.above
        self.box = Box(
            frame.left + columns.start * cell - beyond("left", columns.start > 0, frame.side),
            frame.top + rows.start * cell - beyond("top", rows.start > 0, frame.above),
            frame.left + columns.stop * cell + beyond("right", columns.stop < view.width, frame.side),
            frame.top + rows.stop * cell + beyond("bottom", rows.stop < view.height, below),
        )
        letters = len(str(rows.stop)) + frame.names_rows * len(view.column_names[columns.start])
        self._rulers_take = ((0.5 + letters * GLYPH) * frame.label * named, 1.3 * frame.label * named)

    @property
    def size(self) -> tuple[float, float]:
        left, top, right, bottom = self.box
        return right - left + self._rulers_take[0], bottom - top + self._rulers_take[1]

    def text(self, middle: Point, words: object, size: float, extra: str = "") -> str:
        return super().text(middle, words, size, extra) if self.box.holds(middle, 0) else ""

    def finished(self, elements: str) -> Picture:
        (left, top, right, bottom), (x, y) = self.box, self._rulers_take
        size = f'width="{right - left:g}" height="{bottom - top:g}"'
        view = f'viewBox="{left:g} {top:g} {right - left:g} {bottom - top:g}"'
        part = f'<svg x="{x:g}" y="{y:g}" {size} {view}>{elements}</svg>'
        return self.svg(part + "".join(self._names() if self.named else ()), *self.size)

    def _names(self) -> Iterator[str]:
        frame, (columns, rows, _), (x, y) = self.frame, self.window, self._rulers_take
        view, text, grey = frame.view, super().text, ' fill="#666"'
        for column in columns:
            across = x + frame.middle(column)[0] - self.box.left
            yield text((across, 0.45 * y), view.column_names[column], frame.label, grey)
        for row in rows:
            first = view.rows[row][columns.start]
            name = view.square_names[first] if frame.names_rows else row + 1
            yield text((0.45 * x, y + frame.middle(first)[1] - self.box.top), name, frame.label, grey)
