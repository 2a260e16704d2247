"""An argument as a picture: the position, what it leans on, what it supposes, and its moves numbered."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from loopdeck.deduce.engine import BROKEN, layout_of
from loopdeck.deduce.words.explanation import ToldStep
from loopdeck.deduce.words.lines import Line
from loopdeck.model import Clue, Puzzle, bits
from loopdeck.publish.drawing import HALO, ROUND, Canvas, Picture
from loopdeck.publish.frame import Frame, Point, short

_FAINT = ' stroke="#858585"'


class Badge(NamedTuple):
    """A move's number. It stands by the first of its links, or else in one of its cells."""

    number: int
    links: int
    cells: tuple[int, ...]
    #: Whether the move is the contradiction.
    fails: bool


class Panel(NamedTuple):
    """What one picture shows. The sets are of facts, as `Grid.facts` makes them."""

    #: The position, drawn faintly but for the `needs` and the `clues`, which are ringed.
    known: int
    needs: int = 0
    clues: tuple[Clue, ...] = ()
    supposed: int = 0
    #: What follows.
    found: int = 0
    shaded: tuple[int, ...] = ()
    badges: tuple[Badge, ...] = ()
    #: The lines of the case that it is a picture of, its supposition first; none for a direct step.
    lines: tuple[Line, ...] = ()


def position(steps: Sequence[ToldStep]) -> int:
    """The facts that these steps give."""
    return sum(step.facts for step in steps)


def panels(puzzle: Puzzle, step: ToldStep, known: int) -> list[Panel]:
    """A picture of a direct step, or one for each case that has moves. Nested cases follow their own."""
    start, cases = Panel(known, step.needs, step.clues), dict[int, list[Line]]()
    for line in step.lines:
        if line.case:
            cases.setdefault(line.case, []).append(line)
    if not cases:
        return [start._replace(found=step.facts, shaded=tuple(bits(step.cells)))]
    return [_case(puzzle, start, lines) for lines in cases.values()]


def _case(puzzle: Puzzle, start: Panel, lines: list[Line]) -> Panel:
    layout, first, last = layout_of(puzzle.grid), lines[0], lines[-1]
    outer = first.found & layout.of_links & ~start.known  # from the cases that this one stands in
    supposed, badges = first.supposed & ~start.known, []
    new = layout.of_links & ~(start.known | outer | supposed)
    for line in lines:
        if line.number:
            facts = max(line.facts, 0)
            on, off = layout.split_links(facts & new)
            cells = sum(layout.split_turns(facts)) or line.cells
            badges.append(Badge(line.number, on or off, tuple(bits(cells)), line.facts == BROKEN))
    needs = start.needs | outer | first.supposed & start.known
    shaded = tuple(bits(last.cells)) if last.facts == BROKEN else ()
    found = last.found & new
    return Panel(start.known | outer, needs, start.clues, supposed, found, shaded, (*badges,), (*lines,))


def draw_panel(puzzle: Puzzle, panel: Panel, frame: Frame | None = None, colour: bool = True) -> Picture:
    """Nothing depends on the colour: the position is grey, what it leans on black, a supposition dashed,
    and what follows haloed. The cells that it speaks of, or where it fails, are shaded."""
    canvas, split = Canvas(puzzle, frame or Frame(puzzle.grid)), puzzle.grid.split
    frame, line, cell = canvas.frame, canvas.line, canvas.frame.cell
    halo, shade = (HALO, "#e6eef8") if colour else ("#bcbcbc", "#e2e2e2")
    (faint, faint_off), (needs, needs_off) = split(panel.known & ~panel.needs), split(panel.needs)
    (supposed, supposed_off), (found, found_off) = split(panel.supposed), split(panel.found)
    under = [canvas.shade(panel.shaded, shade), canvas.halo(found, halo)]
    radius = max(3.8, 0.18 * cell)
    lines = [
        canvas.path(canvas.links(faint), line, ROUND + _FAINT),
        canvas.crosses(faint_off, _FAINT),
        *(canvas.disc(at, radius, halo) for link in bits(found_off) for at in frame.middles(link)),
        *(canvas.disc(at, radius, "#fff", "#000") for n in bits(supposed_off) for at in frame.middles(n)),
        canvas.path(canvas.links(needs | found), line, ROUND),
        canvas.path(canvas.links(supposed), 1.5 * line, f' stroke-dasharray="{cell / 8:g} {cell / 12:g}"'),
        canvas.crosses(needs_off | supposed_off | found_off, weight=1.4),
    ]
    over = [*_rings(canvas, puzzle.with_clues(panel.clues)), *_badges(canvas, panel.badges)]
    return canvas.picture(faint | needs | supposed | found, under, lines, over)


def _rings(canvas: Canvas, leaned_on: Puzzle) -> Iterator[str]:
    frame, ink, size = canvas.frame, leaned_on.ink(), canvas.frame.clue
    boxes = [(frame.beside(*place), (0.75 + 0.5 * len(text)) * size) for place, text in ink.beside.items()]
    boxes += [(frame.middle(square), 1.25 * size) for square in ink.within]
    if frame.totals:
        boxes += [frame.caption(canvas.ink.captions.index(t), canvas.ink.captions) for t in ink.captions]
    for (x, y), width in boxes:
        yield (
            f'<rect x="{short(x - width / 2)}" y="{short(y - 0.625 * size)}" width="{short(width)}" '
            f'height="{short(1.25 * size)}" rx="{short(0.625 * size)}" fill="none" stroke="#000" '
            'stroke-width="0.76"/>'
        )


def _badges(canvas: Canvas, badges: Sequence[Badge]) -> Iterator[str]:
    frame, taken = canvas.frame, list[Point]()
    radius = 0.66 * frame.label
    for badge in badges:
        if spots := [*_spots(frame, badge, radius)]:
            room = [
                (min([2.2 * radius, *(math.dist(spot, other) for other in taken)]), frame.holds(spot, radius))
                for spot in spots
            ]
            taken.append(spot := spots[room.index(max(room))])
            paper, ink = ("#000", "#fff") if badge.fails else ("#fff", "#000")
            yield canvas.disc(spot, radius * (1.15 if badge.number > 9 else 1), paper, "#000")
            yield canvas.text(spot, badge.number, frame.label, f' font-weight="700" fill="{ink}"')


def _spots(frame: Frame, badge: Badge, radius: float) -> Iterator[Point]:
    """Where a number could stand, best first: beside a link, clear of its line or cross, or by a corner."""
    gap = radius + max(2.5, 0.1 * frame.cell)
    for link in bits(badge.links):
        upright = frame.halves(link)[0][1] > 1
        for x, y in frame.middles(link):
            yield from ((x + by, y) if upright else (x, y + by) for by in (gap, -gap))
    middle = len(badge.cells) // 2
    for x, y in map(frame.point, badge.cells[middle:] + badge.cells[:middle]):
        yield from ((x + dx * gap, y + dy * gap) for dx, dy in ((0.9, 0.9), (-0.9, 0.9), (0.9, -0.9)))
