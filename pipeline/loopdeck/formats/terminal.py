"""Boards and loops as lines of text."""

from itertools import zip_longest

from loopdeck.model import Puzzle, bits
from loopdeck.model.grid import DOWN, LEFT, NO_LINK, RIGHT, UP
from loopdeck.model.loop import is_one_loop

_CELLS = "·╴╶─╵┘└┴╷┐┌┬│┤├┼"  # by links: left 1, right 2, up 4, down 8
_COLUMNS = 112
ASCII = str.maketrans("·╴╶─╵┘└┴╷┐┌┬│┤├┼━┃═║○●■←→↑↓", ".oo-o+++o+++|+++##=HWB#<>^v")


def draw(puzzle: Puzzle, links: int = 0, marked: int = 0, off: int = 0) -> list[str]:
    """Fixed links are heavy, `marked` ones double and `off` ones crossed. A wrap sticks out at both edges."""
    grid, view, ink = puzzle.grid, puzzle.view, puzzle.ink()
    links |= ink.givens
    inside = {} if grid.on_dots else dict.fromkeys(ink.walls, "X") | ink.within
    if grid.shades and is_one_loop(grid, links):
        inside |= dict.fromkeys(bits(puzzle.marked(links) >> grid.link_count), "■")

    def stroke(cell: int, way: int) -> str:
        link = grid.exits[cell][way]
        if link == NO_LINK or not links >> link & 1:
            return " "
        return ("═║" if marked >> link & 1 else "━┃" if ink.givens >> link & 1 else "─│")[way >= UP]

    def middle(cell: int, way: int) -> str:
        link = grid.exits[cell][way]
        return "x" if link != NO_LINK and off >> link & 1 else stroke(cell, way)

    def slots(side: str, count: int) -> list[str]:
        return [ink.beside.get((side, place), "") for place in range(count)]

    def across(marks: list[str]) -> str:
        return " " * 7 + "".join(f"{mark:>3} " for mark in marks)

    def between_dots(y: int) -> str:
        """A row of squares, with the upright edges that stand between them."""
        glyphs = [*(ink.within.get(square, " ") for square in view.rows[y]), ""]
        pairs = zip(grid.row_cells[y], glyphs, strict=True)
        return f"{y + 1:>2}:      " + "".join(f"{middle(dot, DOWN)} {glyph} " for dot, glyph in pairs)

    lines = [("  " if grid.on_dots else "") + across(view.column_names)]
    if grid.wrap:
        lines.append(across([middle(cell, UP) for cell in grid.row_cells[0]]))
    elif grid.has_margin:
        lines.append(across(slots("top", grid.width)))
    left, right = slots("left", grid.height), slots("right", grid.height)
    for y, row in enumerate(grid.row_cells):
        label = "" if grid.on_dots else f"{y + 1}:"
        text = f"{label:>3} {left[y]:>3}{middle(row[0], LEFT)}{stroke(row[0], LEFT)}"
        for cell in row:
            ways = sum(1 << way for way in range(4) if stroke(cell, way) != " ")
            glyph = inside.get(cell, _CELLS[ways])
            text += glyph.ljust(2, stroke(cell, RIGHT)) + middle(cell, RIGHT) * (len(glyph) < 3)
            text += "" if cell == row[-1] else stroke(cell, RIGHT)
        lines.append(text + right[y])
        if y < grid.height - 1 or grid.wrap:
            lines.append(between_dots(y) if grid.on_dots else across([middle(cell, DOWN) for cell in row]))
    if grid.has_margin and not grid.wrap:
        lines.append(across(slots("bottom", grid.width)))
    if ink.captions:
        lines.append(" " * 9 + "   ".join(ink.captions))
    return [line.rstrip() for line in lines]


def side_by_side(drawings: list[list[str]]) -> list[str]:
    """As many abreast as fit a terminal."""
    width = max(len(line) for drawing in drawings for line in drawing) + 3
    abreast, lines = max(1, _COLUMNS // width), []
    for start in range(0, len(drawings), abreast):
        rows = zip_longest(*drawings[start : start + abreast], fillvalue="")
        lines += ["", *("".join(part.ljust(width) for part in row).rstrip() for row in rows)]
    return lines[1:]


def draw_rivals(puzzle: Puzzle, first: int, second: int) -> list[str]:
    """Two answers, with the links that they do not share drawn double and listed."""
    lines = side_by_side([draw(puzzle, first, first & ~second), draw(puzzle, second, second & ~first)])
    for name, own in (("first", first & ~second), ("second", second & ~first)):
        lines.append(f"  Only in the {name}: {puzzle.view.links_words(own) or 'no link'}")
    return lines
