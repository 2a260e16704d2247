"""An argument as a picture: the position, what it leans on, what it supposes, and its moves numbered."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from loopdeck.deduce.engine import BROKEN, layout_of
from loopdeck.deduce.techniques.technique import Shade, Shading
from loopdeck.deduce.words.explanation import ToldStep
from loopdeck.deduce.words.lines import Line
from loopdeck.model import Clue, Puzzle, bits
from loopdeck.publish.badges import Badge, numbers
from loopdeck.publish.drawing import HALO, ROUND, Canvas, Picture
from loopdeck.publish.frame import Frame, short

_FAINT = ' stroke="#858585"'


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
    #: The cells in which that case shows that the loop turns, and that it does not.
    turning: int = 0
    straight: int = 0
    shading: Shading = ()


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
        return [start._replace(found=step.facts, shaded=tuple(bits(step.cells)), shading=step.shading)]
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
            cells = sum(layout.split_turns(facts)) or line.cells  # or its shading, which is kept as turns are
            badges.append(Badge(line.number, on or off, tuple(bits(cells)), line.facts == BROKEN))
    needs = start.needs | outer | first.supposed & start.known
    shaded = tuple(bits(last.cells)) if last.facts == BROKEN else ()
    found = last.found & new
    panel = Panel(start.known | outer, needs, start.clues, supposed, found, shaded, (*badges,), (*lines,))
    turning, straight = layout.split_turns(last.found & layout.of_turns)
    shading = next((line.shading for line in reversed(lines) if line.shading), ())
    return panel._replace(turning=turning, straight=straight, shading=shading)


def draw_panel(puzzle: Puzzle, panel: Panel, frame: Frame | None = None, colour: bool = True) -> Picture:
    return panel_on(Canvas(puzzle, frame or Frame(puzzle.grid)), puzzle, panel, colour)


def panel_on(canvas: Canvas, puzzle: Puzzle, panel: Panel, colour: bool) -> Picture:
    """Nothing depends on the colour: the position is grey, what it leans on black, a supposition dashed,
    and what follows haloed. The cells that it speaks of, or where it fails, are shaded."""
    split = puzzle.grid.split
    frame, line, cell = canvas.frame, canvas.line, canvas.frame.cell
    halo, shade = (HALO, "#e6eef8") if colour else ("#bcbcbc", "#e2e2e2")
    (faint, faint_off), (needs, needs_off) = split(panel.known & ~panel.needs), split(panel.needs)
    (supposed, supposed_off), (found, found_off) = split(panel.supposed), split(panel.found)
    under = [
        canvas.shade(panel.shaded, shade),
        *_shades(canvas, panel.shading, colour),
        canvas.halo(found, halo),
    ]
    under += _blocks_and_dots(canvas, panel, halo)
    for square in bits(puzzle.grid.split_shading(panel.known)[0]):  # a block is wall enough
        faint_off &= ~puzzle.grid.around[square]
    radius = max(3.8, 0.18 * cell)
    lines = [
        canvas.path(canvas.links(faint), line, ROUND + _FAINT),
        canvas.crosses(faint_off, _FAINT),
        *(canvas.disc(at, radius, halo) for link in bits(found_off) for at in frame.middles(link)),
        *(canvas.disc(at, radius, "#fff", "#000") for n in bits(supposed_off) for at in frame.middles(n)),
        canvas.path(canvas.links(needs | found), line, ROUND),
        canvas.path(canvas.links(supposed), 1.5 * line, f' stroke-dasharray="{cell / 8:g} {cell / 12:g}"'),
        canvas.crosses(needs_off | supposed_off | found_off, weight=1.4),
        *_diamonds(canvas, panel.turning, "#000"),
        *_diamonds(canvas, panel.straight, "#fff"),
    ]
    crosses = [at for link in bits(needs_off | supposed_off | found_off) for at in frame.middles(link)]
    over = [*_rings(canvas, puzzle.with_clues(panel.clues)), *numbers(canvas, panel.badges, crosses)]
    return canvas.picture(faint | needs | supposed | found, under, lines, over)


def _blocks_and_dots(canvas: Canvas, panel: Panel, halo: str) -> Iterator[str]:
    """The cells that are shaded, and those that must be on the loop. A line makes an old dot needless."""
    grid, frame = canvas.grid, canvas.frame
    blocks, dots = map(bits, grid.split_shading(panel.found))
    yield canvas.shade_squares(blocks, halo)
    yield from (canvas.disc(frame.point(cell), 0.24 * frame.cell, halo) for cell in dots)
    lined = grid.used_cells(panel.known & grid.all_links) if grid.shades else ()
    needless = grid.facts(0, grid.shading(lined))
    yield canvas.shading(panel.known & ~needless, "#aaa")
    yield canvas.shading(panel.needs & ~needless | panel.supposed | panel.found)
    for cell in bits(sum(grid.split_shading(panel.supposed))):
        (x, y), side = frame.point(cell), 0.94 * frame.cell
        outline = f"M{short(x - side / 2)} {short(y - side / 2)} h{side:g} v{side:g} h-{side:g}Z"
        yield canvas.path(outline, 0.6 * canvas.line, f' stroke-dasharray="{side / 8:g} {side / 12:g}"')


def _shades(canvas: Canvas, shading: Shading, colour: bool) -> Iterator[str]:
    """The outside is hatched, and any other shade is solid, unless that would pass for a shaded cell."""
    tint, frame = "#a9c1e6" if colour else "#c4c4c4", canvas.frame
    for shade, squares in shading:
        if shade is not Shade.OUTSIDE and not canvas.grid.shades:
            yield canvas.shade_squares(bits(squares), tint, 0.8 if canvas.grid.on_dots else 1)
            continue
        half, strokes = 0.4 * frame.cell, []
        for (x, y), by in product(map(frame.middle, bits(squares)), (-4 / 3, -2 / 3, 0, 2 / 3, 4 / 3)):
            left, right = max(-1, by - 1), min(1, by + 1)
            ends = (
                f"{short(x + across * half)} {short(y + (by - across) * half)}" for across in (left, right)
            )
            strokes.append(f"M{'L'.join(ends)}")
        yield canvas.path("".join(strokes), 0.05 * frame.cell, f' stroke="{tint}"')


def _diamonds(canvas: Canvas, cells: int, fill: str) -> Iterator[str]:
    half = max(2.6, 0.14 * canvas.frame.cell)
    for x, y in map(canvas.frame.point, bits(cells)):
        corners = ((x - half, y), (x, y - half), (x + half, y), (x, y + half))
        outline = "L".join(f"{short(x)} {short(y)}" for x, y in corners)
        yield canvas.path(f"M{outline}Z", 0.76, f' fill="{fill}"')


def _rings(canvas: Canvas, leaned_on: Puzzle) -> Iterator[str]:
    frame, ink, size = canvas.frame, leaned_on.ink(), canvas.frame.clue
    tall = 1.25 * size
    boxes = [(frame.beside(*at), (0.75 + 0.5 * len(text)) * size, tall) for at, text in ink.beside.items()]
    boxes += [(frame.middle(at), frame.ring(glyph), frame.ring(glyph)) for at, glyph in ink.within.items()]
    if frame.totals:
        captions = canvas.ink.captions
        boxes += [(*frame.caption(captions.index(text), captions), tall) for text in ink.captions]
    for (x, y), width, height in boxes:
        yield (
            f'<rect x="{short(x - width / 2)}" y="{short(y - height / 2)}" width="{short(width)}" '
            f'height="{short(height)}" rx="{short(height / 2)}" fill="none" stroke="#000" '
            'stroke-width="0.76"/>'
        )
