"""The numbers of a trial's moves, each placed near its move and clear of the others."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, islice, product
from typing import NamedTuple

from loopdeck.model import Grid, bits
from loopdeck.publish.drawing import Canvas
from loopdeck.publish.frame import Frame, Point, short

_SEARCH = 10  # how far from its best place a crowded number may stand, in halves of its radius
_CLOSE = 81  # of those places, the nearest, where it is still plain which move it numbers
_STEPS = sorted(product(range(-_SEARCH, _SEARCH + 1), repeat=2), key=lambda by: math.hypot(*by))


class Badge(NamedTuple):
    """A move's number. It stands by the first of its links, or else in one of its cells."""

    number: int
    links: int
    cells: tuple[int, ...]
    #: Whether the move is the contradiction.
    fails: bool


def elbow_room(grid: Grid) -> float:
    """How much larger than usual a trial's cells should be: between dots, clues take the room of numbers."""
    return 1.35 if grid.on_dots else 1


def numbers(canvas: Canvas, badges: Sequence[Badge], crosses: Sequence[Point]) -> Iterator[str]:
    """No number hides another; nor, if there is room, a clue or one of the `crosses`."""
    frame, taken = canvas.frame, list[Point]()
    radius = 0.66 * frame.label
    clues = [frame.middle(square) for square in canvas.ink.within]

    def is_free(spot: Point) -> bool:
        apart = all(math.dist(spot, other) >= 2.3 * radius for other in taken)
        return apart and canvas.box.holds(spot, radius) and frame.board.holds(spot, -0.5 * radius)

    def spares_clues(spot: Point) -> bool:
        return is_free(spot) and all(math.dist(spot, clue) >= radius + 0.4 * frame.clue for clue in clues)

    def is_ideal(spot: Point) -> bool:
        clear = all(math.dist(spot, cross) >= 1.6 * radius for cross in crosses)
        return clear and spares_clues(spot) and frame.board.holds(spot, 0.5 * radius)

    for badge in badges:
        if spots := [*_spots(frame, badge, radius)]:
            first, step = spots[0], radius / 2
            choices = chain(
                filter(is_ideal, chain(spots, islice(_round(first, step), _CLOSE))),
                filter(spares_clues, chain(spots, _round(first, step))),
                filter(is_free, chain(spots, _round(first, step))),
            )
            taken.append(spot := next(choices, first))
            yield _tile(spot, radius, badge)
            ink = "#fff" if badge.fails else "#000"
            yield canvas.text(spot, badge.number, frame.label, f' font-weight="700" fill="{ink}"')


def _tile(spot: Point, radius: float, badge: Badge) -> str:
    """Square and tinted, so that it is taken for neither a pearl nor a ringed number."""
    wide, high = (2.2 if badge.number > 9 else 1.5) * radius, 1.7 * radius
    x, y, fill = short(spot[0] - wide / 2), short(spot[1] - high / 2), "#000" if badge.fails else "#e5e5e5"
    size = f'width="{short(wide)}" height="{short(high)}"'
    return f'<rect x="{x}" y="{y}" {size} fill="{fill}" stroke="#000" stroke-width="0.76"/>'


def _spots(frame: Frame, badge: Badge, radius: float) -> Iterator[Point]:
    """Where a number could stand, best first: beside a link, clear of its line or cross, or by a corner."""
    gap = radius + max(3, 0.1 * frame.cell)
    for link in bits(badge.links):
        upright = frame.halves(link)[0][1] > 1
        for x, y in frame.middles(link):
            yield from ((x + by, y) if upright else (x, y + by) for by in (gap, -gap))
    middle = len(badge.cells) // 2
    for x, y in map(frame.point, badge.cells[middle:] + badge.cells[:middle]):
        yield from ((x + dx * gap, y + dy * gap) for dx, dy in product((0.9, -0.9), repeat=2))


def _round(spot: Point, step: float) -> Iterator[Point]:
    """The places round a spot, nearest first."""
    return ((spot[0] + dx * step, spot[1] + dy * step) for dx, dy in _STEPS)
